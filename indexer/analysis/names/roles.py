"""The `roles` resource: the kind of a person, organisation or event, from how news describes it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from indexer.analysis.hierarchies import Branch
from indexer.analysis.names import grammar
from indexer.analysis.names.descriptions import described_kind, descriptions, noun_phrase, nouns
from indexer.analysis.names.evidence import Evidence
from indexer.terms import Context, Term, TermKind, term_key
from lexicon import Lexicon

FACETS: dict[TermKind, str] = {
    "person": "People",
    "organisation": "Organisations",
    "event": "Events",
}
_CATEGORIES = {"person": "noun.person", "organisation": "noun.group", "event": "noun.event"}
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
        for key, weight in self._votes(term):
            if key:
                # A "striker" in labour news is no footballer.
                fields = _inherited_topics(kinds, key)
                fit = max((topics.get(topic, 0) for topic in fields), default=1) if topics else 1
                for concept in kinds[key].path:
                    scores[concept.key] += weight * min(1, 0.15 + 3 * fit)
        for branch in kinds.values():
            share = max((topics.get(topic, 0) for topic in branch.listed("implied_by")), default=0)
            if share >= 0.7:
                for concept in branch.path:
                    scores[concept.key] += share * 1.5
        chosen: Branch | None = None
        while True:
            depth = len(chosen.path) if chosen else 0
            below = [
                key
                for key in sorted(scores)
                if kinds[key].path[:-1] == (chosen.path if chosen else ())
            ]
            best = max(below, key=scores.__getitem__, default=None)
            rivals = sum(map(scores.__getitem__, below))
            if best is None or scores[best] < max(1.0, rivals / 2.5):
                return chosen
            if depth and chosen and scores[best] * 5 < scores[chosen.key]:
                return chosen
            chosen = kinds[best]

    def _votes(self, term: Term) -> Votes:
        evidence = self._evidence.get(term, Evidence())
        for phrase in self._described.get(term, ()):
            yield self._kind_of(term.kind, noun_phrase(phrase)), 2
        for setting in evidence.settings:
            for words in descriptions(setting):
                if term.kind == "person" and words[-1] in grammar.HEADS_OF:
                    yield self._head_of(words[-1], " ".join(words[:-1]), words), 1
                else:
                    yield self._kind_of(term.kind, words), 1
        # Titles are counted in all articles, and descriptions only in a sample.
        scale = len(evidence.settings) / max(evidence.articles, 1)
        for (title, employer), count in evidence.titles.items() if term.kind == "person" else ():
            words = title.lower().split()
            office = words[: words.index("of")] if "of" in words[1:] else words
            if office[-1] in grammar.HEADS_OF:
                yield self._head_of(office[-1], employer, words), count * max(scale, 0.5)
            else:
                kind = described_kind("person", words) or described_kind("person", office)
                yield kind, count * max(scale, 0.5)
        if term.kind != "person":
            name = max(evidence.spellings, key=len, default=term.label)
            head = grammar.head(name) or grammar.head(term.label)
            company = evidence.company * 5 > evidence.articles
            if head and head[0] == term.kind and head[1]:
                if not company or grammar.kinds(term.kind)[head[1]].path[0].key == "companies":
                    yield head[1], 2
            yield "companies" if company else None, 3

    def _head_of(self, title: str, employer: str, words: list[str]) -> str | None:
        """A president is a politician, an executive or an official, by what they preside over."""
        if specific := described_kind("person", words):
            return specific
        words_of = term_key(employer).split()
        endings = (" ".join(words_of[start:]) for start in range(len(words_of)))
        known = next((self._organisations[e] for e in endings if e in self._organisations), None)
        branch = self._branch(known) if known else None
        if branch:
            kinds = grammar.kinds("organisation")
            leaders = (kinds[concept.key].facts.get("leaders") for concept in reversed(branch.path))
            return next(filter(None, leaders), None)
        if known:
            return None
        if title in ("president", "chancellor"):
            return "politicians" if "vice" in words else "national-leaders"
        return {"governor": "governors", "founder": "business-people"}.get(title)

    def _kind_of(self, kind: TermKind, words: list[str]) -> str | None:
        if not words:
            return None
        return described_kind(kind, words) or self._generalised(kind, words[-1])

    def _generalise(self, kind: TermKind, noun: str) -> str | None:
        """The kind of a noun that is not listed, through its first sense: a cellist is a musician."""
        if kind != "person" or noun.endswith("s"):
            return None
        senses = self._lexicon.wordnet().synsets(noun, "n")
        if not senses or senses[0].lexname() != _CATEGORIES[kind] or senses[0].instance_hypernyms():
            return None
        broader = senses[0].closure(lambda sense: sense.hypernyms(), depth=2)
        names = (sense.lemma_names()[0].replace("_", " ") for sense in broader)
        general = ("expert", "official", "agent", "player", "officer", "executive", "ruler")
        return next((nouns(kind)[n] for n in names if n in nouns(kind) and n not in general), None)


def _inherited_topics(kinds: Mapping[str, Branch], key: str) -> list[str]:
    listed = (kinds[concept.key].listed("topics") for concept in reversed(kinds[key].path))
    return next(filter(None, listed), [])
