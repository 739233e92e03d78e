"""Every request here goes to a server of the test's own, on loopback."""

import io
import socket
import subprocess
import time

import pytest
from werkzeug import Response
from werkzeug.http import http_date
from werkzeug.utils import redirect

from es_mappings.records import Article
from indexer.reading.entries import Accepted
from indexer.watching import addresses, fetching, new_source
from indexer.watching.addresses import PrivateAddress, is_public
from indexer.watching.fetching import FetchError, fetch
from indexer.watching.teasers import Pages

TEXT = "The ferry strike ended on Monday, after the union and the port agreed on pay. " * 4
PAGE = f"<html><body><article><h1>Strike ends</h1><p>{TEXT}</p></article></body></html>"


def body(url, hosts=(), most=10_000):
    target = io.BytesIO()
    fetch(url, target, most, hosts)
    return target.getvalue()


def test_which_addresses_are_public():
    private = (
        "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 "
        "255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1 "
        "2002:7f00:1:: 64:ff9b::a00:1"
    )
    assert [each for each in private.split() if is_public(each)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "x:y@127.0.0.1"])
def test_a_private_address_is_refused_however_it_is_written(site, host):
    with pytest.raises(PrivateAddress):
        body(f"http://{host}:{site.port}/")
    assert site.requests == []


def test_naming_a_feed_names_only_its_own_server(site, new_site):
    other = new_site()
    site.pages["/"], other.pages["/"] = lambda: redirect(other.url), "there"
    with pytest.raises(PrivateAddress):
        body(site.url, new_source(site.url, trusted=True).hosts)
    assert other.requests == []
    assert body(site.url, new_source(site.url, hosts=[other.host], trusted=True).hosts) == b"there"
    assert new_source(site.url, hosts=[other.host], trusted=False).hosts == []


def test_a_name_is_looked_up_once_and_its_address_checked(site, monkeypatch):
    real, asked = socket.getaddrinfo, []

    def resolve(host, *arguments, **options):
        asked.append(host)
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    site.pages["/"], url = "here", f"http://paper.test:{site.port}/"
    with pytest.raises(PrivateAddress):
        body(url)
    asked.clear()
    monkeypatch.setattr(addresses, "is_public", lambda address: True)
    assert body(url) == b"here"
    assert asked.count("paper.test") == 1
    assert [request.host for request in site.requests] == [f"paper.test:{site.port}"]


def test_a_certificate_is_checked_against_the_name(new_site, monkeypatch, tmp_path):
    files = str(tmp_path / "certificate"), str(tmp_path / "key")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -addext"
    names = "subjectAltName=DNS:paper.test"
    subprocess.run([*make.split(), names, "-out", files[0], "-keyout", files[1]], check=True)
    site, real = new_site(files), socket.getaddrinfo
    site.pages["/"] = "here"
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", files[0])
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: real("127.0.0.1", *a, **k))
    monkeypatch.setattr(addresses, "is_public", lambda address: True)
    assert body(f"https://paper.test:{site.port}/") == b"here"
    with pytest.raises(FetchError, match="SSLError"):
        body(f"https://other.test:{site.port}/")


def test_a_password_does_not_follow_a_redirect_to_another_server(site, new_site):
    other = new_site()
    site.pages["/"], other.pages["/"] = lambda: redirect(other.url), "there"
    body(f"http://ann:secret@{site.host}/", ["127.0.0.1"])
    assert site.requests[0].authorization.password == "secret"
    assert other.requests[0].authorization is None


def test_answers_that_never_end(site, monkeypatch):
    def drip():
        while True:
            time.sleep(0.01)
            yield b"x"

    monkeypatch.setattr(fetching, "DOWNLOAD_SECONDS", 0.2)
    site.pages = {"/slow": lambda: Response(drip()), "/large": "x" * 20_000}
    site.pages["/loop"] = lambda: Response(drip(), 302, {"Location": "/loop"})
    for path, cause in ("/slow", "takes over"), ("/large", "is over"), ("/loop", "redirects"):
        with pytest.raises(FetchError, match=cause):
            body(site.url + path, [site.host])


@pytest.mark.parametrize("written", [lambda: "600", lambda: http_date(time.time() + 600)])
def test_retry_after(site, written):
    site.pages["/"] = lambda: Response("", 429, {"Retry-After": written()})
    with pytest.raises(FetchError) as raised:
        body(site.url, [site.host])
    assert raised.value.retry_after == pytest.approx(time.time() + 600, abs=30)


def completed(site, path, pages=None):
    article = Article("key", "feed", None, "Strike ends", "A teaser.", url=site.url + path)
    entry = Accepted(article, "item 1", summary=True)
    settled = (pages or Pages()).complete(entry, [site.host], time.time() + 30)
    return article.text, settled


def test_robots_txt_is_obeyed_also_after_a_redirect(site):
    site.pages = {"/a": PAGE, "/paid/b": PAGE, "/c": lambda: redirect("/paid/b")}
    site.pages["/robots.txt"] = "User-agent: facetwire\nDisallow: /paid/*\n"
    pages = Pages()
    assert completed(site, "/a", pages) == (TEXT.strip(), True)
    assert completed(site, "/paid/b", pages) == completed(site, "/c", pages) == ("A teaser.", True)
    assert site.paths == ["/robots.txt", "/a", "/c"]


def test_a_missing_robots_txt_allows_and_a_failing_one_defers(site):
    site.pages["/a"] = PAGE
    assert completed(site, "/a") == (TEXT.strip(), True)
    site.pages["/robots.txt"] = lambda: Response("", 503)
    assert completed(site, "/a") == ("A teaser.", False)


def test_a_long_crawl_delay_defers_the_next_page(site):
    site.pages = {"/a": PAGE, "/b": PAGE, "/robots.txt": "User-agent: *\nCrawl-delay: 600\n"}
    pages = Pages()
    assert [completed(site, path, pages)[1] for path in ("/a", "/b")] == [True, False]


@pytest.mark.parametrize("form", ["", "<input type='password'>"])
def test_a_notice_does_not_replace_a_teaser(site, form):
    prose = "".join(f"<p>Step {n} of signing in is needed.</p>" for n in range(30 if form else 2))
    site.pages["/a"] = f"<html><body><h1>Sign in</h1>{form}<article>{prose}</article>"
    assert completed(site, "/a") == ("A teaser.", True)


def test_a_teasers_link_to_a_private_server_is_not_followed(site, new_site):
    other = new_site()
    site.pages["/a"] = lambda: redirect(f"{other.url}/a")
    assert completed(site, "/a") == ("A teaser.", True)
    assert other.requests == []
