"""Articles' web addresses."""

import re
from functools import lru_cache

_WEB_ADDRESS = re.compile(
    r"(?i:https?)://(?:[^/?#@]*@)?([\w.-]+|\[[\da-fA-F:.]+\])(?::\d*)?(?=[/?#]|$)"
)
_UTM = re.compile(r"(?<=[?&])utm_\w+=[^&#]*&?")
_CLICK_ID = re.compile(r"(?<=[?&])(?:fbclid|gclid|mc_[ce]id|at_\w+|ocid|cmp|ito)=[^&#]*&?", re.I)


def host_of(url: str | None) -> str | None:
    """The site of an http or https URL, and `None` for anything else."""
    match = _WEB_ADDRESS.match(url or "")
    return match[1].lower().removeprefix("www.") if match else None


def without_utm(url: str) -> str:
    return _UTM.sub("", url).rstrip("?&")


@lru_cache(maxsize=2048)
def plain_link(url: str | None) -> str | None:
    """The same for every spelling of a page's address. A front page is no article's."""
    if not url or not (match := _WEB_ADDRESS.match(url)):
        return None
    page = without_utm(_CLICK_ID.sub("", url[match.end() :])).strip("/")
    return f"{host_of(url)}/{page}" if page else None
