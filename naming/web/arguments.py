"""The routes' arguments. These models parse a query string or a JSON body, and document both."""

from typing import Annotated, Any, Self, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from werkzeug.datastructures import MultiDict

from naming.errors import NamingError
from naming.request import KINDS, LONGEST_DESCRIPTION, METHODS, STYLES, Request, Shown, check_count

MOST_NAMES = 1000


def _documented(default: Any, description: str, **schema: Any) -> Any:
    """The limits in `schema` are checked by `Request`, for every interface alike."""
    return Field(default, description=description, json_schema_extra=schema)


Flag = Annotated[bool, BeforeValidator(lambda value: value in (True, "1", "true", "on"))]
Method = Annotated[
    str, Field(description="Ours, or the paper's.", json_schema_extra={"enum": [*METHODS]})
]
Count = Annotated[
    int, Field(description="How many.", json_schema_extra={"minimum": 1, "maximum": MOST_NAMES})
]


class Judged(BaseModel):
    """A name's object from an earlier answer, whose scores are its other fields."""

    model_config = ConfigDict(extra="allow")
    name: str
    style: str | None = None


class Arguments(BaseModel):
    corpus: str | None = _documented(None, "By default, the site's own.")

    @classmethod
    def parse(cls, query: "MultiDict[str, str]", body: object = None) -> Self:
        """The body's values go before the query's. Blank ones, which forms send, are absent."""
        if not isinstance(body, dict | None):
            raise NamingError("The body must be a JSON object.")
        values = {}
        for name, given in (dict(query.lists()) | (body or {})).items():
            listed = given if isinstance(given, list) else [given]
            kept = [value for value in listed if value not in ("", None)]
            if kept and (field := cls.model_fields.get(name)):
                values[name] = kept if get_origin(field.annotation) is list else kept[0]
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            cause = "It must be a whole number" if first["type"][:3] == "int" else first["msg"]
            raise NamingError(f"{first['loc'][0]!r} is wrong. {cause}.") from None


class ForNames(Arguments):
    model_config = ConfigDict(json_schema_extra={"required": ["description"]})
    description: str = _documented("", "What is being named.", maxLength=LONGEST_DESCRIPTION)
    count: Count = Request.count
    method: Method = Request.method
    kind: str | None = _documented(
        None, "By default, read from the description.", enum=[*KINDS, None]
    )
    style: list[str] = _documented([], "Only these styles.", items={"enum": [*STYLES]})
    min_length: int = _documented(Request.min_length, "In letters.")
    max_length: int = _documented(Request.max_length, "In letters.")
    include: list[str] = _documented([], "Every name holds one of these words.")
    avoid: list[str] = _documented([], "No name holds any of these words.")
    similar: str | None = _documented(None, "More like this name.")
    like: list[str | Judged] = _documented([], "Names to your taste.")
    prefer: list[str | list[str | Judged]] = _documented([], "Choices, each as Better>Worse.")
    allow_offensive: Flag = _documented(False, "Keep profanity and slurs.")

    def request(self) -> Request:
        check_count(self.count, MOST_NAMES)
        return Request(
            description=self.description,
            count=self.count,
            method=self.method,
            kind=self.kind,
            styles=tuple(self.style),
            min_length=self.min_length,
            max_length=self.max_length,
            include=tuple(self.include),
            avoid=tuple(self.avoid),
            similar=self.similar,
            likes=tuple(map(_shown, self.like)),
            choices=tuple(map(_choice, self.prefer)),
            allow_offensive=self.allow_offensive,
        )


class ForBlends(Arguments):
    model_config = ConfigDict(json_schema_extra={"required": ["first", "second"]})
    first: str = _documented("", "Gives the start.")
    second: str = _documented("", "Gives the end.")
    count: Count = 10
    allow_offensive: Flag = _documented(False, "Keep profanity and slurs.")


class ForScores(Arguments):
    model_config = ConfigDict(json_schema_extra={"required": ["name"]})
    name: list[str] = _documented([], "The names.")
    method: Method = Request.method


def _choice(value: str | list[str | Judged]) -> tuple[Shown, Shown]:
    pair = value.split(">") if isinstance(value, str) else value
    if len(pair) != 2:
        raise NamingError("Each 'prefer' must be two names, the better first: Better>Worse.")
    return _shown(pair[0]), _shown(pair[1])


def _shown(value: str | Judged) -> Shown:
    if isinstance(value, str):
        return Shown(value)
    scores = {
        name: float(score)
        for name, score in (value.model_extra or {}).items()
        if isinstance(score, int | float) and 0 <= score <= 1
    }
    return Shown(value.name, value.style, scores)
