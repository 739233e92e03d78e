import json
import threading
import time
from datetime import UTC, datetime

import pytest
from werkzeug import Response

from es_mappings import published
from indexer.corpus.sources import Sources
from indexer.reading import read
from indexer.watching import watcher
from indexer.watching.embargoes import holding
from tests import sample_news
from tests.indexer.reading.test_leaks import POSTS


def feed(*titles, link=""):
    entries = (
        f"<item><title>{title}</title><guid>urn:{title}</guid><link>{link}</link>"
        f"<description>News of the {title}.</description></item>"
        for title in titles
    )
    return f'<rss version="2.0"><channel>{"".join(entries)}</channel></rss>'


@pytest.fixture
def do(run, corpus):
    return lambda *arguments, **options: run(*arguments, "--corpus", corpus.name, **options).stdout


@pytest.fixture
def titles(do):
    return lambda: sorted(json.loads(line)["title"] for line in do("export").splitlines())


@pytest.fixture
def listed(do):
    return lambda: json.loads(do("sources", "list", "--json"))


def test_a_feed_from_first_poll_to_backup(do, titles, listed, site, run, new_corpus, tmp_path):
    site.pages = {"/feed": feed("ferry", "bridge"), "/bad": "<rss><<<"}
    for path in "/bad", "/feed?key=secret":
        do("sources", "add", site.url + path)
    do("watch", "--once")
    assert titles() == ["bridge", "ferry"]
    bad, good = listed()
    assert bad["failures"] == 1 and bad["last_error"] and not bad["last_success"]
    assert good["last_success"] and not good["last_error"]
    assert "secret" not in do("sources", "list") + str(listed())

    do("sources", "remove", bad["id"])
    assert do("watch", "--once") == ""
    assert site.requests[-1].if_none_match

    site.pages["/feed"] = feed("choir", "ferry")
    said = do("watch", "--once")
    assert "Read 1 row: 1 indexed" in said and "stale" in said
    assert titles() == ["bridge", "choir", "ferry"]

    do("backup", tmp_path / "copy")
    copy = new_corpus().name
    run("restore", tmp_path / "copy", "--corpus", copy)
    [restored] = json.loads(run("sources", "list", "--json", "--corpus", copy).stdout)
    assert (restored["id"], restored["last_success"]) == (good["id"], None)


def test_a_feed_is_read_again_after_a_readmission_or_a_replacement(do, titles, site, tmp_path):
    site.pages["/feed"] = feed("ferry", "bridge")
    do("sources", "add", site.url + "/feed")
    do("watch", "--once")
    do("remove", "urn:ferry")
    do("readmit", "urn:ferry")
    do("watch", "--once")
    assert titles() == ["bridge", "ferry"]
    (tmp_path / "other.xml").write_text(feed("choir"))
    do("index", "--replace", tmp_path / "other.xml")
    do("watch", "--once")
    assert titles() == ["bridge", "choir", "ferry"]


def test_back_off_and_retry_after(do, client, corpus, site):
    site.pages["/"] = lambda: Response("", 500)
    do("sources", "add", site.url, "--every", 100)
    for pause in 200, 400:
        do("watch", "--once")
        [source] = Sources(client, corpus).all()
        assert source.next_poll == pytest.approx(time.time() + pause, abs=50)
    site.pages["/"] = lambda: Response("", 429, {"Retry-After": "3600"})
    do("watch", "--once")
    do("watch", "--once")
    assert len(site.requests) == 3


def test_a_stalled_feed_holds_up_no_other(do, context, corpus, site, listed):
    answer = threading.Event()
    site.pages = {"/slow": lambda: answer.wait() and Response(feed()), "/quick": feed()}
    for path in site.pages:
        do("sources", "add", site.url + path)
    loop = watcher.Watcher(context.writer(corpus), pytest.fail, print, repr)
    for _ in range(500):
        loop.step()
        if listed()[1]["last_success"]:
            break
    loop.step()
    assert [bool(each["last_success"]) for each in listed()] == [False, True]
    assert site.paths.count("/quick") == 1
    answer.set()


def test_a_page_is_fetched_once(do, site):
    text = "The ferry strike ended on Monday, after the union and the port agreed on pay. " * 8
    site.pages["/a"] = f"<html><body><article><p>{text}</p></article></body></html>"
    site.pages["/feed"] = feed("ferry", link=f"{site.url}/a")
    do("sources", "add", f"{site.url}/feed", "--fetch-pages")
    do("watch", "--once")
    site.pages["/feed"] += "\n"
    do("watch", "--once")
    assert json.loads(do("export"))["text"] == text.strip()
    assert site.paths.count("/a") == 1


def test_a_drop_folder_and_its_embargoes(do, titles, listed, client, corpus, tmp_path):
    folder, due = tmp_path / "drop", time.time() + 3600
    folder.mkdir()
    row = {"embargo": datetime.fromtimestamp(due, UTC).isoformat(), "text": "Not yet."}
    rows = [{**row, "title": each, "url": f"https://a.example/{each}"} for each in "ABC"]
    rows[2]["status"] = "draft"
    sample_news.write(folder / "held.jsonl", rows)
    sample_news.write(folder / "news.jsonl", sample_news.articles(12))
    sample_news.write(folder / "late.jsonl.part", [{"title": "Half written"}])
    (folder / "link.jsonl").symlink_to(sample_news.write(tmp_path / "x", [{"title": "Private"}]))
    (folder / "bad.pdf").write_bytes(b"%PDF-")
    do("sources", "add", folder)
    do("watch", "--once")
    assert len(titles()) == 12 and "bad.pdf" in listed()[0]["last_error"]
    assert do("watch", "--once") == ""

    (folder / "held.jsonl").unlink()
    sample_news.write(folder / "kill.jsonl", [{**rows[1], "status": "withdrawn"}])
    do("watch", "--once")
    [held] = Sources(client, corpus).held()
    assert len(titles()) == 12

    held.due = time.time()
    Sources(client, corpus).hold(held)
    do("watch", "--once")
    assert set(titles()) & {"A", "B", "C"} == {"A"}
    assert Sources(client, corpus).held() == []
    assert not published.current(client, corpus).needs_reindex


def test_an_unrelated_row_of_the_same_number_ends_no_embargo(do, client, corpus, tmp_path):
    (folder := tmp_path / "drop").mkdir()
    do("sources", "add", folder)
    sources, later = Sources(client, corpus), {"embargo": "2999-01-01"}

    def held_after(title, **flags):
        row = {"id": 1, "title": title, "text": f"{title} it is."} | flags
        entries = read([str(sample_news.write(folder / "today.jsonl", [row]))])
        list(holding(entries, "source", sources))
        return sorted(held.article.title for held in sources.held())

    assert held_after("Budget", **later) == held_after("Owls") == ["Budget"]
    assert held_after("Honours", **later) == held_after("Honours", **later) == ["Budget", "Honours"]
    assert held_after("Honours", status="killed") == ["Budget"]


def test_a_substack_export_may_arrive_piece_by_piece(do, titles, tmp_path):
    (tmp_path / "posts").mkdir()
    sample_news.write(tmp_path / "news.jsonl", sample_news.articles(2))
    do("sources", "add", tmp_path)
    for name, content, published_by_now in (
        ("posts/8.notes.html", "<p>The body of a draft.</p>", 2),
        ("posts.csv", POSTS, 2),
        ("posts/7.lock.html", "<p>The lock is mended.</p>", 3),
    ):
        (tmp_path / name).write_text(content)
        do("watch", "--once")
        assert len(titles()) == published_by_now
    assert "Lock mended" in titles()


@pytest.mark.parametrize(
    "arguments",
    [["nowhere"], ["ftp://a.example/"], ["http://a.example:x/"], [".", "--every", 0]],
)
def test_a_source_that_cannot_work_is_refused(do, listed, arguments):
    do("sources", "add", *arguments, ok=False)
    assert listed() == []
