"""Against a stand-in for dumps.wikimedia.org, whose export of this month is not yet complete."""

import bz2
import hashlib
import random
import time
from datetime import UTC, datetime, timedelta

import pytest

from indexer.knowledge import KnowledgeSettings, service
from indexer.knowledge.errors import ServiceError
from indexer.knowledge.wikipedia.download import download
from tests.indexer.knowledge.wikis import dump

MONTH = (datetime.now(UTC).date().replace(day=1) - timedelta(days=1)).replace(day=1)
FOLDER = f"/other/mediawiki_content_current/simplewiki/{MONTH}/xml/bzip2/"
NOISE = random.Random(0).randbytes(600_000).hex()
PARTS = {
    f"simplewiki-{MONTH}-p1p1.xml.bz2": bz2.compress(dump({"Oslo": f"[[Norway]] {NOISE}"})),
    f"simplewiki-{MONTH}-p2p2.xml.bz2": bz2.compress(dump({"Norway": "[[Oslo]]"})),
}
FIRST = next(iter(PARTS))
SUMS = "".join(f"{hashlib.sha256(part).hexdigest()}  {name}\n" for name, part in PARTS.items())


def serve(request, most=None):
    content = (PARTS | {"SHA256SUMS": SUMS.encode()}).get(request.path.removeprefix(FOLDER))
    if content is None:
        return request.reply(404)
    start = int(request.headers.get("Range", "bytes=0-")[6:-1])
    if start >= len(content):
        return request.reply(416)
    headers = {"Content-Length": len(content) - start}
    if start:
        headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
    request.reply(206 if start else 200, content[start:][:most], headers)


@pytest.fixture
def fetch(stand_in, tmp_path):
    """Downloads, with the first answers for the first part given by `mishaps`."""

    def run(*mishaps):
        pending = list(mishaps)
        stand_in.answer = lambda request: (
            pending.pop(0) if pending and request.path.endswith(FIRST) else serve
        )(request)
        settings = KnowledgeSettings(
            tmp_path, wikimedia_url=stand_in.url, contact="desk@example.org", web_timeout=1
        )
        return {path.name: path.read_bytes() for path in download("simplewiki", tmp_path, settings)}

    return run


def ranges(stand_in):
    return [each.headers["Range"] for each in stand_in.requests if each.path.endswith(FIRST)]


def test_the_command_imports_the_newest_complete_export(stand_in, knowledge, tmp_path):
    stand_in.answer = serve
    settings = {"wikimedia_url": stand_in.url, "cache": tmp_path / "cache"}
    assert "--contact" in knowledge("fetch", "simplewiki", ok=False, **settings).stderr
    assert stand_in.requests == []
    result = knowledge("fetch", "simplewiki", "--contact", "desk@example.org", **settings)
    assert "2 articles, 0 redirects, 2 links" in result.stdout
    assert all("(desk@example.org)" in each.headers["User-Agent"] for each in stand_in.requests)
    assert not list((tmp_path / "cache").rglob("*.bz2*"))


def test_a_download_survives_any_number_of_breaks_while_it_advances(fetch, stand_in):
    assert fetch(*[lambda request: serve(request, 1 << 16)] * 7) == PARTS
    assert ranges(stand_in) == [None, *(f"bytes={step << 16}-" for step in range(1, 8))]


def test_a_later_run_resumes_and_fetches_nothing_twice(fetch, stand_in):
    down = [lambda request: request.reply(503)] * service.ATTEMPTS
    with pytest.raises(ServiceError, match="failed 5 times .HTTP 503"):
        fetch(lambda request: serve(request, 1 << 16), *down)
    stand_in.requests.clear()
    assert fetch() == fetch() == PARTS
    assert ranges(stand_in) == ["bytes=65536-"]


def test_a_server_that_ignores_ranges_starts_the_file_again(fetch):
    whole = PARTS[FIRST]
    assert fetch(lambda each: serve(each, 1 << 16), lambda each: each.reply(200, whole)) == PARTS


def test_a_corrupt_download_is_fetched_again_and_then_named(fetch, tmp_path):
    def corrupt(request):
        request.reply(200, PARTS[FIRST][::-1])

    with pytest.raises(ServiceError, match=f"{FIRST} .* checksum"):
        fetch(corrupt, corrupt)
    assert not list(tmp_path.rglob("*.bz2*"))
    assert fetch(corrupt) == PARTS


def test_throttling_is_waited_out(fetch):
    started = time.monotonic()
    assert fetch(lambda request: request.reply(429, headers={"Retry-After": 1})) == PARTS
    assert time.monotonic() - started >= 1


def test_a_time_out_is_tried_again(fetch):
    assert fetch(lambda request: request.stall()) == PARTS


def test_a_listing_cannot_name_a_file_outside_the_folder(stand_in, tmp_path):
    stand_in.answer = lambda request: request.reply(200, b"a" * 64 + b"  ../../x.xml.bz2\n")
    settings = KnowledgeSettings(tmp_path, wikimedia_url=stand_in.url, contact="desk@example.org")
    with pytest.raises(ServiceError, match="no complete export"):
        download("simplewiki", tmp_path, settings)
