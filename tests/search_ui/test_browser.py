"""The main journeys, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.search_ui.browsing import overflows, serious_violations

with_and_without_scripts = pytest.mark.parametrize("javascript", [True, False], ids=["js", "plain"])


@pytest.fixture(scope="module")
def address(serve, sample_app):
    return serve(sample_app)


def node(page, node_id, part):
    return page.locator(f'[id="f-{node_id}"] > .node > .{part}')


def expect_total(page, total):
    expect(page.locator("h1")).to_have_text(re.compile(rf"^{total} articles?\b"))


def pick(page, node_id):
    """Clicks a heading, which must give the count that it showed."""
    count = node(page, node_id, "pick").locator(".count").inner_text()
    node(page, node_id, "pick").click()
    expect(node(page, node_id, "pick")).to_have_attribute("aria-current", "true")
    expect_total(page, count)
    return count


def tab_to(page, target):
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("The keyboard cannot reach it")


@with_and_without_scripts
def test_browse_search_exclude_and_go_back(open_page, address, reader, javascript):
    page = open_page(address, javascript=javascript)
    node(page, "places:europe", "toggle").click()
    in_germany = pick(page, "places:germany")
    page.locator("#q").fill("harbour")
    page.get_by_role("button", name="Search", exact=True).click()
    search = {"q": "harbour", "facet": "places:germany"}
    expect_total(page, reader.search(**search)["total"])
    expect(page.locator("mark").first).to_have_text(re.compile("harbour", re.I))
    node(page, "topics:sport", "exclude").click()
    expect_total(page, reader.search(**search, exclude="topics:sport")["total"])
    expect(page.locator(".chip")).to_have_text([re.compile("Germany"), re.compile("Not Sport")])
    page.go_back()
    expect(page.locator(".chip")).to_have_count(1)
    page.go_back()
    expect_total(page, in_germany)
    expect(page.locator("#q")).to_have_value("")
    page.locator(".chip").click()
    expect_total(page, reader.search()["total"])


@with_and_without_scripts
def test_any_of_these_and_a_search_within_a_facet(open_page, address, reader, javascript):
    page = open_page(f"{address}/?facet=people:ada", javascript=javascript)
    page.get_by_role("link", name="Any of these").click()
    expect(page.locator(".rule b")).to_have_text("Any of these")
    page.get_by_role("link", name="Search within People").click()
    page.get_by_label("Find in People").fill("munoz")
    if not javascript:
        page.keyboard.press("Enter")
    expect(page.locator('[id="f-people"] .pick')).to_have_text([re.compile("Muñoz")])
    page.locator('[id="f-people"] .pick').click()
    either = reader.search(facet=["people:ada", "people:muñoz"], any="people")
    expect_total(page, either["total"])
    expect(page.locator(".joint")).to_have_text("or")


@with_and_without_scripts
def test_time_pivot_and_article(open_page, address, reader, javascript):
    page = open_page(f"{address}/?q=report", javascript=javascript)
    page.locator(".timeline svg a").first.click()
    expect(page.locator(".chip")).to_contain_text("1 Jan 2023 to 31 Jan 2023")
    page.get_by_text("Choose dates").click()
    page.get_by_label("To", exact=True).fill("2023-12-31")
    page.get_by_role("button", name="Apply").click()
    expect_total(page, reader.search(q="report", to="2023")["total"])
    page.get_by_role("link", name="Slice and dice").click()
    page.get_by_label("Columns").select_option(label="Topics")
    if not javascript:
        page.get_by_role("button", name="Show").click()
    expect(page.locator("#pivot-title")).to_have_text("Places by Topics")
    page.get_by_role("link", name="Europe").click()
    expect(page.locator("#pivot-title")).to_have_text("Places › Europe by Topics")
    cell = page.locator("tbody td a").first
    count = cell.inner_text()
    cell.click()
    expect_total(page, count)
    headline = page.locator(".story h3 a").first
    title = headline.inner_text()
    headline.click()
    expect(page.locator("h1")).to_have_text(title)
    page.go_back()
    expect_total(page, count)


def test_by_keyboard_alone(open_page, address, reader):
    page = open_page(address)
    page.keyboard.press("/")
    page.keyboard.type("report eur")
    expect(page.get_by_role("option")).to_have_text(["Europe Places"])
    assert serious_violations(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_total(page, reader.search(q="report", facet="places:europe")["total"])
    toggle = node(page, "places:germany", "toggle")
    tab_to(page, page.get_by_role("link", name="Skip to facets"))
    page.keyboard.press("Enter")
    tab_to(page, toggle)
    page.keyboard.press("Enter")
    expect(toggle).to_have_attribute("aria-expanded", "true")
    expect(toggle).to_be_focused()
    tab_to(page, node(page, "places:berlin", "pick"))
    page.keyboard.press("Enter")
    expect_total(page, reader.search(q="report", facet="places:berlin")["total"])
    expect(node(page, "places:berlin", "pick")).to_be_focused()


def test_themes_load_beside_the_results_and_a_drag_selects_dates(open_page, address):
    page = open_page(f"{address}/?q=harbour")
    theme = page.locator(".rail .pick", has_text="Dock Union")
    count = theme.locator(".count").inner_text()
    theme.click()
    expect_total(page, count)
    bars = page.locator(".timeline svg a")
    swept = sum(int(bars.nth(n).text_content().rpartition(" ")[2]) for n in range(3))
    bars.first.drag_to(bars.nth(2))
    expect_total(page, swept)


@with_and_without_scripts
def test_on_a_phone(open_page, address, javascript):
    page = open_page(f"{address}/?q=harbour", javascript=javascript, phone=True)
    expect(page.locator(".story").first).to_be_in_viewport()
    page.get_by_role("link", name="Refine by facet").click()
    expect(node(page, "places:asia", "pick")).to_be_in_viewport()
    pick(page, "places:asia")
    if javascript:
        page.get_by_role("link", name="Show the stories").click()
    expect(page.locator(".story").first).to_be_in_viewport()


@pytest.mark.parametrize(("phone", "dark"), [(False, False), (True, True)])
def test_every_page_is_accessible_and_fits(open_page, address, reader, phone, dark):
    article = reader.search(q="dawn")["hits"][0]["article"]
    page = open_page(address, phone=phone, dark=dark)
    for path in (
        "/",
        "/?q=harbour+OR+comet&facet=places:asia&any=places&exclude=people:ada&in=topics&from=2023",
        "/?q=glacier&facet=places:asia",
        "/themes?q=harbour",
        "/pivot",
        f"/article/{article}",
        "/help",
        "/?facet=gone",
    ):
        page.goto(address + path)
        if phone and "harbour+" in path:
            page.get_by_role("link", name="Refine by facet").click()
        assert serious_violations(page) == [], path
        assert not overflows(page), path
