"""The shapes of the JSON answers. mypy holds the code to them, and OpenAPI is made from them."""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict  # pydantic cannot read Python 3.11's own


def about(description: str, **limits: Any) -> Any:
    return Field(description=description, **limits)


Day = Annotated[str, Field(json_schema_extra={"format": "date"})]
Trail = Annotated[list[str], about("Labels above the node.")]
Period = TypedDict("Period", {"from": Day, "to": Day, "label": str, "count": int})


class Value(TypedDict):
    id: Annotated[str, about("Give it as facet or exclude.")]
    label: str
    count: int


class Node(Value):
    children: list["Node"]


class Axis(TypedDict):
    id: str
    label: str
    values: Annotated[list[Value], about("The id of a period is from/to, or undated.")]
    more: Annotated[bool, about("Smaller values were left out.")]


class Summary(TypedDict):
    id: Annotated[str, about("The input's own id, or else the same as article.")]
    article: Annotated[str, about("The id in /article/ and /api/articles/.")]
    title: str
    date: Annotated[str | None, about("ISO 8601: a day, or a time with its offset.")]
    url: Annotated[str | None, about("Always http or https.")]
    source: str | None
    authors: list[str]
    story: Annotated[str, about("Equal for reprints of one story.")]
    event: Annotated[str, about("Equal for reports of one happening. It outlasts rebuilds.")]


class Hit(Summary):
    snippet: Annotated[str, about("HTML: escaped text, with matches in mark elements.")]


class Results(TypedDict):
    total: int
    with_every_word: int
    read_as: str
    strict: bool
    notices: list[str]
    page: int
    next_page: int | None
    did_you_mean: str | None
    hits: list[Hit]
    facets: list[Node]
    fields: Annotated[list[Axis], about("Named columns, source and author.")]
    timeline: list[Period]
    undated: int


class Article(Summary):
    text: str
    columns: Annotated[dict[str, list[str]], about("Only the columns that the admin named.")]
    facets: Annotated[list[list[str]], about("Paths of labels from the facet down.")]
    facet_ids: Annotated[list[str], about("Ancestors included.")]
    terms: list[str]


class Reason(TypedDict):
    id: str
    words: list[str]
    resources: list[str]


class ArticleInContext(Article):
    reasons: Annotated[list[Reason], about("One for each path in facets.")]
    related: list[Summary]
    reprints: list[Summary]


class Completion(Value):
    path: Trail


class Suggestions(TypedDict):
    before: Annotated[str, about("The words of q that are not being completed.")]
    facets: Annotated[list[Completion], about("With counts in the whole corpus.")]
    terms: list[str]


class Themes(TypedDict):
    total: int
    earlier: Annotated[
        int, about("The search's articles before from, which the themes are new against, or 0.")
    ]
    facets: list[Node]


class Pivot(TypedDict):
    total: int
    within: Annotated[int, about("The results under any node that is an axis.")]
    rows: Axis
    columns: Axis
    cells: Annotated[list[list[int]], about("By row, then by column.")]


class Quotation(TypedDict):
    text: str
    article: str


class Event(TypedDict):
    id: Annotated[str, about("Give it as facet.")]
    count: Annotated[int, about("Its articles under this node.")]
    lead: Summary


class Briefing(Value):
    path: Trail
    other_names: list[str]
    descriptions: list[Quotation]
    words: Annotated[list[str], about("Words that filed articles here, other than its names.")]
    timeline: list[Period]
    undated: int
    events: Annotated[list[Event], about("Oldest first.")]
    appears_with: Annotated[list[Value], about("Counts are of articles under both.")]
    narrower: list[Value]


class Corpora(TypedDict):
    corpora: list[str]
    default: str


class Health(TypedDict):
    status: Literal["ok"]


class Error(TypedDict):
    error: str
    status: int
