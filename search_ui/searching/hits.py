"""Articles as they appear in a list."""

import datetime
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from search_ui.searching import snippets
from search_ui.searching.live import Answer, LiveCorpus, Request
from search_ui.searching.marks import Marker
from search_ui.searching.state import Search

SUMMARY_FIELDS = ["id", "title", "date", "url", "source", "authors", "story", "event"]
UNTITLED = "Untitled article"
SCANNED = 30_000  # characters of an excerpt

# A script, so that a page of very long articles stays small. It skips to the query's first word.
_EXCERPT = """
String text = params['_source']['text'] ?: '';
if (text.length() <= params.most) return text;
String lower = text.toLowerCase();
int first = text.length();
for (word in params.words) { int at = lower.indexOf(word); if (at >= 0 && at < first) first = at; }
int start = first < params.most / 2 || first == text.length() ? 0 : first - 1000;
int end = (int) Math.min(start + params.most, text.length());
while (end > start && Character.getType((int) text.charAt(end - 1)) == Character.SURROGATE) end--;
while (start < end && Character.getType((int) text.charAt(start)) == Character.SURROGATE) start++;
return text.substring(start, end);
"""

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
    event: str
    marked_title: str
    marked_snippet: str
    folded: list["Hit"] = field(default_factory=list)  # other reports of its event
    folded_count: int = 0  # can be more than are listed

    @classmethod
    def of(cls, found: Answer, marker: Marker | None = None) -> "Hit":
        stored = found["_source"]
        title, url = stored.get("title") or "", stored.get("url")
        text = found.get("fields", {}).get("excerpt", [stored.get("text") or ""])[0]
        marked_title = snippets.marked(title, marker.find(title)) if marker else title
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
            event=stored.get("event") or stored["story"],
            marked_title=marked_title or _opening(text),
            marked_snippet=snippets.passage(text, marker) if marker else "",
        )

    @property
    def day(self) -> datetime.date | None:
        return datetime.date.fromisoformat(self.date[:10]) if self.date else None


def _opening(text: str) -> str:
    """What stands in for a missing headline."""
    words = snippets.as_text(text[:1000])
    return textwrap.shorten(words, 80, placeholder=" …").removeprefix("…") or UNTITLED


def request(query: Request, search: Search) -> Request:
    """For one page of a search's articles."""
    return {
        "query": query,
        "from": search.offset,
        "sort": [*_ORDERS[search.order], "key"],
        "track_total_hits": False,
    }


def request_for(keys: Sequence[str]) -> Request:
    """For just these articles, in no order."""
    return {
        "query": {"terms": {"key": keys}},
        "docvalue_fields": ["key"],
        "track_total_hits": False,
    }


def contents(corpus: LiveCorpus, size: int, marker: Marker) -> Request:
    """What to fetch of so many hits, which are to be `listed` with the same marker."""
    if size <= corpus.whole_articles:  # The script would double the engine's time.
        return {"size": size, "_source": [*SUMMARY_FIELDS, "text"]}
    script = {"source": _EXCERPT, "params": {"most": SCANNED, "words": marker.beginnings}}
    return {
        "size": size,
        "_source": SUMMARY_FIELDS,
        "script_fields": {"excerpt": {"script": script}},
    }


def listed(answer: Answer, marker: Marker | None = None) -> list[Hit]:
    return [Hit.of(found, marker) for found in answer["hits"]["hits"]]
