"""A researcher's jobs in Chromium, at desktop and phone size."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.search_ui.browsing import overflows, serious_violations
from tests.search_ui.test_browser import expect_total

pytestmark = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


@pytest.fixture(scope="module")
def address(serve, sample_app):
    return serve(sample_app)


@pytest.fixture
def visit(open_page, address, phone):
    return lambda path: open_page(address + path, phone=phone)


def assert_sound(page):
    assert serious_violations(page) == []
    assert not overflows(page)


def expect_focus_in_view(page):
    expect(page.locator("main :focus")).to_be_in_viewport()


def open_facets(page, phone):
    if phone:
        page.get_by_role("link", name="Refine by facet").click()


def test_how_a_query_was_read_is_one_short_line(visit):
    note = visit("/?q=harbour+-dawn").locator(".reading")
    expect(note).to_have_text("Read as harbour AND NOT dawn.")
    assert note.bounding_box()["height"] < 30


def test_from_a_pick_to_its_page_and_on_to_the_articles(visit, reader):
    page = visit("/?facet=places:germany")
    page.get_by_role("link", name="About Germany").click()
    expect(page.locator("h1")).to_have_text("Germany")
    expect(page.locator(".other-names")).to_contain_text("Deutschland")
    days = [time.get_attribute("datetime") for time in page.locator(".events time").all()]
    assert len(days) == 8
    assert days == sorted(days)
    assert_sound(page)
    figure = page.locator(".appears-with .count").last
    count = figure.inner_text()
    figure.click()
    expect_total(page, count)
    page.go_back()
    expect(figure).to_be_focused()
    page.locator(".narrower").get_by_role("link", name="Berlin", exact=True).click()
    expect(page.locator(".total")).to_have_text(
        f"{reader.search(facet='places:berlin')['total']} articles"
    )


def test_countries_by_month_as_shares_and_as_a_file(visit, reader):
    page = visit("/pivot?facet=places:france&facet=places:germany&any=places&rows=topics")
    picks = {"facet": ["places:france", "places:germany"], "any": "places"}
    page.get_by_label("Rows").select_option(label="Countries")
    expect(page.locator("#pivot-title")).to_have_text("Countries by Time")
    expect_total(page, reader.search(**picks)["total"])
    page.get_by_label("Period").select_option(label="Month")
    expect(page).to_have_url(re.compile("interval=month"))
    page.get_by_label("From", exact=True).fill("2023-02-01")
    page.get_by_label("To", exact=True).fill("2023-04-30")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("thead th")).to_have_text(["Feb 2023", "Mar 2023", "Apr 2023", "All"])
    page.get_by_label("Figures").select_option(label="Shares")
    expect(page.locator("tbody td a").first).to_contain_text("%")
    assert_sound(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="This table as CSV").click()
    header, first, *_ = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert header == '"Countries","Feb 2023","Mar 2023","Apr 2023","All"'
    assert first.endswith('%"')
    page.get_by_role("link", name="Germany", exact=True).click()
    expect(page.locator("tfoot th")).to_have_text("All Germany")
    within = reader.search(facet="places:germany", **{"from": "2023-02", "to": "2023-04"})
    expect(page.locator("tfoot td").last).to_have_text(str(within["total"]))


def test_reversed_dates_by_keyboard_and_then_what_is_new(visit, reader):
    page = visit("/?q=report")
    page.get_by_text("Choose dates").click()
    page.get_by_label("From", exact=True).fill("2024-03-01")
    page.get_by_label("To", exact=True).fill("2023-10-01")
    page.keyboard.press("Enter")
    expect(page.locator(".chip")).to_contain_text("1 Oct 2023 to 1 Mar 2024")
    expect(page.get_by_label("To", exact=True)).to_be_focused()
    page.get_by_role("link", name="Themes").click()
    earlier = reader.search(q="report", to="2023-09")["total"]
    expect(page.locator(".themes-page .against")).to_contain_text(f"{earlier} earlier articles")
    assert_sound(page)


def test_focus_stays_in_view_after_a_low_pick_and_after_back(visit, phone):
    for start in ("/", "/?q=report"):
        page = visit(start)
        open_facets(page, phone and start != "/")
        low = page.locator('[id="f-@author"] .pick').last
        count = low.locator(".count").inner_text()
        low.press("Enter")
        expect_total(page, count)
        expect_focus_in_view(page)
        page.go_back()
        expect(page.locator(".chip")).to_have_count(0)
        expect(low).to_be_focused()
        expect_focus_in_view(page)


def test_back_returns_to_the_story_and_next_starts_at_the_stories(visit, phone):
    page = visit("/?q=report")
    open_facets(page, phone)
    story = page.locator(".story h3 a").nth(6)
    story.scroll_into_view_if_needed()
    title, top = story.inner_text(), story.bounding_box()["y"]
    story.click()
    expect(page.locator("h1")).to_have_text(title)
    page.go_back()
    expect(story).to_be_focused()
    assert story.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("Page 2")
    expect(page.locator(".story").first).to_be_in_viewport()
    expect_focus_in_view(page)
    page.go_back()
    expect(page.locator(".pager")).to_contain_text("Page 1")
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    expect_focus_in_view(page)


def test_the_help_page_keeps_the_corpus_and_pages_fit_a_narrow_window(
    visit, address, sample_corpus, phone
):
    page = visit(f"/?corpus={sample_corpus.name}")
    page.get_by_role("link", name="Search tips").click()
    expect(page.locator("h1")).to_have_text("Search tips")
    page.locator("#q").fill("glacier")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"q=glacier.*corpus={sample_corpus.name}"))
    page.set_viewport_size({"width": 280 if phone else 810, "height": 600})
    for path in ("/", "/?facet=places:asia", "/pivot", "/heading/places:asia", "/help"):
        page.goto(address + path)
        assert not overflows(page), path
