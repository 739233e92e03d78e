import bz2
import gzip
import io
import lzma
import subprocess
import sys
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from indexer.reading import FORMAT_NAMES, ReadError, ReadOptions, limits, read

TABLE = b"id,title\n1,Strike ends\n"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(name, content):
    packed, member, link = io.BytesIO(), tarfile.TarInfo(name), tarfile.TarInfo("link.csv")
    member.size, link.type, link.linkname = len(content), tarfile.SYMTYPE, name
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
        archive.addfile(link)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("news.csv.gz", gzip.compress(TABLE)),
        ("news.csv.bz2", bz2.compress(TABLE)),
        ("news.csv.xz", lzma.compress(TABLE)),
        ("all.zip", zipped({"2019/news.csv": TABLE, "__MACOSX/._news.csv": b"\0"})),
        ("all.zip", zipped({"news.csv.gz": gzip.compress(TABLE)})),
        ("all.tgz", tarred("../news.csv", TABLE)),
    ],
    ids=["gz", "bz2", "xz", "zip", "nested", "tar"],
)
def test_packing_changes_nothing(articles, name, content):
    assert articles(name, content) == articles("news.csv", TABLE)


def test_a_damaged_archive_is_refused(entries):
    for content in (gzip.compress(TABLE)[:-12], zipped({"news.csv": TABLE})[:-12]):
        with pytest.raises(ReadError, match="news.bin: it could not be unpacked"):
            entries("news.bin", content)


def test_unpacking_has_limits(entries, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    swollen = TABLE + b"\n" * 2 * limits.MB
    for content in (gzip.compress(swollen), zipped({"a.csv": swollen})):
        with pytest.raises(ReadError, match="unpacks to more than 1 MB"):
            entries("a", content)
    nested = TABLE
    for _ in range(5):
        nested = zipped({"inner": nested})
    with pytest.raises(ReadError, match="nested more than 4 deep"):
        entries("a.zip", nested)


def test_a_folder_accounts_for_every_file(save, tmp_path):
    save("in/business/001.txt", "Shares rise\n\nThey rose.")
    save("in/sport/001.txt", "Rovers win\n\nThey won.")
    save("in/sport/photo.png", b"\x89PNG" + bytes(100))
    save("in/.git/config", "Not news")
    shares, rovers, photo = read([str(tmp_path / "in")])
    assert (shares.article.title, rovers.article.title) == ("Shares rise", "Rovers win")
    assert shares.article.key != rovers.article.key
    assert photo.where.endswith("photo.png") and "not in a format" in photo.cause
    assert next(read([str(tmp_path / "in/sport/001.txt")])).article == rovers.article


def test_a_missing_file_fails_before_any_is_read(save):
    with pytest.raises(ReadError, match="absent.csv: there is no such file"):
        read([save("news.csv", TABLE), "absent.csv"])


def test_standard_input_and_light_imports():
    program = (
        "import sys; from indexer.reading import read; print(next(read(['-'])).article.key, "
        "{'lxml', 'feedparser', 'trafilatura', 'openpyxl', 'requests', 'dateparser'}"
        " & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], input=gzip.compress(TABLE))
    assert output.split() == [b"stdin#1", b"set()"]


@pytest.fixture
def site(tmp_path):
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


def test_a_url_is_fetched_and_its_secrets_are_not_kept(save, site):
    save("news.csv", TABLE)
    [entry] = read([f"http://me:sesame@{site}/news.csv?key=sesame"])
    assert entry.article.key == f"http://{site}/news.csv#1" and "sesame" not in repr(entry)
    with pytest.raises(ReadError, match=f"^http://{site}/absent: the server answered 404"):
        list(read([f"http://me:sesame@{site}/absent?key=sesame"]))


def test_an_upload_is_one_file_and_nothing_else(save, site, tmp_path):
    path, options = save("tmp1234", TABLE), ReadOptions(uploaded_as="C:\\Desk\\news.csv")
    [entry] = read([path], options)
    assert (entry.article.key, entry.where) == ("news.csv#1", "news.csv, line 2")
    for sources in ([f"http://{site}/tmp1234"], [str(tmp_path)], ["-"], [path, path]):
        with pytest.raises(ReadError, match="An upload is one file"):
            read(sources, options)


@pytest.mark.parametrize(
    "options", [{"format": "doc"}, {"encoding": "hex"}, {"columns": {"head": "A"}}, {"origin": ""}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(ReadError):
        ReadOptions(**options)


@pytest.mark.parametrize("name", FORMAT_NAMES)
def test_every_format_is_documented_and_survives_the_wrong_content(entries, name):
    assert f"`{name}`" in (Path(__file__).parents[3] / "docs/indexing.md").read_text("utf-8")
    for content in (b"", b"\xff\x00\x81<a", b"<a><b></a>", b'{"a": [', TABLE):
        try:
            assert entries("a", content, format=name)
        except ReadError as error:
            assert "/a: " in str(error)
