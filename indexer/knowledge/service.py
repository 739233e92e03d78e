"""Asking a web service politely: who we are, when to try again, and when to give up."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
import tenacity
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from indexer.knowledge.errors import ServiceError

ATTEMPTS = 5
FIRST_WAIT = 2.0  # seconds, doubled each time
LONGEST_WAIT = 600

Answer = TypeVar("Answer")
log = logging.getLogger(__name__)


class Setback(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Service:
    def __init__(self, name: str, url: str, timeout: float, contact: str | None = None) -> None:
        try:
            parts = urlsplit(url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ServiceError(f"The address of {name} must be an http:// or https:// URL.")
        self._url = parts._replace(query="", fragment="").geturl().rstrip("/")
        self.address = self._url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
        self.name = f"{name} at {self.address}"
        self._timeout = timeout
        self._session = requests.Session()
        who = f" ({' '.join(contact.split())})" if contact else ""
        agent = f"Facetwire/{version('facetwire')}{who} {requests.utils.default_user_agent()}"
        self._session.headers["User-Agent"] = agent.encode()

    @contextmanager
    def get(self, path: str, **options: Any) -> Iterator[requests.Response]:
        """Raises Setback, also for a connection that breaks while the block reads the body."""
        try:
            with self._session.get(self._url + path, timeout=self._timeout, **options) as response:
                if response.status_code in (408, 429) or response.status_code >= 500:
                    raise Setback(f"HTTP {response.status_code}", _retry_after(response))
                yield response
        # The library's own messages may quote the password in the address.
        except requests.Timeout:
            raise Setback(f"no answer in {self._timeout:g} s") from None
        except requests.exceptions.SSLError:
            raise ServiceError(
                f"No secure connection to {self.name}. Check its certificate."
            ) from None
        except requests.RequestException as error:
            raise Setback(f"the connection failed: {type(error).__name__}") from None

    def persist(self, attempt: Callable[[], Answer], remedy: str) -> Answer:
        """Repeat `attempt` after each Setback, waiting at least as long as the service asks."""

        def wait(state: tenacity.RetryCallState) -> float:
            setback = state.outcome.exception() if state.outcome else None
            assert isinstance(setback, Setback)
            if setback.retry_after > LONGEST_WAIT:
                raise ServiceError(
                    f"{self.name} asks for a pause of {setback.retry_after / 60:.0f} minutes "
                    f"({setback}). {remedy}"
                )
            seconds: float = max(setback.retry_after, FIRST_WAIT * 2 ** (state.attempt_number - 1))
            if state.attempt_number < ATTEMPTS:
                log.warning("%s: %s; trying again in %.0f s", self.name, setback, seconds)
            return seconds

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Setback),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=wait,
            reraise=True,
        )
        try:
            return retrying(attempt)
        except Setback as setback:
            raise ServiceError(
                f"{self.name} failed {ATTEMPTS} times ({setback}). {remedy}"
            ) from None


def _retry_after(response: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0
