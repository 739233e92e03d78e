"""The `roles` resource: the kind of a person, organisation or event, from how news describes it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from indexer.analysis.english import english
from indexer.analysis.hierarchies import Branch
from indexer.analysis.names import grammar
from indexer.analysis.names.credits import is_source
from indexer.analysis.names.descriptions import described_kind, descriptions, noun_phrase, nouns
from indexer.analysis.names.evidence import Evidence
from indexer.analysis.names.guessing import guess
from indexer.analysis.places.gazetteer import Place, gazetteer
from indexer.analysis.stories.learning import story_kind
from indexer.analysis.words import singular
from indexer.terms import Context, Term, TermKind, term_key
from lexicon import Lexicon

FACETS: dict[TermKind, str] = {
    "person": "People",
    "organisation": "Organisations",
    "event": "Events",
}
_TOO_BROAD = ("companies", "artists")
Votes = Iterator[tuple[str | None, float]]


class Roles:
    def __init__(
        self,
        lexicon: Lexicon,
        evidence: Mapping[Term, Evidence],
        topics: Mapping[Term, Mapping[str, float]],
        described: Mapping[Term, Sequence[str]],
    ) -> None:
        """`topics` gives the share of a name's articles in each topic; `described` comes from
        other resources."""
        self._lexicon, self._evidence = lexicon, evidence
        self._topics, self._described = topics, described
        self._organisations = {
            term_key(name): term
            for term, found in evidence.items()
            if term.kind == "organisation"
            for name in (*found.spellings, *found.short_forms)
        }
        self._branch = cache(self._find_branch)
        self._generalised = cache(self._generalise)

    def expand(self, terms: Sequence[Term]) -> list[list[Context]]:
        branches = (self._branch(term) if term.kind in FACETS else None for term in terms)
        return [
            [Context("broader", branch.path, FACETS[term.kind])] if branch else []
            for term, branch in zip(terms, branches, strict=True)
        ]

    def _find_branch(self, term: Term) -> Branch | None:
        kinds, topics = grammar.kinds(term.kind), self._topics.get(term, {})
        scores: dict[str, float] = defaultdict(float)

        def vote(key: str, weight: float) -> None:
            for concept in kinds[key].path:
                scores[concept.key] += weight

        for key, weight in self._votes(term):
            if key:
                # A "striker" in labour news is no footballer.
                fields = _inherited_topics(kinds, key)
                fit = max((topics.get(topic, 0) for topic in fields), default=1) if topics else 1
                vote(key, weight * min(1, 0.1 + 3 * fit))
        if self._is_a_story(term):
            return _best_branch(kinds, scores)
        for key, branch in kinds.items():
            share = min(1, sum(topics.get(topic, 0) for topic in branch.listed("implied_by")))
            # Being in the news about cars makes a company a carmaker, but not a parliament.
            heading = branch.path[0].key
            unopposed = scores.get(heading, 0) >= max(scores.values(), default=0)
            unlikely = key != heading or term.label.isupper() or grammar.is_body(term.label)
            needs_company = heading == "companies" and unlikely and not scores.get(heading)
            if share >= 0.7 and unopposed and not needs_company:
                vote(key, 1.5 * share)
        chosen = _best_branch(kinds, scores)
        if term.kind == "organisation" and topics.get("sport", 0) >= 0.7:
            return _in_sport(term, chosen, kinds)
        vague = chosen is None or chosen.key in _TOO_BROAD
        return guess(term, chosen, topics, self._lexicon) if vague and topics else chosen

    def _is_a_story(self, term: Term) -> bool:
        return term.kind == "event" and term not in self._evidence and bool(story_kind(term.label))

    def _votes(self, term: Term) -> Votes:
        evidence = self._evidence.get(term, Evidence())
        # However many categories an encyclopedia lists, they share one vote.
        phrases = [noun_phrase(phrase) for phrase in self._described.get(term, ())]
        singulars = ([*words[:-1], singular(words[-1])] for words in phrases if words)
        known = list(filter(None, (self._kind_of(term.kind, words) for words in singulars)))
        yield from ((kind, 4 / len(known)) for kind in known)
        if self._is_a_story(term):
            yield story_kind(term.label), 2
            return
        for setting in evidence.settings:
            for words in descriptions(setting):
                if term.kind == "person" and words[-1] in grammar.HEADS_OF:
                    kind = self._head_of(words, " ".join(words[:-1]))
                    # Whoever is "the federation president" is not the country's.
                    yield ("presidents", -2) if not kind and words[-1] == "president" else (kind, 1)
                else:
                    yield self._kind_of(term.kind, words), 1
        yield from (
            self._titles(evidence) if term.kind == "person" else self._own_name(term, evidence)
        )

    def _titles(self, evidence: Evidence) -> Votes:
        # Titles are counted in all articles, and descriptions only in a sample.
        scale = max(0.5, len(evidence.settings) / max(evidence.articles, 1))
        for (title, employer), count in evidence.titles.items():
            words = title.lower().split()
            # A chamber's leaders are its members.
            chamber = grammar.CHAMBERS.get(employer.rpartition(" ")[2])
            office = words[: words.index("of")] if "of" in words else words
            if "minister" in office and office[0] in ("vice", "deputy"):
                kind: str | None = "ministers"
            elif office[-1] in grammar.HEADS_OF:
                kind = described_kind("person", words) or self._head_of(office, employer)
            else:
                kind = described_kind("person", words) or described_kind("person", office)
            if kind in ("ministers", "foreign-ministers") and (area := self._area(employer)):
                # Neither Kansas's Secretary of State nor Scotland's has foreign affairs.
                kind = "officials" if area.parent == "united states" else "ministers"
            yield chamber if chamber and kind == "legislators" else kind, count * scale

    def _area(self, name: str) -> Place | None:
        places = gazetteer(self._lexicon)
        found = map(places.place, places.names.get(term_key(name), ()))
        return next((place for place in found if place.level == "area" and place.famous), None)

    def _own_name(self, term: Term, evidence: Evidence) -> Votes:
        """A name that says what it is outweighs the odd description."""
        weight = 2 + len(evidence.settings) / 3
        company = evidence.is_company
        names = [term.label, *(name for name, _ in evidence.spellings.most_common(3))]
        for name in names:
            for phrase in english(self._lexicon).organisation_kinds.get(term_key(name), ()):
                yield described_kind(term.kind, phrase.lower().split()), 1
        country = term_key(term.label).removeprefix("bank of ")
        places = gazetteer(self._lexicon)
        if country != term_key(term.label) and country != "america" and not company:
            levels = {places.place(key).level for key in places.names.get(country, ())}
            if "country" in levels or country == "england":
                yield "central-banks", 2 * weight
        heads = (head[1] for head in map(grammar.head, names) if head and head[0] == term.kind)
        key = next(filter(None, heads), None)
        if key and (not company or grammar.kinds(term.kind)[key].path[0].key == "companies"):
            yield key, weight
        elif company:
            yield "companies", weight
        elif term.kind == "organisation":
            found = (grammar.opening_kind(name) for name in names)
            yield next(filter(None, found), None), weight
            yield "news-media" if is_source(evidence) else None, 1

    def _head_of(self, office: list[str], employer: str) -> str | None:
        """A president is a politician, an executive or an official, by what they preside over."""
        if specific := described_kind("person", office):
            return specific
        words = term_key(employer).split()
        endings = [" ".join(words[start:]) for start in range(len(words))]
        known = next((self._organisations[e] for e in endings if e in self._organisations), None)
        if known:
            branch, kinds = self._branch(known), grammar.kinds("organisation")
            path = reversed(branch.path) if branch else ()
            return next(filter(None, (kinds[step.key].facts.get("leaders") for step in path)), None)
        of_a_place = any(map(gazetteer(self._lexicon).famous, endings))
        if words and not of_a_place and words[-1] not in ("the", "former", "then", "as"):
            return None
        if office[-1] == "president" or office[-1] == "chancellor" and of_a_place:
            leaders = "presidents" if office[-1] == "president" else "prime-ministers"
            return "politicians" if "vice" in office or "uk" in words else leaders
        return {"governor": "state-governors", "chancellor": "politicians"}.get(office[-1])

    def _kind_of(self, kind: TermKind, words: list[str]) -> str | None:
        if not words:
            return None
        return described_kind(kind, words) or self._generalised(kind, words[-1])

    def _generalise(self, kind: TermKind, noun: str) -> str | None:
        """The kind of an unlisted noun, through its first sense: a cellist is a musician."""
        if kind != "person" or noun.endswith("s"):
            return None
        senses = self._lexicon.wordnet().synsets(noun, "n")
        if not senses or senses[0].lexname() != "noun.person" or senses[0].instance_hypernyms():
            return None
        broader = senses[0].closure(lambda sense: sense.hypernyms(), depth=2)
        names = (sense.lemma_names()[0].replace("_", " ") for sense in broader)
        general = ("expert", "official", "agent", "player", "officer", "executive", "ruler")
        return next((nouns(kind)[n] for n in names if n in nouns(kind) and n not in general), None)


def _in_sport(term: Term, chosen: Branch | None, kinds: Mapping[str, Branch]) -> Branch:
    """An association in the sports pages governs a sport, and a bare name there is a team's."""
    if chosen and chosen.key not in ("associations", "international-bodies", "government-bodies"):
        return chosen
    return kinds["sports-bodies" if chosen or term.label.isupper() else "sports-teams"]


def _best_branch(kinds: Mapping[str, Branch], scores: Mapping[str, float]) -> Branch | None:
    """Descend for as long as one branch clearly leads its siblings."""
    chosen: Branch | None = None
    while True:
        above = chosen.path if chosen else ()
        below = [key for key in sorted(scores) if kinds[key].path[:-1] == above and scores[key] > 0]
        best = max(below, key=scores.__getitem__, default=None)
        enough = max(
            1.0, sum(scores[key] for key in below) / 2.5, scores[chosen.key] / 6 if chosen else 0
        )
        if best is None or scores[best] < enough:
            return chosen
        chosen = kinds[best]


def _inherited_topics(kinds: Mapping[str, Branch], key: str) -> list[str]:
    listed = (kinds[concept.key].listed("topics") for concept in reversed(kinds[key].path))
    return next(filter(None, listed), [])
