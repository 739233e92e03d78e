"""An admin corrects one article from its page, and makes a node by hand."""

import pytest
from playwright.sync_api import expect

from es_mappings.indices import article_id
from indexer.reading import read
from tests import sample_news
from tests.search_ui.admin.test_browser import JOB_MS, log_in, press
from tests.search_ui.browsing import overflows, serious_violations

KEY = "https://news.example/ferry"
TEXT = "The Zephyr ferry left the harbour at noon with {} passengers, its captain said on Monday."
ADDRESS = f"/article/{article_id(KEY)}"


@pytest.fixture
def corrected(context, news, corpus, tmp_path):
    """A copy of the sample, and a function that adds a version of one more article to it."""
    context.writer(news).backup(tmp_path / "backup")
    context.writer(corpus).restore(tmp_path / "backup")

    def add(passengers):
        row = {"title": "Ferry sails <again>", "text": TEXT.format(passengers), "url": KEY}
        context.writer(corpus).add(read([str(sample_news.write(tmp_path / "a.jsonl", [row]))]))

    add(300)
    add(30)
    return add


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_headings_versions_takedown_and_readmission(
    make_app, serve, open_page, password, corpus, corrected, phone
):
    app = make_app(corpus=corpus.name)
    site, reader = serve(app), app.test_client()
    page = open_page(f"{site}/login?next={ADDRESS}", phone=phone)
    page.set_default_timeout(JOB_MS)
    log_in(page, password)
    shown = reader.get(ADDRESS).text
    assert TEXT.format(30) in shown and TEXT.format(300) not in shown
    assert "Correct this" not in shown

    def headings():
        return [path[-1] for path in reader.get(f"/api/articles/{article_id(KEY)}").json["facets"]]

    def done(words):
        expect(page.get_by_role("status").filter(has_text=words)).to_be_visible(timeout=JOB_MS)

    page.get_by_label("Add a heading").fill("germany")
    press(page, "Add")
    done("heading is added")
    assert "Germany" in headings()
    page.get_by_label("Remove a heading").select_option(label="Germany (Places)")
    press(page, "Remove")
    done("heading is removed")
    assert "Germany" not in headings()
    page.get_by_role("button", name="Undo").first.click()
    done("undone")
    assert "Germany" in headings()

    page.get_by_text("Earlier version: Ferry sails <again>").click()
    assert not serious_violations(page) and not overflows(page)
    press(page, "Restore this version")
    done("now the published one")
    assert TEXT.format(300) in reader.get(ADDRESS).text

    page.get_by_text("Take it down").click()
    page.get_by_label("Delete its text").check()
    press(page, "Take down")
    done("taken down")
    assert not serious_violations(page) and not overflows(page)
    corrected(30)
    assert reader.get(ADDRESS).status_code == 404 and "Readmit" not in reader.get(ADDRESS).text
    page.goto(site + ADDRESS)
    press(page, "Readmit")
    done("readmitted")
    corrected(30)
    assert TEXT.format(30) in reader.get(ADDRESS).text

    page.goto(f"{site}/admin/corpora/{corpus.name}/tree?node=places:germany")
    page.get_by_label("Move under").fill(" ")
    press(page, "Move")
    expect(page.get_by_role("alert")).to_have_text("Name the node to move it under.")
    page.get_by_text("Make a node under it").click()
    page.get_by_label("Name", exact=True).fill("Ferries")
    page.get_by_label("Search that finds").fill("zephyr AND ferry")
    press(page, "Make")
    done("Ferries")
    assert "Ferries" in headings() and not serious_violations(page) and not overflows(page)
