from datetime import date

import pytest

from search_ui.searching.state import Search
from search_ui.searching.timeline import by_unit, periods


def spread(*days, interval="day", search=Search(), most=60):  # noqa: B008
    counts = [(date.fromisoformat(day).toordinal(), articles) for day, articles in days]
    return periods(counts, interval, search, most)


@pytest.mark.parametrize(
    ("last", "labels"),
    [
        ("2024-01-03", ["1 Jan 2024", "2 Jan 2024", "3 Jan 2024"]),
        ("2024-06-01", ["Week of 1 Jan 2024", "Week of 8 Jan 2024", "Week of 15 Jan 2024"]),
        ("2026-01-01", ["Jan 2024", "Feb 2024", "Mar 2024"]),
        ("2040-01-01", ["2024", "2025", "2026"]),
    ],
)
def test_the_period_suits_the_span(last, labels):
    assert [period.label for period in spread(("2024-01-01", 1), (last, 1))][:3] == labels


def test_a_stray_date_does_not_squash_the_rest():
    found = spread(("1970-01-01", 1), ("2024-01-01", 60), ("2024-01-02", 60))
    assert [(period.label, period.articles) for period in found] == [
        ("Before 1 Jan 2024", 1),
        ("1 Jan 2024", 60),
        ("2 Jan 2024", 60),
    ]
    assert (found[0].start, found[0].end) == (date(1970, 1, 1), date(2023, 12, 31))


def test_periods_keep_within_the_chosen_dates():
    search = Search(start=date(2020, 1, 15), end=date(2021, 6, 10))
    found = spread(("2020-01-01", 1), ("2021-06-01", 1), interval="month", search=search)
    assert (found[0].start, found[-1].end) == (search.start, search.end)


def test_the_ends_of_the_calendar():
    found = spread(("0001-01-01", 1), ("9999-12-31", 1), most=12)
    assert (found[0].start, found[-1].end) == (date.min, date.max)


def test_a_chosen_interval_gathers_strays_and_what_is_past_the_limit():
    def labels(days, most):
        counts = [(date.fromisoformat(day).toordinal(), articles) for day, articles in days]
        return [(p.label, p.articles) for p in by_unit(counts, "month", Search(), most)]

    recent = [("2024-01-01", 60), ("2024-02-01", 50)]
    assert labels([("1970-01-01", 1), *recent], 1500) == [
        ("Before 1 Jan 2024", 1),
        ("Jan 2024", 60),
        ("Feb 2024", 50),
    ]
    assert labels(recent, 1) == [("Before 1 Feb 2024", 60), ("Feb 2024", 50)]
    assert len(labels([("2023-01-01", 1), *recent], 1500)) == 14
