"""Addresses within the site. A page holds hundreds, so these skip Flask's URL building."""

from dataclasses import dataclass
from urllib.parse import quote

from search_ui.searching.headings import EVENT, Heading
from search_ui.searching.hits import Hit
from search_ui.searching.state import Search, query_string

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Links:
    root: str  # where the app is mounted, without a final slash
    corpus: str

    def to(self, search: Search, path: str = "/", extra: Pairs | None = None) -> str:
        query = query_string(search.arguments() + (extra or []))
        return f"{self.root}{path}?{query}" if query else self.root + path

    def plain(self, path: str = "/") -> str:
        return self.to(Search(corpus=self.corpus), path)

    def article(self, hit: Hit) -> str:
        return self.plain(f"/article/{hit.article_id}")

    def heading(self, node_id: str) -> str:
        return self.plain(f"/heading/{quote(node_id, safe=':')}")

    def event(self, event_id: str) -> str:
        return self.only(EVENT.heading_id(event_id))

    def only(self, heading: Heading | str) -> str:
        heading_id = heading if isinstance(heading, str) else heading.id
        return self.to(Search(selected=(heading_id,), corpus=self.corpus))
