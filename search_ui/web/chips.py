"""A search's selections in words: as chips that remove them, and as a title."""

from typing import NamedTuple

from search_ui.searching import timeline
from search_ui.searching.headings import Headings
from search_ui.searching.state import Search


class Chip(NamedTuple):
    joint: str  # how it combines with the chip before
    facet: str
    label: str
    without: Search
    excluded: bool = False


def chips(headings: Headings, search: Search) -> list[Chip]:
    chosen = [headings[heading] for heading in search.selected]
    made = []
    for facet in dict.fromkeys(heading.facet for heading in chosen):
        for place, heading in enumerate(h for h in chosen if h.facet == facet):
            joint = "or" if place and facet in search.any_of else ""
            shown_facet = "" if joint or heading.id == facet else heading.facet_label
            made.append(Chip(joint, shown_facet, heading.label, search.without(heading.id)))
    for heading in map(headings.__getitem__, search.excluded):
        made.append(Chip("", "Not", heading.label, search.without(heading.id), excluded=True))
    if search.limits_time:
        made.append(Chip("", "", timeline.span_label(search), search.between(None, None)))
    return made


def title(headings: Headings, search: Search) -> str:
    """Such as "strike · France or Germany · not Sport · From 1 Mar 2024"."""
    parts = [search.q] if search.q else []
    for chip in chips(headings, search):
        if chip.joint:
            parts[-1] += f" {chip.joint} {chip.label}"
        else:
            parts.append(f"not {chip.label}" if chip.excluded else chip.label)
    return " · ".join(parts)
