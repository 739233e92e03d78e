"""Articles as they appear in a list."""

import datetime
import re
import textwrap
from dataclasses import dataclass, field

from search_ui.searching import snippets
from search_ui.searching.live import Answer, Request
from search_ui.searching.state import Search

SUMMARY_FIELDS = ["id", "title", "date", "url", "source", "authors", "story"]
UNTITLED = "Untitled article"

NEWEST: Request = {"date": {"order": "desc", "missing": "_last"}}
_ORDERS: dict[str, list[str | Request]] = {
    "relevance": ["_score", NEWEST],
    "newest": [NEWEST],
    "oldest": [{"date": {"order": "asc", "missing": "_last"}}],
}
_WEB_ADDRESS = re.compile(r"https?://[^\x00-\x1f\x7f]+", re.IGNORECASE)


@dataclass(slots=True)
class Hit:
    article_id: str  # in this site's URLs
    id: str  # the input's own, where it had one
    title: str
    date: str | None
    url: str | None
    source: str | None
    authors: list[str]
    story: str
    marked_title: str
    marked_snippet: str
    reprints: list["Hit"] = field(default_factory=list)
    reprint_count: int = 0  # can be more than are listed

    @classmethod
    def of(cls, found: Answer) -> "Hit":
        stored, marked = found["_source"], found.get("highlight", {})
        title, url = stored.get("title") or "", stored.get("url")
        snippet = snippets.excerpt(marked["text"][0]) if "text" in marked else ""
        return cls(
            article_id=found["_id"],
            id=stored.get("id") or found["_id"],
            title=title,
            date=stored.get("date"),
            # Any other scheme, such as javascript:, must never become a link.
            url=url if url and _WEB_ADDRESS.fullmatch(url) else None,
            source=stored.get("source"),
            authors=stored.get("authors") or [],
            story=stored["story"],
            marked_title=marked.get("title", [title])[0] or _opening(stored.get("text", snippet)),
            marked_snippet=snippet,
        )

    @property
    def day(self) -> datetime.date | None:
        return datetime.date.fromisoformat(self.date[:10]) if self.date else None


def _opening(text: str) -> str:
    """What stands in for a missing headline."""
    words = snippets.as_text(text[:1000])
    return textwrap.shorten(words, 80, placeholder=" …").removeprefix("…") or UNTITLED


def request(query: Request, search: Search) -> Request:
    """For one page of a search's articles, highlighted."""
    return {
        "query": query,
        "from": search.offset,
        "size": search.size,
        "sort": _ORDERS[search.order],
        "track_total_hits": False,
        "_source": SUMMARY_FIELDS,
        "highlight": snippets.REQUEST,
    }


def listed(answer: Answer) -> list[Hit]:
    return [Hit.of(found) for found in answer["hits"]["hits"]]
