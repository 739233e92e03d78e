"""What a search's selections mean: to the engine, and when one more is added."""

from collections import defaultdict

from search_ui.searching.headings import Heading, Headings
from search_ui.searching.state import Search
from search_ui.searching.syntax import Clause

DATED: Clause = {"exists": {"field": "day"}}


def current(headings: Headings, search: Search) -> Search:
    """The same search in today's ids, following merges. Raises if an id is unknown."""
    if not (search.selected or search.excluded or search.any_of):
        return search
    facets = {*headings.fields, *(facet.id for facet in headings.tree.children(None))}
    # To exclude the parent of a node that has gone would exclude too much.
    excluded = [
        heading
        for heading in map(headings.__getitem__, search.excluded)
        if not (heading.notice and heading.field == "facets")
    ]
    return search._replace(
        selected=tuple(dict.fromkeys(headings[old].id for old in search.selected)),
        excluded=tuple(dict.fromkeys(heading.id for heading in excluded)),
        any_of=tuple(facet for facet in search.any_of if facet in facets),
    )


def query(headings: Headings, search: Search, words: Clause) -> Clause:
    """The articles that match `words`, narrowed to what the search selects."""
    filters: list[Clause] = []
    alternatives: dict[str, list[Clause]] = defaultdict(list)
    for heading in map(headings.__getitem__, search.selected):
        is_alternative = heading.facet in search.any_of
        (alternatives[heading.facet] if is_alternative else filters).append(heading.clause)
    filters += [{"bool": {"should": options}} for options in alternatives.values()]
    if search.start or search.end:
        filters.append(days(search))
    unwanted = [headings[heading].clause for heading in search.excluded]
    if search.undated:
        unwanted.append(DATED)
    if not (filters or unwanted):
        return words
    return {"bool": {"filter": [words, *filters], "must_not": unwanted}}


def days(search: Search) -> Clause:
    limits = {"gte": search.start, "lte": search.end}
    return {"range": {"day": {side: day.isoformat() for side, day in limits.items() if day}}}


def adding(headings: Headings, search: Search, heading: Heading) -> Search:
    """The search with this selected, in place of whatever was selected above it."""
    replaced = {heading.id, *heading.above}
    if heading.facet in search.any_of:
        replaced.update(other for other in search.selected if heading.id in headings[other].above)
    kept = [other for other in search.selected if other not in replaced]
    return search._replace(selected=(*kept, heading.id), page=1)


def narrowing(headings: Headings, search: Search, heading: Heading) -> Search:
    """Those of the search's articles that are under a heading. Unlike `adding`, never widens."""
    if heading.facet not in search.any_of:
        return adding(headings, search, heading)
    picks = selected_in(headings, search, heading.facet)
    if len(picks) < 2:
        return adding(headings, search.matching_any(heading.facet, False), heading)
    if any(pick.id in (heading.id, *heading.above) for pick in picks):
        return adding(headings, without_alternatives(headings, search, heading.facet), heading)
    return adding(headings, search, heading.required())


def selected_in(headings: Headings, search: Search, facet: str) -> list[Heading]:
    return [h for h in map(headings.__getitem__, search.selected) if h.facet == facet]


def without_alternatives(headings: Headings, search: Search, facet: str) -> Search:
    """The search that a facet is counted under: "any of these" ignores its own selection."""
    if facet not in search.any_of:
        return search
    own = {heading.id for heading in selected_in(headings, search, facet)}
    kept = tuple(other for other in search.selected if other not in own)
    return search._replace(selected=kept).matching_any(facet, False)
