"""The geometry of the timeline, and the shades of the heat map."""

import math
from typing import NamedTuple

from search_ui.searching.state import Search, query_string
from search_ui.searching.timeline import Period
from search_ui.web.links import Links, Pairs

HEIGHT = 100
LOWEST_BAR = 2.5  # so that one article still shows beside a thousand
FEWEST_SLOTS = 12  # so that two bars are not each half a page wide
SHADES = 7


class Bar(NamedTuple):
    x: float
    y: float
    title: str
    url: str
    stray: bool


class Histogram(NamedTuple):
    slots: int
    bars: list[Bar]
    labels: list[str]  # spread evenly beneath
    peak: int


def histogram(periods: list[Period], search: Search, links: Links, extra: Pairs) -> Histogram:
    peak = max(period.articles for period in periods)
    slots = max(len(periods), FEWEST_SLOTS)
    query = query_string(search.between(None, None).arguments() + extra)
    stem = f"{links.root}/?{query}{'&' if query else ''}"
    bars = [
        Bar(
            x=round((place + 0.5) * slots / len(periods) - 0.5, 2),
            y=round(HEIGHT - max(LOWEST_BAR, HEIGHT * period.articles / peak), 1),
            title=f"{period.label}: {period.articles:,}",
            url=f"{stem}from={period.start}&to={period.end}",
            stray=period.stray,
        )
        for place, period in enumerate(periods)
        if period.articles
    ]
    last = len(periods) - 1
    marked = sorted({0, last // 2, last} if last > 6 or last % 2 == 0 else {0, last})
    return Histogram(slots, bars, [periods[place].label for place in marked], peak)


def shade(figure: float, peak: float) -> int:
    """From 0, for none, to SHADES. The root keeps small counts apart beside one large one."""
    return math.ceil(SHADES * math.sqrt(figure / peak)) if figure else 0
