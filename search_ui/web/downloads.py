"""A search as an Atom feed, or as a file of all its results."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from itertools import chain
from uuid import NAMESPACE_URL, uuid5

import orjson
from flask import Blueprint, Response, render_template, request

from search_ui.searching import hits, payloads, selection, snippets
from search_ui.searching.article import Article
from search_ui.searching.everything import every_article
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search, query_string
from search_ui.web import context
from search_ui.web.links import Links

blueprint = Blueprint("downloads", __name__)

FEED_ENTRIES = 50
CSV_COLUMNS = ["id", "title", "date", "url", "source", "authors", "facets", "text"]
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


@blueprint.get("/feed.atom")
@context.searching
def feed(corpus: LiveCorpus, wanted: Search) -> Response:
    wanted = wanted._replace(page=1, size=FEED_ENTRIES, sort="newest")
    (answer,) = corpus.ask(hits.request(selection.query(corpus.headings, wanted), wanted))
    entries = hits.listed(answer)
    wanted = wanted._replace(size=Search().size, sort="")
    labels = [corpus.headings[heading].label for heading in wanted.selected]
    xml = render_template(
        "site/feed.xml",
        title=" · ".join(filter(None, [wanted.q, *labels])) or corpus.name,
        identify=lambda name: uuid5(NAMESPACE_URL, f"facetwire:{corpus.name}:{name}").urn,
        query=query_string(wanted._replace(corpus="").arguments()),
        updated=_moment(next((hit.date for hit in entries if hit.date), corpus.built)),
        moment=_moment,
        entries=entries,
        search=wanted,
        links=Links(request.url_root.rstrip("/"), wanted.corpus),
    )
    return Response(snippets.as_text(xml), mimetype="application/atom+xml")


@blueprint.get("/export.jsonl")
@context.searching
def json_lines(corpus: LiveCorpus, wanted: Search) -> Response:
    def lines(articles: list[Article]) -> bytes:
        return b"".join(orjson.dumps(payloads.whole(article)) + b"\n" for article in articles)

    return _download(corpus, wanted, "jsonl", "application/x-ndjson", b"", lines)


@blueprint.get("/export.csv")
@context.searching
def spreadsheet(corpus: LiveCorpus, wanted: Search) -> Response:
    def rows(articles: list[Article]) -> bytes:
        return _csv(_row(corpus, article) for article in articles)

    columns = [*CSV_COLUMNS, *(field.label for field in corpus.headings.columns)]
    # Without the mark, Excel takes the file for the computer's own code page.
    return _download(corpus, wanted, "csv", "text/csv", BOM_UTF8 + _csv([columns]), rows)


def _download(
    corpus: LiveCorpus,
    wanted: Search,
    suffix: str,
    mimetype: str,
    start: bytes,
    encode: Callable[[list[Article]], bytes],
) -> Response:
    pages = every_article(context.site().client, corpus.name, wanted)
    chunks = map(encode, pages)
    # The first page is asked for now, while a failure can still be an error page. A later one
    # breaks the connection, so that a short file is never taken for a whole one.
    response = Response(chain([start + next(chunks, b"")], chunks), mimetype=mimetype)
    response.headers["Content-Disposition"] = f'attachment; filename="{corpus.name}.{suffix}"'
    response.call_on_close(pages.close)
    return response


def _row(corpus: LiveCorpus, article: Article) -> list[str | None]:
    hit = article.hit
    paths = (" > ".join(node.label for node in filing.path) for filing in article.filings)
    named = [
        "; ".join(heading.label for heading in article.columns if heading.facet == field.id)
        for field in corpus.headings.columns
    ]
    people = "; ".join(hit.authors)
    cells = [hit.id, hit.title, hit.date, hit.url, hit.source, people, "; ".join(paths)]
    return [*cells, article.text, *named]


def _csv(rows: Iterable[Iterable[str | None]]) -> bytes:
    text = io.StringIO()
    # All quoted, or a spreadsheet that splits at semicolons could start a cell in mid-text.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode()


def _inert(cell: str | None) -> str:
    """A spreadsheet shows this as text, and never runs it as a formula."""
    cell = cell or ""
    runs = cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    return "'" + cell if runs else cell


def _moment(when: str) -> str:
    """Atom wants a time and an offset, even for an article that has only a day."""
    moment = datetime.fromisoformat(when)
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat(timespec="seconds")
