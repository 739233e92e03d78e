"""What a reader makes of each row or item of its input."""

from dataclasses import dataclass
from typing import Literal

from es_mappings.records import Article


@dataclass(slots=True)
class Accepted:
    """An article to store. `where` names the file and the line or item."""

    article: Article
    where: str
    # A "local" key is a file name and a row's id, which an unrelated article may reuse.
    key_kind: Literal["global", "local", "content"]
    # Orders the versions of one key, as text: a lower revision never replaces a higher one.
    revision: str | None = None
    # What the admin should know of an article that is stored all the same.
    warning: str | None = None


@dataclass(slots=True)
class Withdrawn:
    """The publisher has taken back the article with this key."""

    key: str
    where: str
    cause: str
    revision: str | None = None


@dataclass(slots=True)
class Rejected:
    where: str
    cause: str
    # A draft whose key is "local". If a version of it is stored, that must come down.
    unpublished: Article | None = None


Entry = Accepted | Withdrawn | Rejected
