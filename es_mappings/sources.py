"""The feeds and drop folders that a corpus is fed from."""

import hashlib
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit


@dataclass
class Source:
    location: str  # a URL, which may hold a secret, or a folder's absolute path
    every: int  # seconds between polls
    fetch_pages: bool = False
    # Those that may have a private address, each as HOST or HOST:PORT.
    hosts: list[str] = field(default_factory=list)
    reading: dict[str, Any] = field(default_factory=dict)  # arguments of ReadOptions

    last_success: str | None = None  # ISO 8601
    last_error: str | None = None
    last_error_at: str | None = None
    failures: int = 0  # since the last success
    next_poll: float = 0.0  # Unix time
    retry_after: float = 0.0  # before which the server has asked not to be polled
    etag: str | None = None
    last_modified: str | None = None

    @property
    def id(self) -> str:
        return hashlib.sha256(self.location.encode()).hexdigest()[:12]

    @property
    def is_feed(self) -> bool:
        return self.location.lower().startswith(("http://", "https://"))

    @property
    def name(self) -> str:
        """The location, without a password or a query."""
        if not self.is_feed:
            return self.location
        parts = urlsplit(self.location)
        query = "?…" if parts.query else ""
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}{query}"

    def chosen(self) -> dict[str, Any]:
        """What the admin said, without what polling has found."""
        names = "location", "every", "fetch_pages", "hosts", "reading"
        return {name: getattr(self, name) for name in names}

    def shown(self) -> dict[str, Any]:
        names = "every", "fetch_pages", "hosts", "last_success", "last_error", "last_error_at"
        kind = "feed" if self.is_feed else "folder"
        shown = {"id": self.id, "location": self.name, "kind": kind, "failures": self.failures}
        return shown | {name: getattr(self, name) for name in names}
