"""A request for names, checked once for every interface."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from naming.errors import NamingError
from naming.text import HEADLINES, LONGEST_NAME, checked_segments, plain, words_in

METHODS = ("default", "paper")
KINDS = ("podcast", "newsletter", "series", "product")
STYLES = (
    "compound",
    "blend",
    "pun",
    "metaphor",
    "reduplication",
    "clipping",
    "respelling",
    "abbreviation",
)
LONGEST_DESCRIPTION = 10_000
MOST_NAMES = 20_000
MOST_WORDS = 20
MOST_OPINIONS = 200


@dataclass(frozen=True)
class Shown:
    """A name that the editor has judged, with the style and scores it had then, if known."""

    name: str
    style: str | None = None
    scores: Mapping[str, float] | None = None


@dataclass(frozen=True)
class Request:
    description: str
    count: int = 30
    method: str = "default"
    kind: str | None = None  # by default, read from the description
    styles: tuple[str, ...] = ()
    min_length: int = 3  # in letters
    max_length: int = 24
    include: tuple[str, ...] = ()  # every name holds one of these words
    avoid: tuple[str, ...] = ()
    similar: str | None = None  # "more like this"
    likes: tuple[Shown, ...] = ()
    choices: tuple[tuple[Shown, Shown], ...] = ()  # the preferred name, then the other
    allow_offensive: bool = False

    def __post_init__(self) -> None:
        if not self.description.strip():
            raise NamingError("The description is empty. Say in a sentence what you are naming.")
        if len(self.description) > LONGEST_DESCRIPTION:
            raise NamingError(
                f"The description is longer than {LONGEST_DESCRIPTION:,} characters. "
                "A sentence or two works best."
            )
        check_count(self.count)
        if not 1 <= self.min_length <= self.max_length <= LONGEST_NAME:
            raise NamingError(
                f"Lengths run from 1 to {LONGEST_NAME} letters, "
                "and the shortest cannot be above the longest."
            )
        check_choice("method", self.method, METHODS)
        if self.kind is not None:
            check_choice("kind", self.kind, KINDS)
        for style in self.styles:
            check_choice("style", style, STYLES)
        if self.method == "paper" and set(self.styles) - {"blend"}:
            raise NamingError("The paper's method makes only blends. Leave the style open.")
        if max(len(self.included), len(self.avoided)) > MOST_WORDS:
            raise NamingError(f"Give at most {MOST_WORDS} words to include, and as many to avoid.")
        if both := sorted(set(self.included) & set(self.avoided)):
            raise NamingError(f"{both[0]!r} is both to be included and to be avoided.")
        if max(len(self.likes), len(self.choices)) > MOST_OPINIONS:
            raise NamingError(f"Send at most {MOST_OPINIONS} likes, and as many choices.")

    @cached_property
    def text(self) -> str:
        return plain(self.description, "The description")

    @property
    def subject(self) -> str:
        """The editor's own words, without any headlines."""
        return self.text.partition(HEADLINES)[0] or self.text

    @cached_property
    def included(self) -> tuple[str, ...]:
        return _words(self.include)

    @cached_property
    def avoided(self) -> tuple[str, ...]:
        return _words(self.avoid)

    @property
    def is_narrowed(self) -> bool:
        """Whether the editor asked for a kind of name that the best list might not hold."""
        lengths = self.min_length > Request.min_length or self.max_length < Request.max_length
        return bool(self.styles or self.include or self.similar or lengths)

    @cached_property
    def own_words(self) -> frozenset[str]:
        return frozenset([*words_in(self.subject), *self.included])


def check_count(count: int, most: int = MOST_NAMES) -> None:
    if not 1 <= count <= most:
        raise NamingError(f"The count must be from 1 to {most:,}.")


def check_choice(what: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise NamingError(f"There is no {what} {value[:40]!r}. Choose from: {', '.join(allowed)}.")


def _words(lists: tuple[str, ...]) -> tuple[str, ...]:
    """Each item may hold several words, parted by commas, semicolons or spaces."""
    items = " ".join(lists).replace(",", " ").replace(";", " ").split()
    return tuple(dict.fromkeys("".join(checked_segments(item)) for item in items))
