"""What a reader makes of each row or item of its input."""

from dataclasses import dataclass
from datetime import datetime

from es_mappings.records import Article


@dataclass(slots=True)
class Accepted:
    """An article to store. `where` names the file and the line or item."""

    article: Article
    where: str
    # Its publisher keeps the key through every version, and gives it to no other article.
    permanent: bool = False
    # Orders the versions of an article: a lower revision never replaces a higher one.
    revision: str | None = None
    # What the admin should know of an article that is stored all the same.
    warning: str | None = None
    summary: bool = False  # the text may be only a teaser
    note: str | None = None  # a sentence about the whole file, for the run's report

    @property
    def key(self) -> str:
        return self.article.key


@dataclass(slots=True)
class Withdrawn:
    """The publisher has taken back this article, or has not yet released it."""

    key: str
    where: str
    cause: str
    revision: str | None = None
    article: Article | None = None  # serves only to find the stored one
    permanent: bool = True
    draft: bool = False  # it may be an edit of an article that stays published
    embargoed: bool = False
    due: datetime | None = None  # when the embargo ends, if that is known


@dataclass(slots=True)
class Rejected:
    where: str
    cause: str


Entry = Accepted | Withdrawn | Rejected


def size_of(entry: Entry) -> int:
    """About how many bytes an entry takes."""
    article = None if isinstance(entry, Rejected) else entry.article
    return len(article.text) + len(str(article.fields)) if article else 0
