"""What must not be published: drafts, releases under embargo, and a server's notices."""

import json
import shutil
import socket
import threading
import time

import pytest

from indexer.reading import ReadError, ReadOptions, limits, read
from indexer.reading.entries import Accepted
from tests.indexer.reading.test_sources import site  # noqa: F401

POSTS = """post_id,post_date,is_published,type,audience,title,subtitle
7.lock,2024-05-01T08:00:00.000Z,true,newsletter,everyone,Lock mended,Boats pass
8.notes,,false,newsletter,everyone,Notes,
9.extra,2024-05-02T08:00:00.000Z,true,newsletter,only_paid,Extra,
"""
PROSE = "<p>The lock keeper opened the gates at dawn, and the first barge went through.</p>"
FORM = "<form><p>Please enter your details to go on.</p><input type='PASSWORD'></form>"


TEXT = "The lock keeper opened the gates at dawn, and the first barge went through."
HELD = [
    "EMBARGOED UNTIL 00:01 GMT, 5 March 2999",
    "Under embargo until Tuesday",
    "CONFIDENTIAL - embargoed until 04/03/2999",
    "This release is under embargo until March 5, 2999",
    "Embargoed 00:01 5 March 2999",
    "Embargo date: 5th March 2999",
    "Hold for release until noon",
    "Not for publication or broadcast before 5 March 2999",
    "DRAFT - NOT FOR PUBLICATION",
    "EMBARGO",
]
FREE = [
    "Embargo: 9am CET 5 March 2024",
    "Embargoed until 04/03/2019",
    "Embargo: none",
    "Embargo: for immediate release",
    "Embargo on grain is lifted",
    "Embargo: what it means for Cuba",
    "Cuba: embargo turns 60",
    "Cuba: embargo",
]
LAYOUTS = {
    "a.txt": "{}\n\nLock mended\n\n{}",
    "a.md": "**{}**\n\n# Lock mended\n\n{}",
    "a.html": "<html><body><article><p>{}</p><h1>Lock mended</h1><p>{}</p></article>",
    "a.rtf": "{{\\rtf1 {}\\par Lock mended\\par {}\\par}}",
    "a.eml": "From: a@example.org\nSubject: Lock mended\n\n{}\n\n{}",
}


def public(entries):
    return [entry.article.title for entry in entries if isinstance(entry, Accepted)]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_release_under_embargo_is_held_back_in_every_format(entries, name):
    published = [n for n in HELD + FREE if public(entries(name, LAYOUTS[name].format(n, TEXT)))]
    assert published == FREE


def test_an_embargo_with_no_zone_lasts_until_its_time_has_come_everywhere(entries):
    ends = ["2999-03-05 09:00+01:00", "2999-03-05 09:00", "2999-03-05", "5 March 2999 18:00 IST"]
    rows = [{"title": end, "text": TEXT, "embargo": end} for end in ends]
    due = [f"{entry.due:%d %H}" for entry in entries("a.json", json.dumps(rows))]
    assert due == ["05 08", "05 21", "05 12", "06 12"]


def test_a_row_is_withheld_however_its_system_says_so(entries):
    withheld = [
        *({"status": word} for word in ("Pending Review", "in_review", "Retracted", False, 0)),
        *({name: "draft"} for name in ("state", "moderation_state")),
        *({"is_published": word} for word in "fN"),
        {"draft": "t"},
        {"deleted": True},
        {"deleted_at": "2020-01-01 10:00:00"},
        {"access": "paid"},
        {"_id": "drafts.7"},
        {"revision": {"published": False}},
        {"draft": False, "meta": {"is_draft": True}},
        *({"status": word} for word in ("archived", "Expired", "Draft (legal)", "STATUS_OFFLINE")),
        *({name: True} for name in ("paywall", "isPremium", "subscriber_only", "archived")),
        {"paywall": "hard"},
        {"content_tier": "locked"},
        {"isAccessibleForFree": False},
        {"paywall": False, "meta": {"premium": 1}},
        {"publishedAt": None},
        {"attributes": {"publishedAt": None, "createdAt": "2024-05-01"}},
        {"publishedAt": None, "updatedAt": "2024-05-01", "url": "https://example.org/a"},
        {"published_at": "", "created_at": "2024-05-01"},
    ]
    shown = [
        {"status": "Published", "state": "Ohio", "audience": 0, "embargo": "N"},
        {"status": 1, "deleted": False, "deleted_at": "0000-00-00 00:00:00"},
        {"status": "not archived", "paywall": "free", "premium": False, "archived": None},
        {"publishedAt": "2024-05-02", "createdAt": "2024-05-01"},
        {"publishedAt": None, "status": "published"},
        {"published_at": None},
        {"published_at": None, "created_at": "2024-05-01", "url": "https://example.org/b"},
    ]
    rows = [{"title": str(flags), "text": TEXT} | flags for flags in withheld + shown]
    assert public(entries("a.json", json.dumps(rows))) == list(map(str, shown))


def test_every_list_of_articles_is_read_but_not_those_of_drafts(entries):
    lists = ("articles", "features", "drafts", "revisions")
    export = {name: [{"title": name, "body": TEXT}] for name in lists}
    export["trash"] = {"items": [{"title": "binned", "body": TEXT}]}
    assert public(entries("a.json", json.dumps(export))) == ["articles", "features"]


def test_a_story_made_of_blocks_is_one_article(articles):
    blocks = [{"type": "text", "content": text} for text in (TEXT, "It had shut in May.")]
    story = {
        "headlines": {"basic": "Lock"},
        "display_date": "2024-05-01",
        "content_elements": blocks,
    }
    [article] = articles("a.json", json.dumps({"content_elements": [story]}))
    assert (article.title, article.date) == ("Lock", "2024-05-01")
    assert article.text == f"{TEXT}\n\nIt had shut in May."


def test_a_blog_export_publishes_only_its_live_posts(entries):
    kind = '<category term="http://schemas.google.com/blogger/2008/kind#{}"/>'
    typed = "<blogger:type>{}</blogger:type><blogger:status>{}</blogger:status>"
    marks = [kind.format("post"), typed.format("POST", "LIVE"), kind.format("settings")]
    marks += [typed.format("POST", "DRAFT"), typed.format("COMMENT", "LIVE")]
    posts = (f"<entry>{mark}<title>{n}</title></entry>" for n, mark in enumerate(marks))
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:blogger="urn:blogger"'
    assert public(entries("feed.atom", f"<feed {spaces}>{''.join(posts)}</feed>")) == ["0", "1"]
    for name in ("posts/draft_Lock-1a2b.html", "_drafts/lock.html"):
        assert public(entries(name, f"<html><body><h1>Lock</h1>{PROSE}")) == []


@pytest.mark.parametrize("form", ["folder", "zip", "gztar", "list"])
def test_a_substack_export_publishes_only_its_public_posts(save, tmp_path, form):
    source = save("export/posts.csv", POSTS)
    for post in ("7.lock", "8.notes", "9.extra", "10.orphan"):
        body = save(f"export/posts/{post}.html", f"<p>The body of {post}.</p>")
    if form == "folder":
        source = str(tmp_path / "export")
    elif form != "list":
        source = shutil.make_archive(tmp_path / "bundle", form, tmp_path / "export")
    public, *others = read([source])
    article = public.article
    assert (article.title, article.date[:10]) == ("Lock mended", "2024-05-01")
    assert article.text == "The body of 7.lock."
    assert len(others) == 2 and not any(isinstance(entry, Accepted) for entry in others)
    for part in (body, str(tmp_path / "export/posts")):
        with pytest.raises(ReadError, match="Name the whole export"):
            list(read([part]))


def test_a_substack_post_without_its_list_is_not_published(save, tmp_path):
    save("export/posts/8.notes.html", "<p>The body of a draft.</p>")
    save("export/posts/2024.review.html", f"<html><title>Review</title><body>{PROSE * 9}")
    stray, page = sorted(read([str(tmp_path / "export")]), key=lambda e: isinstance(e, Accepted))
    assert page.article.title == "Review" and "Substack export" in stray.cause


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("latest", f"<html><title>Sign in</title><body><h1>Sign in</h1>{FORM}{PROSE * 9}"),
        ("latest", "<html><body><article><h1>Back soon</h1><p>We are moving house.</p></article>"),
        ("latest", "Service unavailable\n\nPlease try again later."),
        ("feed.xml", f"<html><body><h1>Welcome</h1>{PROSE * 9}"),
    ],
)
def test_a_notice_in_place_of_a_feed_is_refused(save, site, name, content):  # noqa: F811
    save(name, content)
    with pytest.raises(ReadError, match="log-in or maintenance"):
        list(read([f"http://{site}/{name}"]))


def test_an_article_is_still_fetched(save, site):  # noqa: F811
    claim = '<meta property="og:type" content="article">'
    save("brief", f"<html><head>{claim}</head><body><h1>Lock</h1>{PROSE}{FORM}")
    save(
        "long",
        f"<html><body><h1>Lock</h1>{''.join(PROSE.replace('.', f' {n}.') for n in range(9))}",
    )
    save("bare", f"<html><body><h1>Lock</h1>{PROSE}")
    entries = [*read([f"http://{site}/brief", f"http://{site}/long"])]
    entries += read([f"http://{site}/bare"], ReadOptions(format="html"))
    assert [entry.article.title for entry in entries] == ["Lock"] * 3


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_trickling_download_is_given_up(monkeypatch, start):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.3)
    finished = threading.Event()

    def trickle(server):
        with server.accept()[0] as connection:
            connection.sendall(start)
            while not finished.is_set() and connection.send(b"x"):
                time.sleep(0.05)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=trickle, args=[server], daemon=True).start()
        with pytest.raises(ReadError, match="the server sent under"):
            try:
                list(read([f"http://127.0.0.1:{server.getsockname()[1]}/feed"]))
            finally:
                finished.set()
