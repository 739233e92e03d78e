import re

import pytest
from playwright.sync_api import expect

from tests.search_ui.browsing import overflows, serious_violations

JOB_MS = 180_000


def log_in(page, password):
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def wait_until_done(page):
    expect(page.locator(".job .badge")).not_to_have_text("Running", timeout=JOB_MS)
    expect(page.locator(".job")).to_contain_text("The corpus has")


def test_log_in_upload_reindex_and_an_edit_that_survives(
    make_app, serve, open_page, password, corpus, news_file, tmp_path
):
    upload = tmp_path / "spring.jsonl"
    upload.write_bytes(news_file.read_bytes() + b'{"title": ""}\n')
    site = serve(make_app())
    page = open_page(f"{site}/admin")
    log_in(page, "not it")
    expect(page.get_by_role("alert")).to_have_text("That password is not right.")
    log_in(page, password)

    page.get_by_role("link", name="Upload articles").click()
    page.get_by_label("File", exact=True).set_input_files(upload)
    page.get_by_label("Corpus", exact=True).fill(corpus.name)
    press(page, "Upload")
    expect(page.get_by_role("progressbar")).to_be_visible()
    wait_until_done(page)
    page.get_by_role("link", name="See rejected rows").click()
    expect(page.get_by_role("row", name="spring.jsonl, line")).to_contain_text("neither a title")

    page.get_by_role("link", name="Facet tree").click()
    page.get_by_role("searchbox").fill("Europe")
    press(page, "Find")
    page.get_by_role("link", name=re.compile(r"^Europe\b")).first.click()
    page.get_by_label("Label").fill("The Old World")
    press(page, "Rename")
    expect(page.get_by_role("status")).to_contain_text("The Old World")

    page.get_by_role("link", name="Overview").click()
    press(page, "Reindex")
    wait_until_done(page)
    page.get_by_role("link", name="View the site").click()
    expect(page.get_by_role("link", name="The Old World").first).to_be_visible()

    page.goto(f"{site}/admin/corpora/{corpus.name}")
    press(page, "Reindex")
    press(page, "Cancel")
    expect(page.locator(".job .badge")).to_have_text("Cancelled", timeout=JOB_MS)
    press(page, "Log out")
    page.goto(f"{site}/admin")
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()


def test_editing_and_following_a_job_need_no_javascript(
    make_app, serve, open_page, password, publish_places, tmp_path
):
    corpus = publish_places()
    page = open_page(f"{serve(make_app())}/admin/corpora/{corpus.name}/tree", javascript=False)
    log_in(page, password)
    page.get_by_role("link", name="Places").click()
    page.get_by_role("link", name="Turkey").click()
    page.get_by_label("Move under").fill("Europe")
    press(page, "Move")
    expect(page.get_by_label("Chosen node")).to_contain_text("Places › Europe")
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(page.get_by_label("Chosen node")).not_to_contain_text("Places › Europe ›")

    (tmp_path / "a.csv").write_text("title,date\nA,01/02/2019\n")
    page.get_by_role("link", name="Upload articles").click()
    page.get_by_label("File", exact=True).set_input_files(tmp_path / "a.csv")
    press(page, "Upload")
    expect(page.get_by_role("alert")).to_contain_text("--day-first", timeout=JOB_MS)


@pytest.mark.parametrize("device", [{}, {"phone": True, "dark": True}], ids=["desktop", "phone"])
def test_every_page_is_accessible_and_fits(make_app, serve, open_page, password, places, device):
    site = serve(make_app())
    page = open_page(f"{site}/login", **device)
    assert not serious_violations(page)
    log_in(page, password)
    base = f"/corpora/{places.name}"
    for path in (
        "/",
        "/upload?options=1",
        base,
        f"{base}/tree?node=place:europe",
        f"{base}/terms",
        f"{base}/rows",
    ):
        assert page.goto(f"{site}/admin{path}").ok
        assert not serious_violations(page) and not overflows(page), path
