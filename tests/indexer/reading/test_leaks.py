"""What must not be published: Substack's private posts, and a server's notices."""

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
