"""The arguments of the API's routes, for its OpenAPI document."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from search_ui.searching.schemas import about
from search_ui.searching.state import (
    MAX_PAGE_SIZE,
    MAX_QUERY_LENGTH,
    MAX_SELECTIONS,
    PAGE_SIZE,
    WINDOW,
)

MOST_VALUES = 1000


class InCorpus(TypedDict, total=False):
    corpus: Annotated[str, about("The corpus; the site's default if left out.")]


class Words(InCorpus, total=False):
    q: Annotated[str, about("Plain words, or a strict query.", max_length=MAX_QUERY_LENGTH)]


Dates = TypedDict(
    "Dates",
    {
        "from": Annotated[str, about("The first day, month or year.", examples=["2024-03-31"])],
        "to": Annotated[str, about("The last day, month or year.", examples=["2024-04"])],
        "undated": Annotated[Literal["0", "1"], about("1 for only the articles with no date.")],
    },
    total=False,
)


class Selection(Words, Dates, total=False):
    match: Annotated[Literal["all"], about("all requires every word of a plain query.")]
    facet: Annotated[
        list[str], about("Only articles under all of these.", max_length=MAX_SELECTIONS)
    ]
    exclude: Annotated[
        list[str], about("No article under any of these.", max_length=MAX_SELECTIONS)
    ]
    any: Annotated[
        list[str],
        about(
            "Facets of which one selected heading is enough. Their counts ignore their selection.",
            max_length=MAX_SELECTIONS,
        ),
    ]


class Paged(Selection, total=False):
    sort: Annotated[
        Literal["relevance", "newest", "oldest"],
        about("By default relevance, or newest when there are no words."),
    ]
    page: Annotated[int, about(f"page × size can be up to {WINDOW:,}.", ge=1)]
    size: Annotated[
        int, about(f"Results on a page; {PAGE_SIZE} by default.", ge=1, le=MAX_PAGE_SIZE)
    ]
    values: Annotated[int, about("How many values of each field to list.", ge=1, le=MOST_VALUES)]


class Axes(Selection, total=False):
    rows: Annotated[
        str,
        about(
            "A facet or node (for its children), a field such as @source, "
            "@countries, @people, @organisations, or time."
        ),
    ]
    columns: Annotated[str, about("As rows.")]
    interval: Annotated[
        Literal["day", "week", "month", "year"],
        about("The unit of a time axis. By default, one that suits the span."),
    ]


class Table(Axes, total=False):
    show: Annotated[
        Literal["counts", "shares"],
        about("shares for percentages of each period's articles, or else of each column's."),
    ]
