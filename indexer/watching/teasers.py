"""Replacing a teaser with the text of the page that it links to, where robots.txt allows."""

import io
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from protego import Protego
from werkzeug.http import parse_options_header

from indexer.corpus.sources import SourceError
from indexer.decoding import encoding_of
from indexer.reading import limits
from indexer.reading.download import AGENT
from indexer.reading.entries import Accepted
from indexer.reading.files import declared_encoding
from indexer.reading.notices import article_on
from indexer.watching.fetching import FetchError, fetch

PAUSE_SECONDS = 1.0  # between requests to one site, unless it asks for more
_LONGEST_TEASER = 1500  # some feeds give the whole text as the summary
_ROBOTS_SECONDS = 86_400
_AFTER_FAILURE_SECONDS = 60
_MOST_SITES = 10_000


@dataclass
class _Site:
    lock: threading.Lock = field(default_factory=threading.Lock)
    rules: Protego | None = None
    rules_until: float = 0.0
    free_at: float = 0.0  # for the next request


class Pages:
    """One serves every source, since several may link to the same site."""

    def __init__(self) -> None:
        self._sites: defaultdict[str, _Site] = defaultdict(_Site)

    def complete(self, entry: Accepted, hosts: Collection[str], deadline: float) -> bool:
        """Give a teaser its page's text, or a warning. False if it is worth trying again."""
        article = entry.article
        is_teaser = not article.text or entry.summary and len(article.text) <= _LONGEST_TEASER
        if not (is_teaser and article.url):
            return True
        try:
            text = self._text(article.url, article.title, hosts, deadline)
        except SourceError as error:
            entry.warning = f"it has only its teaser, since its page was not read: {error}"
            return not (isinstance(error, FetchError) and error.may_pass)
        if len(article.text) < len(text) <= limits.TEXT_CHARACTERS:
            article.text, entry.summary = text, False
        return True

    def _text(self, url: str, headline: str, hosts: Collection[str], deadline: float) -> str:
        body, asked = io.BytesIO(), []

        def ask(address: str) -> None:
            self._wait_for_turn(address, hosts, deadline)
            asked.append(address)

        try:
            answer = fetch(url, body, limits.PAGE_BYTES, hosts, before_each=ask)
        except FetchError as error:
            if asked and error.retry_after:
                self._sites[_origin(asked[-1])].free_at = error.retry_after
            raise
        kind, options = parse_options_header(answer.headers.get("Content-Type", "text/html"))
        content = body.getvalue()
        if "html" in kind.lower():
            encoding = encoding_of(content, options.get("charset") or declared_encoding(content))
            if found := article_on(content.decode(encoding, "replace"), url, headline):
                return found.text
        raise SourceError("no article was found on it")

    def _wait_for_turn(self, url: str, hosts: Collection[str], deadline: float) -> None:
        if len(self._sites) > _MOST_SITES:
            self._sites.clear()
        site = self._sites[_origin(url)]
        with site.lock:
            if max(site.free_at, time.time()) > deadline:
                raise FetchError("it waits for a later poll")
            if site.rules_until < time.time():
                self._read_rules(site, _origin(url), hosts)
            if site.rules is None:
                raise FetchError("its site's robots.txt could not be fetched")
            if not site.rules.can_fetch(url, AGENT):
                raise SourceError("robots.txt forbids it")
            time.sleep(max(0, site.free_at - time.time()))
            site.free_at = time.time() + max(PAUSE_SECONDS, site.rules.crawl_delay(AGENT) or 0)

    def _read_rules(self, site: _Site, origin: str, hosts: Collection[str]) -> None:
        """By RFC 9309, a missing file allows everything, and one that fails allows nothing."""
        body = io.BytesIO()
        try:
            fetch(f"{origin}/robots.txt", body, limits.MB, hosts)
        except FetchError as error:
            if error.may_pass:
                site.rules = None
                site.rules_until = max(error.retry_after, time.time() + _AFTER_FAILURE_SECONDS)
                return
        site.rules = Protego.parse(body.getvalue().decode("utf-8-sig", "replace"))
        site.rules_until = time.time() + _ROBOTS_SECONDS


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
