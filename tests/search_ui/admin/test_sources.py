from dataclasses import replace

from indexer.corpus.sources import Sources
from tests.search_ui.browsing import serious_violations


def test_adding_seeing_and_removing_a_feed(make_app, password, serve, open_page, client, places):
    page = open_page(f"{serve(make_app())}/admin/corpora/{places.name}/sources")
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")
    page.get_by_label("Address").fill("https://ann:secret@paper.example/feed?key=secret")
    page.get_by_role("button", name="Add the feed").click()
    page.get_by_text("Not yet polled").wait_for()

    sources = Sources(client, places)
    [source] = sources.all()
    assert source.hosts == []
    failed = replace(source, failures=1, last_error="it answered <b>503")
    sources.add(replace(failed, last_error_at="2024-03-05T09:00:00+00:00"))
    page.reload()
    assert "it answered <b>503" in page.inner_text("table") and "secret" not in page.content()
    assert serious_violations(page) == []

    page.get_by_role("button", name="Remove").click()
    page.get_by_text("has no feeds").wait_for()


def test_a_request_cannot_name_a_folder(admin, submit, places, client, tmp_path):
    address = f"/admin/corpora/{places.name}/sources"
    assert submit(admin, address, address, url=str(tmp_path)).status_code == 400
    assert Sources(client, places).all() == []
