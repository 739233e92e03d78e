"""Forms that are sent twice, from a second tab, or after the session has ended."""

import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from es_mappings import published
from search_ui.admin.visitor import COOKIE, SESSION_SECONDS
from tests.search_ui.admin.test_access import travel
from tests.search_ui.admin.test_browser import JOB_MS, log_in, press
from tests.search_ui.admin.test_pages import wait_for
from tests.search_ui.browsing import overflows, serious_violations

JSON = {"Accept": "application/json"}
DEVICES = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


def token(visitor):
    return re.search(r'name="csrf" value="(\w+)"', visitor.get("/login").text)[1]


def test_a_form_sent_twice_acts_once(admin, make_app, corpus, publish_places):
    edited = publish_places()

    def twice(path, **fields):
        csrf = token(admin)

        def send(_):
            worker = make_app().test_client()
            worker.set_cookie(COOKIE, admin.get_cookie(COOKIE).value)
            file = (io.BytesIO(b"colour\nred\n"), "a.csv")
            return worker.post(path, data={"csrf": csrf, "file": file, **fields}).location

        with ThreadPoolExecutor(2) as pool:
            first, second = pool.map(send, range(2))
        assert first and first == second
        return first

    wait_for(admin, twice("/admin/upload", corpus=corpus.name))
    assert len(admin.get(f"/admin/corpora/{corpus.name}", headers=JSON).json["jobs"]) == 1
    base = f"/admin/corpora/{edited.name}"
    twice(f"{base}/edits", action="rename", node="place:europe", value="Europa")
    assert len(admin.get(f"{base}/tree", headers=JSON).json["edits"]) == 1
    twice(f"{base}/edits/1/undo")
    twice(f"{base}/drop", confirm=edited.name)


def test_a_refused_form_can_be_sent_again(admin, places):
    form = {"csrf": token(admin), "confirm": "another"}
    for _ in range(2):
        assert admin.post(f"/admin/corpora/{places.name}/drop", data=form).status_code == 400


def test_two_tabs_log_in_and_out(make_app, serve, open_page, password):
    site = serve(make_app())
    first = open_page(f"{site}/admin")
    second = first.context.new_page()
    second.goto(f"{site}/admin")
    for tab in (first, second):
        log_in(tab, password)
        expect(tab.get_by_role("heading", name="Corpora")).to_be_visible()
    press(second, "Log out")
    second.goto(f"{site}/admin")
    log_in(second, password)
    expect(second.get_by_role("heading", name="Corpora")).to_be_visible()
    press(first, "Log out")
    first.wait_for_url(f"{site}/")
    second.reload()
    expect(second.get_by_role("heading", name="Log in")).to_be_visible()


def test_an_upload_after_the_session_has_expired_is_reported(
    make_app, serve, open_page, password, corpus, news_file, monkeypatch
):
    page = open_page(f"{serve(make_app())}/admin/upload?corpus={corpus.name}")
    log_in(page, password)
    page.get_by_label("File", exact=True).set_input_files(news_file)
    travel(monkeypatch, SESSION_SECONDS["admin"])
    press(page, "Upload")
    expect(page.get_by_role("alert")).to_contain_text("Your session had ended, so nothing was done")
    log_in(page, password)
    expect(page.get_by_label("Corpus", exact=True)).to_have_value(corpus.name)


@DEVICES
def test_a_failed_upload_is_offered_again_and_its_corpus_can_be_deleted(
    make_app, serve, open_page, password, corpus, tmp_path, phone
):
    (tmp_path / "a.csv").write_text("title,date\nA,01/02/2019\n")
    site = serve(make_app())
    page = open_page(f"{site}/admin/upload?corpus={corpus.name}", phone=phone)
    log_in(page, password)
    page.get_by_label("File", exact=True).set_input_files(tmp_path / "a.csv")
    page.get_by_label("Replace the corpus").check()
    page.get_by_label("Yes, delete").check()
    page.get_by_label("Columns as filters").fill("desk")
    page.get_by_role("button", name="Upload").dblclick()
    expect(page.get_by_role("heading", name="Replace with a.csv")).to_be_visible(timeout=JOB_MS)
    page.get_by_role("link", name="Upload again").click(timeout=JOB_MS)
    expect(page.get_by_label("Replace the corpus")).to_be_checked()
    expect(page.get_by_label("Columns as filters")).to_have_value("desk")

    page.goto(f"{site}/admin/corpora/{corpus.name}")
    expect(page.get_by_role("link", name="a.csv")).to_have_count(1)
    result = page.get_by_role("cell", name="--day-first").bounding_box()
    assert result["x"] + result["width"] <= page.viewport_size["width"]
    page.get_by_text("Delete this corpus").click()
    assert not serious_violations(page) and not overflows(page)
    page.get_by_label("Type its name").fill(corpus.name)
    press(page, "Delete for good")
    expect(page.get_by_role("status")).to_have_text("The corpus is deleted.")
    expect(page.get_by_role("link", name=corpus.name)).to_have_count(0)


def test_each_job_leads_to_its_own_rows_and_a_late_cancel_is_reported(
    admin, submit, client, corpus, news_file
):
    def upload(name, content, **fields):
        file = (io.BytesIO(content + b'{"title": ""}\n'), name)
        form = {"csrf": token(admin), "corpus": corpus.name, "file": file, **fields}
        address = admin.post("/admin/upload", data=form).location
        assert wait_for(admin, address)["state"] == "done"
        return address

    story = b'{"title": "Ferry is late", "text": "It left at noon.", "desk": "Travel"}\n'
    first = upload("first.jsonl", story, facet_columns="desk")
    upload("second.jsonl", b'{"title": "Bridge opens"}\n', mode="add")
    assert published.current(client, corpus).columns == ("desk",)
    rows = admin.get(re.search(r'href="([^"]+)">See rejected', admin.get(first).text)[1]).text
    assert "first.jsonl, line 2" in rows and "second.jsonl, line" not in rows
    assert "Cancel came too late" in admin.get(submit(admin, f"{first}/cancel").location).text


def test_a_sites_only_corpus_is_its_default(make_app, places, monkeypatch):
    visitor = make_app(corpus="absent").test_client()
    assert f"/?corpus={places.name}" in visitor.get("/?corpus=absent").text
    monkeypatch.setattr(published, "corpora", lambda client: [places])
    visitor = make_app(corpus="absent").test_client()
    assert visitor.get("/api/search").json["total"] == 5
    assert visitor.get("/api/corpora").json["default"] == places.name
