"""What every style is given, and what it yields."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from naming.brief import Brief
from naming.language.dictionary import Dictionary
from naming.language.sounds import alliterate, rhyme
from naming.phrases import Match, PhraseBook
from naming.seeds import Seed
from naming.topics import Topic

# The ways of making a name, each with its style. The ranker knows them by their place.
PATTERNS = {
    "field_phrase": "metaphor",
    "saying": "metaphor",
    "word": "metaphor",
    "news_phrase": "compound",
    "template": "compound",
    "frame": "compound",
    "pair": "compound",
    "phrase_pun": "pun",
    "word_pun": "pun",
    "overlap": "blend",
    "ending": "blend",
    "and_pair": "reduplication",
    "rhyme": "reduplication",
    "clipping": "clipping",
    "respelling": "respelling",
    "abbreviation": "abbreviation",
}
# These fit any subject, so a list may have few of them.
TEMPLATES = ("template", "ending", "clipping")


class Draft(NamedTuple):
    """A name with the evidence that the ranker judges it by."""

    name: str
    pattern: str
    parts: tuple[str, ...]  # lower-case; joined, they are the name's letters
    words: tuple[str, ...]  # what the parts were taken from
    seeds: tuple[Seed, ...] = ()
    phrase: str = ""  # of the phrase book, which it is or plays on
    match: Match | None = None  # the field that lists the phrase
    place: int = 0  # in the list that its phrase or template came from
    clarity: float = 1.0  # the share of its sources' sounds or letters that it keeps
    flair: float = 0.0  # 1 for wordplay or a rhyme, a half for an idiom or alliteration
    note: str = ""
    form: str = ""  # the template or frame that it fills
    topic: Topic | None = None
    angle: float = -1  # for a frame, the cosine to the brief of the word that cued it


@dataclass(frozen=True)
class Context:
    brief: Brief
    seeds: list[Seed]
    news_phrases: Sequence[str]
    dictionary: Dictionary
    book: PhraseBook

    @cached_property
    def nouns(self) -> list[Seed]:
        return [seed for seed in self.seeds if seed.pos == "n"]

    def chime(self, one: str, other: str) -> float:
        """1 if two words rhyme, and a half if they alliterate."""
        ending = rhyme(one, self.dictionary)
        if ending and ending == rhyme(other, self.dictionary):
            return 1.0
        return alliterate(one, other, self.dictionary) / 2

    def join(self, words: Sequence[str]) -> str:
        """Products close their names up; titles keep their spaces."""
        space = "" if self.brief.kind.is_brand else " "
        return space.join(map(self.capitalised, words))

    def capitalised(self, word: str) -> str:
        return word.upper() if word in self.brief.initialisms else word.capitalize()


def related(one: str, other: str) -> bool:
    """Whether two words are forms of one, as "vote" and "voter" are."""
    return one[:4] == other[:4] or one in other or other in one
