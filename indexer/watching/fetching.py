"""One guarded request, and its redirects."""

import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import IO, Any

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from indexer.corpus.sources import SourceError
from indexer.reading.download import AGENT
from indexer.reading.transfer import TooLarge, Transfer, TransferError
from indexer.watching.addresses import GuardedAdapter

DOWNLOAD_SECONDS = 120
_MOST_REDIRECTS = 5
_LONGEST_WAIT = 7 * 86_400


class FetchError(SourceError):
    def __init__(self, cause: str, *, may_pass: bool = True, retry_after: float = 0.0) -> None:
        super().__init__(cause)
        self.may_pass = may_pass
        self.retry_after = retry_after  # Unix time


def fetch(
    url: str,
    target: IO[bytes],
    most_bytes: int,
    hosts: Collection[str],
    headers: Mapping[str, str | None] | None = None,
    before_each: Callable[[str], None] = lambda url: None,
) -> requests.Response:
    """Write the body to `target`. `before_each` may refuse the URL, or one that it redirects to."""
    try:
        with _session(hosts) as session:
            request = session.prepare_request(requests.Request("GET", url, headers))
            for _ in range(_MOST_REDIRECTS + 1):
                before_each(request.url or "")
                options = session.merge_environment_settings(request.url, {}, True, None, None)
                send = partial(session.send, request, allow_redirects=False, timeout=30, **options)
                answer = Transfer(send, target, most_bytes, DOWNLOAD_SECONDS).finish()
                if answer.next is None:
                    return _checked(answer)
                request = answer.next
    except TransferError as error:
        raise FetchError(str(error), may_pass=not isinstance(error, TooLarge)) from None
    except ValueError:
        raise FetchError("its address is not valid", may_pass=False) from None
    raise FetchError(f"it redirects more than {_MOST_REDIRECTS} times", may_pass=False)


def _session(hosts: Collection[str]) -> requests.Session:
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, GuardedAdapter(hosts))
    session.headers["User-Agent"] = AGENT
    session.hooks["response"].append(_skip_redirect_body)
    return session


def _skip_redirect_body(answer: requests.Response, **_: Any) -> None:
    if answer.is_redirect:  # requests would read it whole, however long
        answer.close()


def _checked(answer: requests.Response) -> requests.Response:
    if answer.ok:
        return answer
    status, retry_after = answer.status_code, 0.0
    with suppress(InvalidHeader, KeyError, OverflowError, ValueError):
        rules = Retry(retry_after_max=_LONGEST_WAIT)
        retry_after = time.time() + rules.parse_retry_after(answer.headers["Retry-After"])
    may_pass = status in (408, 429) or status >= 500
    raise FetchError(f"the server answered {status}", may_pass=may_pass, retry_after=retry_after)
