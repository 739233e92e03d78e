import io

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from indexer.reading import ReadError

PARAGRAPHS = [
    "The ferry strike in Málaga ended on Monday, after the union and the port agreed on pay. " * 2,
    "Boats will sail from dawn, said Ana Muñoz, who has run the harbour for eleven years. " * 2,
]
TEXT = "\n\n".join(paragraph.strip() for paragraph in PARAGRAPHS)
STATED = """<link rel="canonical" href="https://example.org/strike">
<script type="application/ld+json">
{"@graph": [{"@type": "NewsArticle", "datePublished": "2019-03-04T10:00:00+01:00",
"author": [{"name": "Li Wei"}], "publisher": {"name": "The Harbour Post"}}]}</script>"""


def page(head=STATED):
    return f"""<!doctype html><html><head>
    <title>Ferry strike ends | The Harbour Post</title>{head}</head>
    <body><header><h1>The Harbour Post</h1>
    <nav><a href="/">Home</a> <a href="/s">Sport</a></nav></header>
    <article><h1>Ferry strike ends</h1><p>{"</p><p>".join(PARAGRAPHS)}</p></article>
    <footer>Copyright 2021. Updated 5 May 2021.</footer></body></html>"""


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_saved_page(articles, encoding):
    [article] = articles("saved.html", page().encode(encoding))
    assert (article.title, article.text) == ("Ferry strike ends", TEXT)
    assert (article.key, article.date) == (
        "https://example.org/strike",
        "2019-03-04T10:00:00+01:00",
    )
    assert (article.source, article.authors) == ("The Harbour Post", ["Li Wei"])


def test_a_page_that_states_no_date_has_none(articles):
    [article] = articles("pages/saved.html", page(head=""))
    assert (article.date, article.key) == (None, "saved.html#pages/saved.html")


def test_a_web_archive(entries):
    archive = io.BytesIO()
    writer = WARCWriter(archive)
    writer.write_record(writer.create_warcinfo_record("crawl", {}))
    for status, kind in [("200 OK", "text/html"), ("404 No", "text/html"), ("200 OK", "image/png")]:
        headers = StatusAndHeaders(
            status, [("Content-Type", f"{kind}; charset=cp1252")], "HTTP/1.1"
        )
        payload = page(head="").encode("cp1252")
        writer.write_record(
            writer.create_warc_record(
                "https://example.org/a",
                "response",
                io.BytesIO(payload),
                len(payload),
                http_headers=headers,
            )
        )
    found, missing, picture = entries("crawl.warc.gz", archive.getvalue())
    assert (found.article.key, found.article.text) == ("https://example.org/a", TEXT)
    assert found.article.date is None
    assert missing.cause == "the site answered 404" and "image/png" in picture.cause


@pytest.mark.parametrize(
    "source",
    [
        "---\ntitle: 'Strike: over'\ndate: 2019-03-04\n---\nIt *ended*.\n\n[Boats](/b) sail.",
        '+++\r\ntitle = "Strike: over"\r\ndate = 2019-03-04\r\n+++\r\nIt ended.\r\n\r\nBoats sail.',
        "---\ndate: 4 March 2019\ndraft: false\n---\n# Strike: over\nIt ended.\n\n> Boats\nsail.",
    ],
)
def test_markdown(articles, source):
    [article] = articles("post.md", source)
    assert (article.title, article.date) == ("Strike: over", "2019-03-04")
    assert article.text == "It ended.\n\nBoats sail."


@pytest.mark.parametrize(
    ("name", "matter"),
    [("a.md", "draft: true"), ("a.md", "published: false"), ("_drafts/a.md", "title: A")],
)
def test_markdown_drafts_are_not_published(entries, name, matter):
    [entry] = entries(name, f"---\n{matter}\n---\nSecret.")
    assert entry.article.text == "Secret." and entry.cause and not entry.draft


def test_front_matter_cannot_multiply_itself(entries):
    with pytest.raises(ReadError, match="aliases"):
        entries("a.md", "---\na: &a [x, x]\nb: [*a, *a]\n---\nText.")


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ("Strike ends\r\n\r\nIt ended.", "Strike ends"),
        ("Strike ends\n===========\nIt ended on Monday, at last.", "Strike ends"),
        ("The strike ended on Monday.\n\nBoats sail.", ""),
        ("The strike in the harbour ended when\nthe union and the port agreed.", ""),
    ],
)
def test_the_first_line_of_a_text_may_be_its_title(articles, content, title):
    [article] = articles("2019-03-04-strike.txt", content)
    assert (article.title, article.date) == (title, "2019-03-04")
    assert article.text.startswith("It ended" if title else "The strike")
