"""The kind of a person, organisation or event, from how news describes it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.credits import as_an_outlet
from indexer.annotators.mentions.descriptions import (
    described_kind,
    described_kinds,
    noun_phrase,
    nouns,
    story_kind,
)
from indexer.annotators.mentions.evidence import Evidence
from indexer.hierarchies.branches import Branch
from indexer.resources.roles.guessing import guess
from indexer.resources.roles.offices import Offices, Votes, local_body
from indexer.terms import FACETS, Context, Term, TermKind
from lexicon import Lexicon
from lexicon.english import english
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer
from lexicon.words import singular

_TOO_BROAD = ("companies", "artists")
# A name needs one vote for every so many settings, or the odd misreading would decide.
_SETTINGS_A_VOTE = {"person": 12, "organisation": 18, "event": 40}
_NEXT_WORDS = re.compile(r"(?:['’]s?)? (\w+)(?: (\w+))?")
_TEAM_SPORTS = (
    "football",
    "rugby",
    "cricket",
    "north-american-sports",
    "basketball",
    "motor-sport",
)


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
        self._bodies = {
            term_key(name): term
            for term, found in evidence.items()
            if term.kind == "organisation"
            for name in (*found.spellings, *found.short_forms)
        }
        self._branch = cache(self._find_branch)
        self._offices = Offices(lexicon, self._body)

    def expand(self, terms: Sequence[Term]) -> list[list[Context]]:
        branches = (self._branch(term) if term.kind in FACETS else None for term in terms)
        return [
            [Context("broader", branch.path, FACETS[term.kind])] if branch else []
            for term, branch in zip(terms, branches, strict=True)
        ]

    def _body(self, key: str) -> Branch | str:
        term = self._bodies.get(key)
        return self._branch(term) or term.label if term else ""

    def _find_branch(self, term: Term) -> Branch | None:
        kinds, topics = grammar.kinds(term.kind), self._topics.get(term, {})
        scores: dict[str, float] = defaultdict(float)
        settings = len(self._evidence.get(term, Evidence()).settings)
        least = max(1, settings / _SETTINGS_A_VOTE[term.kind])
        unspecific: dict[str, float] = defaultdict(float)

        def vote(key: str, weight: float) -> None:
            unspecific[key] += weight
            for concept in kinds[key].path:
                scores[concept.key] += weight

        for key, weight in self._votes(term):
            if key:
                # A "striker" in labour news is no footballer.
                fit = max((topics.get(topic, 0) for topic in _fields(kinds, key)), default=1)
                vote(key, weight * min(1, 4 * fit if topics else 1))
        if self.is_a_story(term):
            return _best_branch(term.kind, scores, least)
        for key, branch in kinds.items():
            share = min(1, sum(topics.get(topic, 0) for topic in branch.listed("implied_by")))
            if share >= 0.7 and _open_to(term, branch, scores):
                # A captain in the football pages is a footballer.
                above = branch.path[-2].key if branch.path[1:] else None
                vote(key, share * (max(1.5, unspecific[above]) if above else 1.5 * least))
        chosen = _best_branch(term.kind, scores, least)
        if term.kind == "organisation":
            chosen = _by_name(term.label, chosen, topics)
            if topics.get("sport", 0) >= 0.7:
                return _in_sport(term, chosen, topics)
        vague = chosen is None or chosen.key in _TOO_BROAD
        return guess(term, chosen, topics, self._lexicon) if vague and topics else chosen

    def is_a_story(self, term: Term) -> bool:
        return term.kind == "event" and term not in self._evidence and bool(story_kind(term.label))

    def _votes(self, term: Term) -> Votes:
        evidence = self._evidence.get(term, Evidence())
        weight = 2 + len(evidence.settings) / 3
        # However many categories an encyclopedia lists, they share one vote.
        phrases = [noun_phrase(phrase) for phrase in self._described.get(term, ())]
        singulars = ([*words[:-1], singular(words[-1])] for words in phrases if words)
        known = list(filter(None, (self._kind_of(term.kind, words) for words in singulars)))
        yield from ((kind, 4 / len(known)) for kind in known)
        if self.is_a_story(term):
            yield story_kind(term.label), 2
        elif term.kind == "person":
            yield from self._offices.votes(evidence, self._topics.get(term, {}))
        else:
            yield from described_kinds(term.kind, evidence.settings).items()
            yield from self._own_name(term, evidence, weight)
        if term.kind == "organisation":
            yield from _staff(evidence)

    def _kind_of(self, kind: TermKind, words: list[str]) -> str | None:
        return self._offices.kind_of(words) if kind == "person" else described_kind(kind, words)

    def _own_name(self, term: Term, evidence: Evidence, weight: float) -> Votes:
        """A name that says what it is outweighs the odd description."""
        company = evidence.is_company
        names = [term.label, *(name for name, _ in evidence.spellings.most_common(3))]
        if not company:
            yield self._of_a_place(term_key(term.label)), 2 * weight
        heads = (head[1] for head in map(grammar.head, names) if head and head[0] == term.kind)
        key = next(filter(None, heads), None)
        if (
            key == "government-bodies"
            and grammar.opening_kind(term.label) == "international-bodies"
        ):
            key = "international-bodies"  # The International Energy Agency
        if key and (not company or grammar.kinds(term.kind)[key].path[0].key == "companies"):
            yield key, weight
        elif company:
            yield "companies", weight
        elif term.kind == "organisation":
            found = (grammar.opening_kind(name) for name in names)
            yield next(filter(None, found), None), weight
            yield "news-media", as_an_outlet(evidence)
            yield "companies", evidence.company
            listed = english(self._lexicon).organisation_kinds
            for phrase in (phrase for name in names for phrase in listed.get(term_key(name), ())):
                yield described_kind(term.kind, phrase.lower().split()), weight / 3

    def _of_a_place(self, name: str) -> str | None:
        """The Bank of Japan is a central bank, and Leeds Council a local one."""
        places = gazetteer(self._lexicon)
        place = name.removeprefix("bank of ").removesuffix(" council")
        levels = {places.place(key).level for key in places.names.get(place, ())}
        if name.startswith("bank of "):
            national = "country" in levels and place != "america" or place == "england"
            return "central-banks" if national else None
        return "local-councils" if place != name and levels & {"area", "city"} else None


def _staff(evidence: Evidence) -> Votes:
    """Whoever has a striker is a team, and whoever has shares a company."""
    table = nouns("organisation", "staff")
    for found in filter(None, (_NEXT_WORDS.match(one.after) for one in evidence.settings)):
        first, second = (singular(word.lower()) for word in found.groups(""))
        yield table.get(f"{first} {second}") or table.get(first), 0.6


def _open_to(term: Term, branch: Branch, scores: Mapping[str, float]) -> bool:
    """Being in the news about cars makes a company a carmaker, but not a parliament."""
    heading = branch.path[0].key
    so_far = scores.get(heading, 0)
    if so_far < max(scores.values(), default=0):
        return False
    if term.kind != "organisation":
        return True
    if so_far:
        kinds = grammar.kinds(term.kind)
        rivals = (
            key
            for key in scores
            if key != branch.key
            and kinds[key].path[1:]
            and kinds[key].path[:-1] == branch.path[:-1]
        )
        return sum(map(scores.__getitem__, rivals)) < so_far / 3
    return branch.key == "companies" and not (term.label.isupper() or grammar.is_body(term.label))


def _by_name(name: str, chosen: Branch | None, topics: Mapping[str, float]) -> Branch | None:
    """A narrower kind that any word of the name marks, or that its head has in these topics."""
    if not chosen:
        return local_body(name, topics)
    kinds, marks = grammar.kinds("organisation"), nouns("organisation", "marks")
    words = reversed(re.findall(r"\w+", name))
    marked = (kinds[marks[word]] for word in words if word in marks)
    return next((kind for kind in marked if kind.path[:-1] == chosen.path), chosen)


def _in_sport(term: Term, chosen: Branch | None, topics: Mapping[str, float]) -> Branch | None:
    """An association in the sports pages governs a sport, and a bare name there is a team's."""
    kinds = grammar.kinds("organisation")
    if chosen:
        governs = chosen.path[0].key == "associations" or chosen.key in (
            "international-bodies",
            "government-bodies",
        )
        return kinds["sports-bodies"] if governs else chosen
    if term.label.isupper() or grammar.is_body(term.label):
        return kinds["sports-bodies"]
    in_teams = sum(topics.get(sport, 0) for sport in _TEAM_SPORTS) > 0.3
    return kinds["sports-teams"] if in_teams else None


def _best_branch(kind: TermKind, scores: Mapping[str, float], least: float) -> Branch | None:
    """Descend for as long as one branch clearly leads its siblings."""
    kinds = grammar.kinds(kind)
    chosen: Branch | None = None
    while True:
        above = chosen.path if chosen else ()
        below = [key for key in sorted(scores) if kinds[key].path[:-1] == above]
        best = max(below, key=scores.__getitem__, default=None)
        if chosen:  # A carmaker is often just "the company", but a title is seldom left vague.
            least = max(1, scores[chosen.key] / (3.5 if kind == "person" else 12))
        if best is None or scores[best] < max(least, sum(scores[key] for key in below) / 3):
            return chosen
        chosen = kinds[best]


def _fields(kinds: Mapping[str, Branch], key: str) -> list[str]:
    """The topics in which this kind is news."""
    listed = (kinds[concept.key].listed("topics") for concept in reversed(kinds[key].path))
    return next(filter(None, listed), [])
