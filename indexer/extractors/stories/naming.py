"""What a story's name says of it: whether there is only one such, and what to call it."""

from collections.abc import Mapping
from functools import cache
from typing import Protocol

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.grammar import nouns
from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.stories.wording import AGENTS_TOO, CAMPAIGN_WORDS, Phrase
from indexer.terms import Term
from lexicon.places.gazetteer import Place
from lexicon.words import singular

_LASTING = nouns("event", "stories_that_last")
# The mean cosine between a phrase's articles. The less that the words single out, the higher.
_NONE, _LOOSE, _CLOSE = 0.0, 0.25, 0.36
_SET_AT_HOME, _ONE_COUNTRY = 0.28, 0.5
_WORLD_CITY = 50_000_000  # in fame. There are always talks in London.
_EVERYDAY = 25  # uses in WordNet's tagged texts


def _is_a_world_city(place: Place) -> bool:
    return place.level == "city" and place.fame > _WORLD_CITY


class NameModel(Protocol):
    """What the `names` extractor has learnt."""

    terms: dict[str, Term]  # by the key of each of their names
    countries: dict[str, float]  # how much of the corpus is set in each


class Naming:
    def __init__(self, names: NameModel, parser: Parser) -> None:
        self._names, self._parser, self._gazetteer = names, parser, parser.gazetteer
        self._home = max(names.countries, key=names.countries.__getitem__, default="")
        self._home_share = names.countries.get(self._home, 0)
        self.coherence_needed = cache(self._coherence_needed)
        self.subject = cache(self._subject)

    def _place(self, phrase: Phrase) -> Place | None:
        key = self._parser.key(phrase.name)
        other_thing = key in self._names.terms and not self._gazetteer.famous(key)
        place = None if other_thing or phrase.name.islower() else self._gazetteer.likeliest(key)
        return self._gazetteer.place(place) if place else None

    def _subject(self, phrase: Phrase) -> str:
        """The same for Syria and Syrian."""
        if phrase.dated:
            return phrase.day
        place, key = self._place(phrase), self._parser.key(phrase.name)
        return self._parser.key(place.label) if place and self._gazetteer.famous(key) else key

    def alike(self, one: Phrase, other: Phrase) -> bool:
        """Whether one name holds the other: Boston and Boston Marathon."""
        short, long = sorted((f" {self.subject(phrase)} " for phrase in (one, other)), key=len)
        return short in long

    def is_at_home(self, phrase: Phrase) -> bool:
        place = self._place(phrase)
        return bool(place and self._names.countries.get(place.key, 0) >= _SET_AT_HOME)

    def _coherence_needed(self, phrase: Phrase) -> float | None:
        """How alike its articles must be for a phrase to be one story's. None if it never is."""
        noun, key = phrase.noun.replace("-", " "), self._parser.key(phrase.name)
        if phrase.dated:
            return self._needed_of_a_date(phrase)
        if not phrase.name:
            # In the United States, "the general election" is a stage of every election.
            single = self._home != "united states" and self._home_share >= _SET_AT_HOME
            return _LOOSE if single else None
        if self._vague_modifier(phrase) or self._vague_name(phrase):
            return None
        if place := self._place(phrase):
            return self._needed_of_a_place(phrase, place)
        if phrase.link or noun == "raid":  # The police's raid on somebody is no attack.
            return None
        term = self._names.terms.get(key)
        if term and term.kind in ("organisation", "person"):
            # Parties hold many primaries, and agencies many inquiries.
            befalls = phrase.kind in ("attacks", "catastrophes", "scandals")
            acts = noun in AGENTS_TOO and term.kind == "organisation" and not phrase.modifier
            acts &= noun != "hack"  # The Sony hack was done to Sony.
            if acts or not (befalls or noun in ("protests", "referendum")):
                return None
        if noun == "pandemic":
            return _NONE
        return _CLOSE if noun in AGENTS_TOO or phrase.name.islower() else _LOOSE

    def _needed_of_a_place(self, phrase: Phrase, place: Place) -> float | None:
        if place.level == "region" and phrase.kind == "wars":
            return None
        if place.level == "area" and place.parent == self._home and phrase.kind == "attacks":
            return None  # Florida has had many shootings.
        if _is_a_world_city(place) and phrase.noun == "talks":
            return None
        if phrase.noun in _LASTING or phrase.link == "of":
            return _NONE
        if phrase.noun not in AGENTS_TOO:
            return _CLOSE if place.level == "region" else _LOOSE
        if self._parser.key(phrase.name) in self._gazetteer.adjectives and not phrase.modifier:
            return None
        return _LOOSE if place.level == "city" and phrase.kind == "attacks" else _CLOSE

    def _needed_of_a_date(self, phrase: Phrase) -> float | None:
        if not phrase.name.isdigit():
            return _LOOSE if phrase.kind == "attacks" or phrase.noun == "riot" else None
        if phrase.is_an_election:
            return _NONE if self._home_share >= _ONE_COUNTRY else _LOOSE
        return _LOOSE if phrase.modifier and phrase.noun in ("crisis", "pandemic") else None

    def uses_needed(self, phrase: Phrase) -> int:
        """Every year has some election, and every noun some crisis."""
        return 6 if phrase.name.isdigit() else 4 if phrase.name.islower() else 2

    def may_be_history(self, phrase: Phrase) -> bool:
        return self._has_much_news(phrase) and phrase.kind not in ("votes", "negotiations")

    def _has_much_news(self, phrase: Phrase) -> bool:
        if place := self._place(phrase):
            return place.level in ("region", "country") or _is_a_world_city(place)
        term = self._names.terms.get(self._parser.key(phrase.name))
        return term is not None and term.kind == "person"

    def stands_alone(self, phrase: Phrase) -> bool:
        """Unlike "the war in Yemen", "the talks in London" only says where some are."""
        place = self._place(phrase)
        town = place is not None and place.level == "city" and not _is_a_world_city(place)
        local = town and phrase.kind != "negotiations"
        return not phrase.link or local or phrase.kind in ("wars", "votes")

    def _vague_modifier(self, phrase: Phrase) -> bool:
        """Whether it fails to say which, as "nuclear" and "presidential" do say."""
        english = self._parser.english
        if not phrase.modifier or english.noun(phrase.modifier):
            return False
        entry = english.entry(phrase.modifier)
        return not entry or entry.verb_share > 0.3 or entry.uses >= _EVERYDAY

    def _vague_name(self, phrase: Phrase) -> bool:
        """Whether it could be any story's: "Friday", "Democratic", "Senate"."""
        name, english = phrase.name, self._parser.english
        key, entry = self._parser.key(name), english.entry(name.lower())
        if self._gazetteer.famous(key) or key in self._names.terms:
            return False
        return (
            name.split()[-1] in grammar.CALENDAR | grammar.DOUBTFUL_MONTHS
            or name.endswith(("-led", "-backed"))
            or name in english.peoples
            or name in grammar.CHAMBERS
            or grammar.is_head(name)
            or bool(entry and (entry.noun_share < 0.5 or entry.uses >= _EVERYDAY))
        )

    def apart(self, one: Phrase, other: Phrase) -> bool:
        """Whether they are of different years, or of places of which neither holds the other."""
        if one.dated and other.dated:
            return one.name.isdigit() == other.name.isdigit()
        first, second = self._place(one), self._place(other)
        if one.kind == "votes":
            # A vote known only by its year is the one at home.
            return any(place.key != self._home for place in (first, second) if place)
        nested = one.kind != "wars" and (self._holds(one, other) or self._holds(other, one))
        return bool(first and second) and not nested

    def _holds(self, outer: Phrase, inner: Phrase) -> bool:
        whole, gazetteer = self._place(outer), self._gazetteer
        parts = gazetteer.names.get(self._parser.key(inner.name), ())
        return any(whole in gazetteer.lineage(part)[:-1] for part in parts)

    def usual(self, uses: Mapping[Phrase, int]) -> Phrase:
        """A longer phrase says more, if it is not much rarer: "Iran nuclear deal"."""

        def worth(phrase: Phrase) -> float:
            words = 1.3 if phrase.link else len(phrase.text.replace("-", " ").split())
            # Anything can be called a crisis.
            return uses[phrase] * min(words, 3) ** 2 / (3 if phrase.noun == "crisis" else 1)

        # The first has the story's usual name, but a year says which election it is.
        first = next(iter(uses))
        years = (one for one in uses if one.dated and uses[one] * 2 > uses[first])
        first = next(years, first) if first.is_an_election else first
        return max((one for one in uses if self.alike(one, first)), key=worth)

    def label(self, usual: Phrase, phrases: list[Phrase]) -> str:
        for phrase in (usual, *phrases):
            term = self._names.terms.get(self._parser.key(phrase.text))
            if term and term.kind == "event":
                return term.label  # "The war in Iraq" then shares the Iraq War's node.
        return usual.text[0].upper() + usual.text[1:]

    def forms(self, phrase: Phrase) -> list[str]:
        """The words for its name that tell an article on the story from the rest."""
        place = self._place(phrase)
        adjective = self._parser.key(phrase.name) in self._gazetteer.adjectives
        return [phrase.name, place.label] if place and adjective else [phrase.name or "election"]

    def nouns(self, usual: Phrase, phrases: list[Phrase]) -> list[str]:
        found = {singular(phrase.noun): phrase.noun for phrase in phrases}
        if usual.is_an_election:
            return sorted({*found.values(), *CAMPAIGN_WORDS})
        # In "the Clinton email inquiry", it is the email that says which.
        if usual.modifier and not usual.link and self._has_much_news(usual):
            return [usual.modifier]
        wars = {"war"} if usual.kind == "wars" else set()
        return sorted({*found.values(), *wars})
