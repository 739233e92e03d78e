"""From a query string or a JSON body to a `Request`."""

from collections.abc import Mapping
from typing import Any

from werkzeug.datastructures import MultiDict

from naming.errors import NamingError
from naming.request import Request, Shown, check_count

MOST_NAMES = 1000


class Arguments:
    """Values by name, as lists. Blank ones, which forms send for unused fields, are absent."""

    def __init__(self, query: "MultiDict[str, str]", body: object = None) -> None:
        if not isinstance(body, dict | None):
            raise NamingError("The body must be a JSON object.")
        given: dict[str, Any] = dict(query.lists()) | (body or {})
        lists = {name: v if isinstance(v, list) else [v] for name, v in given.items()}
        self._values = {name: [v for v in vs if v not in ("", None)] for name, vs in lists.items()}

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def texts(self, name: str) -> tuple[str, ...]:
        values = self._values.get(name, [])
        if not all(isinstance(value, str) for value in values):
            raise NamingError(f"{name!r} must be text.")
        return tuple(values)

    def text(self, name: str) -> str | None:
        return next(iter(self.texts(name)), None)

    def number(self, name: str, default: int) -> int:
        try:
            return int(str(next(iter(self._values.get(name, [])), default)))
        except ValueError:
            raise NamingError(f"{name!r} must be a whole number.") from None

    def flag(self, name: str) -> bool:
        return any(value in (True, "1", "true", "on") for value in self._values.get(name, []))

    def count(self, default: int) -> int:
        count = self.number("count", default)
        check_count(count, MOST_NAMES)
        return count

    def request(self) -> Request:
        return Request(
            description=self.text("description") or "",
            count=self.count(Request.count),
            method=self.text("method") or Request.method,
            kind=self.text("kind"),
            styles=self.texts("style"),
            min_length=self.number("min_length", Request.min_length),
            max_length=self.number("max_length", Request.max_length),
            include=self.texts("include"),
            avoid=self.texts("avoid"),
            similar=self.text("similar"),
            likes=tuple(map(_shown, self._values.get("like", []))),
            choices=tuple(map(_choice, self._values.get("prefer", []))),
            allow_offensive=self.flag("allow_offensive"),
        )


def _choice(value: object) -> tuple[Shown, Shown]:
    pair = value.split(">") if isinstance(value, str) else value
    if not isinstance(pair, list) or len(pair) != 2:
        raise NamingError("Each 'prefer' must be two names, the better first: Better>Worse.")
    return _shown(pair[0]), _shown(pair[1])


def _shown(value: object) -> Shown:
    """A name, or a name's object from an earlier answer."""
    if isinstance(value, str):
        return Shown(value)
    if not isinstance(value, Mapping) or not isinstance(value.get("name"), str):
        raise NamingError("A liked or preferred name must be text, or an object with a 'name'.")
    scores = {
        name: float(score)
        for name, score in value.items()
        if isinstance(score, int | float) and 0 <= score <= 1
    }
    style = value.get("style")
    return Shown(value["name"], style if isinstance(style, str) else None, scores)
