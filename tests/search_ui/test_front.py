"""Folding by event, and what the front page leads with."""

import pytest

from tests.search_ui import sample
from tests.search_ui.reader import Reader, site_app


@pytest.fixture(scope="module")
def site(client, publish):
    def report(key, event, day, under):
        article, filing = sample.filed(key, f"{event} {key}", f"News of {key}.", [under], date=day)
        return article, filing._replace(event=event)

    filed = [
        report(f"o{n}", f"old{n}", f"2024-02-{n % 20 + 1:02}", "people:ada") for n in range(60)
    ]
    filed += [report(f"q{n}", "quake", "2024-03-01", "places:japan") for n in range(7)]
    filed += [report(f"v{n}", "vote", "2024-02-29", "people:ada") for n in range(3)]
    filed += [report(f"f{n}", "flood", "2024-02-10", "places:india") for n in range(9)]
    filed += [report("stray", "misdated", "2025-03-01", "places:india")]
    return Reader(site_app(client, publish(sample.nodes(), filed)))


def test_the_front_page_leads_with_the_latest_days(site):
    page = site.page()
    assert [one.text.split()[0] for one in page.select(".big h3")] == ["quake", "vote"]
    assert [one.text for one in page.select(".big .byline")] == ["7 reports", "3 reports"]
    assert [one.text for one in page.select(".rising a")] == ["Japan 7"]


def test_results_fold_by_event_except_within_one(site):
    page = site.page(q="quake")
    assert [one.text for one in page.select(".story summary")] == ["and 6 more reports"]
    assert len(site.page(facet="@event=quake").select(".story")) == 7
