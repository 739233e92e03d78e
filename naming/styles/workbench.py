"""What every style works with."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from naming.language.dictionary import Dictionary
from naming.language.sounds import alliterate, rhyme
from naming.records import Ingredient
from naming.subject import Subject
from naming.thesaurus import Thesaurus


@dataclass(frozen=True)
class Workbench:
    subject: Subject
    ingredients: list[Ingredient]  # the most relevant first
    dictionary: Dictionary
    thesaurus: Thesaurus

    @cached_property
    def nouns(self) -> list[Ingredient]:
        return [ingredient for ingredient in self.ingredients if ingredient.pos == "n"]

    @cached_property
    def relevance(self) -> dict[str, float]:
        return {ingredient.word: ingredient.relevance for ingredient in self.ingredients}

    def closeness(self, text: str) -> float:
        """How near a word or a saying is to the subject."""
        return float(self.thesaurus.vector(text) @ self.subject.vector)

    def chime(self, one: str, other: str) -> float:
        """How well two words sound together."""
        ending = rhyme(one, self.dictionary)
        if ending and ending == rhyme(other, self.dictionary):
            return 0.7
        if alliterate(one, other, self.dictionary):
            return 0.6
        return 0.2 if ending and ending[:1] == rhyme(other, self.dictionary)[:1] else 0.0

    def join(self, words: Sequence[str]) -> str:
        """Products close their names up; titles keep their spaces."""
        space = "" if self.subject.kind.is_brand else " "
        return space.join(map(self.capitalised, words))

    def capitalised(self, word: str) -> str:
        return word.upper() if word in self.subject.initialisms else word.capitalize()


def joint_relevance(one: Ingredient, other: Ingredient) -> float:
    """Two words say more if they stand for different parts of the description."""
    low, high = sorted((one.relevance, other.relevance))
    if one.aspect == other.aspect:
        return 0.45 * (low + high)
    return min(1.0, 0.65 * high + 0.45 * low)


def overlap(one: str, other: str) -> bool:
    """Whether two words are forms of one, as "vote" and "voter" are."""
    return one[:4] == other[:4] or one in other or other in one
