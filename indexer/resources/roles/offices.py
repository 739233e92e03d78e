"""A person's kind from their titles and descriptions, each read with its employer.

A president is a head of state, an executive or a farmers' leader by what they preside over.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.descriptions import (
    Description,
    described_kind,
    descriptions,
    nouns,
)
from indexer.annotators.mentions.evidence import Evidence
from indexer.annotators.mentions.uses import POSSESSIVE
from indexer.hierarchies.branches import Branch
from lexicon import Lexicon
from lexicon.folding import term_key
from lexicon.places.gazetteer import Place, gazetteer

Votes = Iterator[tuple[str | None, float]]
Employer = Branch | Place | str  # a name, if nothing more is known of it

_PREFIX = re.compile(r"\b(co|ex|vice|then)-")
_DEPUTIES = frozenset(("vice", "deputy"))
_PUBLIC = ("government-bodies", "international-bodies")
_WITH_SECRETARIES = ("associations", "political-parties", "sports-bodies", "sports-teams")
# A club's manager is a coach, but a film institute's director makes no films.
_WITH_LOCAL_NOUNS = ("political-parties", "sports-teams", "security-services")
_QUALIFIERS = grammar.TITLE_WORDS | {"The", "A", "Co", "Ex", "New", "Late", "Outgoing", "Incoming"}
_OF_A_COUNTRY = {
    "president": "presidents",
    "chancellor": "prime-ministers",
    "leader": "national-leaders",
    "representative": "representatives",
}
_OF_NOTHING = {
    "president": "presidents",
    "governor": "state-governors",
    "chancellor": "politicians",
}
# WordNet has too many senses below these: an intern is a doctor.
_TOO_GENERAL = frozenset("expert official player executive ruler doctor candidate victim".split())


class Offices:
    def __init__(self, lexicon: Lexicon, body: Callable[[str], Branch | str]) -> None:
        """`body` gives the kind of the corpus's organisation with this key, or else its name."""
        self._lexicon, self._body, self._places = lexicon, body, gazetteer(lexicon)
        self._employer = cache(self._find_employer)
        self._generalised = cache(self._generalise)

    def votes(self, evidence: Evidence, topics: Mapping[str, float]) -> Votes:
        # Titles are counted in all articles, and descriptions only in a sample.
        scale = max(0.5, len(evidence.settings) / max(evidence.articles, 1))
        weights = [(one, 1.0) for setting in evidence.settings for one in descriptions(setting)]
        for (title, whose), count in sorted(evidence.titles.items()):
            words = (word.lower() for word in title.split() if word not in grammar.HONORIFICS)
            if title not in grammar.HONORIFICS:
                weights.append((Description(tuple(words), whose), count * scale))
        usual = self._usual_employer(weights)
        for one, weight in weights:
            employer = self._employer(one)
            if one.words:
                yield self._kind(one, employer or usual, topics), weight
            elif isinstance(employer, Branch):
                yield _inherited(employer, "members", "leaders"), weight / 2

    def _usual_employer(self, weights: Sequence[tuple[Description, float]]) -> Employer:
        """Whose president a bare "President" is, if articles say so often enough."""
        found: dict[str, tuple[Employer, float]] = {}
        bare = 0.0
        for one, weight in weights:
            employer, post = self._employer(one), _office(one.words)[-1] in grammar.POSTS
            if employer and (post or isinstance(employer, Branch) and not one.words):
                key = employer if isinstance(employer, str) else employer.key
                found[key] = employer, found.get(key, ("", 0))[1] + weight
            bare += weight * (post and not employer)
        usual, weight = max(
            found.values(),
            key=lambda pair: pair[1] * (1 if isinstance(pair[0], str) else 2),
            default=("", 0),
        )
        return usual if weight * 5 >= bare else ""

    def _find_employer(self, one: Description) -> Employer:
        office, kinds = _office(one.words), grammar.kinds("organisation")
        name = one.employer
        if office[-1] in grammar.HEADS_OF and len(one.words) > len(office):
            name = " ".join(one.words[len(office) + 1 :])  # Chairman of the Wheat Board
        words = term_key(name).split()
        modifiers = [
            term_key(POSSESSIVE.sub("", word))
            for word in reversed(office[:-1])
            if word.title() not in _QUALIFIERS
        ]
        # "Australia's AWB" and "Former NFF" end with the name that matters.
        endings = [" ".join(words[start:]) for start in range(len(words))]
        place = next(filter(self._places.famous, endings), "")
        longer = endings[: endings.index(place)] if place else endings
        if body := next(filter(None, map(self._body, longer)), None):
            if isinstance(body, str):
                return body  # The leader of Reform UK does not lead the UK.
            # A Republican president is the country's.
            partisan = body.key == "political-parties" and office[-1] in _OF_NOTHING
            return "" if partisan and "party" not in (*words, *office) else body
        head = grammar.head(name)
        key = head[1] if head and head[0] == "organisation" else None
        described = (described_kind("organisation", [word]) for word in modifiers)
        if key := key or next(filter(None, described), None):  # "the union's president"
            return kinds[key]
        if modifiers and modifiers[0] not in words:
            return modifiers[0]  # "the Afghan rebel leader"
        likeliest = self._places.likeliest(place)
        return self._places.place(likeliest) if likeliest else " ".join(words)

    def _kind(
        self, one: Description, employer: Employer, topics: Mapping[str, float]
    ) -> str | None:
        kinds, office = grammar.kinds("person"), _office(one.words)
        noun, named = office[-1], term_key(one.employer).split()
        # The parser cuts "Police Commissioner" into an employer and a title.
        in_full = nouns("person").get(" ".join(one.words)) if one.words[1:] else None
        listed = in_full or self.kind_of([*named[-1:], *office])
        if isinstance(employer, str):
            employer = local_body(employer, topics) or employer
        heading = employer.path[0].key if isinstance(employer, Branch) else ""
        opposes = not {"opposition", "shadow"}.isdisjoint([*named, *office])
        if (opposes and (listed or noun in grammar.HEADS_OF)) or (
            heading == "political-parties" and listed == "spokespeople"
        ):
            return "politicians"
        local = nouns("person", "local_nouns").get(noun) if not listed else None
        unopposed = not isinstance(employer, Branch) or employer.key in _WITH_LOCAL_NOUNS
        if local and unopposed and _is_local(kinds[local], topics):
            return local
        if listed == "prime-ministers" and not _DEPUTIES.isdisjoint(office):
            return "ministers"
        # The Energy Secretary runs no company, but a union's secretary is no minister.
        if (
            listed
            and kinds[listed].path[:2] == kinds["ministers"].path
            and heading not in _WITH_SECRETARIES
        ):
            return self._minister(listed, office, employer)
        # A chamber's leaders are its members.
        chamber = grammar.CHAMBERS.get(one.employer.removeprefix("U.S. ").removeprefix("US "))
        if chamber and (listed == "legislators" or not listed and noun in grammar.HEADS_OF):
            return chamber
        if noun not in grammar.POSTS or listed in ("advisers", "spokespeople"):
            return listed
        if not isinstance(employer, Branch):
            return listed or _in_government(office, employer)
        keeps = listed and listed != "business-people" and heading in _PUBLIC
        return listed if keeps else _inherited(employer, "leaders")

    def _minister(self, listed: str, office: Sequence[str], employer: Employer) -> str:
        """Neither Kansas's Secretary of State nor Scotland's has foreign affairs."""
        if isinstance(employer, Place) and employer.level != "country":
            in_the_us = self._places.country(employer.key) == "united states"
            return "officials" if in_the_us else "ministers"
        return listed if _DEPUTIES.isdisjoint(office) else "ministers"

    def kind_of(self, words: Sequence[str]) -> str | None:
        return described_kind("person", words) or self._generalised(words[-1])

    def _generalise(self, noun: str) -> str | None:
        """The kind of an unlisted noun, if it has one sense: a cellist is a musician."""
        if noun.endswith("s") or noun in grammar.POSTS or noun.title() in grammar.TITLE_WORDS:
            return None
        senses = self._lexicon.wordnet().synsets(noun, "n")
        if (
            len(senses) != 1
            or senses[0].lexname() != "noun.person"
            or senses[0].instance_hypernyms()
        ):
            return None
        broader = senses[0].closure(lambda sense: sense.hypernyms(), depth=2)
        names = (sense.lemma_names()[0].replace("_", " ") for sense in broader)
        listed = (nouns("person").get(name) for name in names if name not in _TOO_GENERAL)
        return next(filter(None, listed), None)


def _office(words: tuple[str, ...]) -> tuple[str, ...]:
    """A title up to its head noun: the minister of "minister for housing"."""
    office = " ".join(takewhile(lambda word: word not in ("of", "for"), words))
    return tuple(_PREFIX.sub(r"\1 ", office).split()) or ("",)


def _in_government(office: Sequence[str], employer: Place | str) -> str | None:
    noun = office[-1]
    if isinstance(employer, Place) and employer.level == "country":
        kind = _OF_A_COUNTRY.get(noun)
        if noun == "chancellor" and employer.key == "united kingdom":
            return "finance-ministers"
    else:
        of_a_state = noun == "governor" and isinstance(employer, Place)
        kind = _OF_NOTHING.get(noun) if not employer or of_a_state else None
    if kind and not _DEPUTIES.isdisjoint(office):
        return "vice-presidents" if kind == "presidents" else "politicians"
    return kind


def _inherited(body: Branch, *facts: str) -> str | None:
    kinds = grammar.kinds("organisation")
    found = (kinds[step.key].facts.get(fact) for step in reversed(body.path) for fact in facts)
    return next(filter(None, found), None)


def local_body(name: str, topics: Mapping[str, float]) -> Branch | None:
    """In the farming pages, a council is a trade's."""
    words = [*name.split(), *name.title().split()]
    kinds, heads = grammar.kinds("organisation"), nouns("organisation", "local_heads")
    found = (kinds[heads[word]] for word in words if word in heads)
    return next((kind for kind in found if _is_local(kind, topics)), None)


def _is_local(kind: Branch, topics: Mapping[str, float]) -> bool:
    return sum(topics.get(topic, 0) for topic in kind.listed("local_topics")) >= 0.6
