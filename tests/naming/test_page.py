"""The page, in a real browser."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.search_ui.browsing import overflows, serious_violations

MONEY = "A newsletter on personal finance"


@pytest.fixture(scope="module")
def address(serve, app):
    return serve(app)


def ask(page, description):
    page.get_by_label("What are you naming").fill(description)
    page.get_by_role("button", name="Suggest names").click()
    expect(page.locator(".names .card").first).to_be_visible(timeout=30_000)


def listed(page):
    return page.locator(".names h2").all_inner_texts()


def test_likes_and_choices_are_kept_sent_and_exported(open_page, address, stories):
    page = open_page(f"{address}/names?corpus={stories.name}")
    ask(page, f'=1+1 "<b>{MONEY}')
    first = page.locator(".names h2").first.inner_text()
    page.get_by_role("button", name=f"Like {first}", exact=True).click()
    page.locator("#duel button").first.click()

    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.reload()
    assert [name["name"] for name in sent.value.post_data_json["like"]] == [first]
    assert len(sent.value.post_data_json["prefer"]) == 1
    expect(page.get_by_role("status")).to_contain_text("names, ranked to your taste.")
    expect(page.locator("#shortlist")).to_contain_text(first)
    assert not serious_violations(page)

    page.get_by_label("What are you naming").fill("Another brief, not yet sent")
    page.locator(".like[aria-pressed=false]").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    row, later = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert later["description"] == row["description"]
    assert (row["name"], row["description"]) == (first, f"'=1+1 \"<b>{MONEY}")


@pytest.mark.parametrize("javascript", [True, False])
def test_more_like_this_on_a_phone(open_page, address, javascript):
    page = open_page(f"{address}/names", javascript=javascript, phone=True)
    ask(page, MONEY)
    first = page.locator(".names h2").first.inner_text()
    page.get_by_role("button", name="More like this").first.click()
    expect(page.locator("#results .lede")).to_have_text(f"More like {first}")
    assert first not in page.locator(".names h2").all_inner_texts()
    assert not overflows(page)


@pytest.mark.parametrize("javascript", [True, False])
def test_a_long_brief_is_answered(open_page, address, javascript):
    page = open_page(f"{address}/names", javascript=javascript)
    brief = f"{MONEY}. " * 240
    ask(page, brief)
    assert len(page.url) < 100
    if javascript:
        page.reload()
        expect(page.locator(".names .card").first).to_be_visible()
    expect(page.get_by_label("What are you naming")).to_have_value(brief)


def test_the_list_follows_an_answer_and_a_reset_keeps_the_shortlist(open_page, address):
    page = open_page(f"{address}/names")
    ask(page, MONEY)
    before = listed(page)
    page.get_by_role("button", name=f"Like {before[-1]}", exact=True).click()
    page.locator("#duel button").last.dblclick(delay=300)
    expect(page.get_by_role("status")).to_contain_text("ranked to your taste")
    expect(page.locator("#taste")).to_contain_text("1 like and 1 choice ")
    assert listed(page) != before

    page.get_by_role("button", name="Reset my taste").click()
    expect(page.locator(".names h2")).to_have_text(before)
    expect(page.locator("#shortlist")).to_contain_text(before[-1])


def test_a_released_shortlist_opens_within_reach_on_a_phone(open_page, address):
    page = open_page(f"{address}/names", phone=True)
    stored = {"format": 1, "likes": [{"name": "Tide Talk", "style": "compound"}], "choices": []}
    page.evaluate("kept => localStorage.setItem('facetwire.naming', JSON.stringify(kept))", stored)
    page.reload()
    ask(page, MONEY)
    drawer = page.get_by_text("Shortlist (1)")
    expect(drawer).to_be_in_viewport()
    drawer.click()
    expect(page.locator("#shortlist").get_by_text("Tide Talk")).to_be_in_viewport()


@pytest.mark.parametrize("javascript", [True, False])
def test_changing_tools_keeps_the_brief(open_page, address, javascript):
    page = open_page(f"{address}/names", javascript=javascript)
    ask(page, MONEY)
    before = listed(page)
    page.get_by_role("link", name="Blend words").click()
    page.get_by_role("link", name="Score my own").click()
    page.get_by_role("link", name="Describe").click()
    expect(page.get_by_label("What are you naming")).to_have_value(MONEY)
    expect(page.locator(".names h2")).to_have_text(before)


def test_a_problem_is_shown_in_place(open_page, address):
    page = open_page(f"{address}/names")
    page.get_by_label("What are you naming").fill("of the")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("only stop words")


def test_blending_and_scoring(open_page, address, stories):
    page = open_page(f"{address}/names?tool=blend&first=smoke&second=fog&corpus={stories.name}")
    expect(page.locator(".names")).to_contain_text("smog")
    page.get_by_role("link", name="Score my own").click()
    page.get_by_label("Your names").fill("<i>Quill</i>, Newbeam")
    page.get_by_role("button", name="Score").click()
    expect(page.get_by_role("heading", name="<i>Quill</i>")).to_be_visible()
    page.get_by_role("link", name="Used in 1 article").click()
    expect(page.locator("main")).to_contain_text("Story 13")


def test_a_series_is_named_from_a_search(open_page, address, stories):
    page = open_page(f"{address}/?q=trout&corpus={stories.name}")
    page.get_by_role("link", name="Name a series").click()
    expect(page.get_by_label("What are you naming")).to_have_value(
        re.compile(r"A series about trout\nHeadlines: Story \d+; ")
    )
    expect(page.locator(".names")).to_contain_text("Tight Lines")
