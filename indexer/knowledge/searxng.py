"""Result snippets from a SearXNG instance, each asked for once."""

import json
import re
import sqlite3
import time
from contextlib import closing
from typing import Any

from indexer.knowledge.errors import KnowledgeFileError, ServiceError
from indexer.knowledge.service import Service, Setback
from indexer.knowledge.settings import KnowledgeSettings

_SCHEMA = """
CREATE TABLE IF NOT EXISTS answers (
    instance TEXT, query TEXT, page INTEGER, snippets TEXT, PRIMARY KEY (instance, query, page)
)"""
_REMEDY = (
    "The answers so far are kept. Run the command again later, "
    "or unset FACETWIRE_SEARXNG_URL to do without the web."
)


class SearXNG:
    def __init__(self, settings: KnowledgeSettings) -> None:
        url = re.sub(r"/search/?(?:\?.*)?$", "", settings.searxng_url or "")
        self._service = Service("SearXNG", url, settings.web_timeout)
        self._cache = settings.web_cache
        self._pause = settings.web_pause
        self._next_request = 0.0
        self._dispensable: set[str] = set()  # engines that were down while others gave results

    def snippets(self, term: str, page: int) -> list[str]:
        # Only words are sent: "!", ":" and "<" would choose engines, a language or a redirect.
        query = " ".join(re.findall(r"\w[\w'’.&-]*", term.lower()))
        if not query:
            return []
        key = self._service.address, query, page
        if cached := self._sql(
            "SELECT snippets FROM answers WHERE (instance, query, page) = (?, ?, ?)", *key
        ):
            return list(json.loads(cached[0][0]))
        snippets = self._service.persist(lambda: self._ask(query, page), _REMEDY)
        self._sql("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", *key, json.dumps(snippets))
        return snippets

    def _ask(self, query: str, page: int) -> list[str]:
        time.sleep(max(0, self._next_request - time.monotonic()))
        self._next_request = time.monotonic() + self._pause
        parameters = {"q": query, "format": "json", "pageno": page, "language": "en"}
        with self._service.get("/search", params=parameters) as response:
            if response.status_code == 403:
                raise ServiceError(
                    f"{self._service.name} refuses JSON (HTTP 403). "
                    "Add json to search.formats in its settings.yml."
                )
            try:
                answer = response.json()
                snippets = [
                    f"{result.get('title') or ''}\n{result.get('content') or ''}"
                    for result in answer["results"]
                ]
                down = {engine for engine, *_ in answer.get("unresponsive_engines", [])}
            except (ValueError, LookupError, TypeError, AttributeError):
                raise ServiceError(
                    f"{self._service.name} did not answer with search results "
                    f"(HTTP {response.status_code}). Check FACETWIRE_SEARXNG_URL."
                ) from None
        if snippets:
            self._dispensable |= down
        elif not down <= self._dispensable:
            # When its engines fail, SearXNG still answers 200, with no results.
            raise Setback(f"its engines are not responding: {', '.join(sorted(down))}")
        return snippets

    def _sql(self, statement: str, *values: object) -> list[Any]:
        try:
            self._cache.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._cache, timeout=60)) as cache, cache:
                cache.execute(_SCHEMA)
                return cache.execute(statement, values).fetchall()
        except (OSError, sqlite3.Error) as error:
            raise KnowledgeFileError(
                f"Cannot use the web cache {self._cache}: {error}. "
                "To start it afresh, run: facetwire knowledge remove web"
            ) from error
