"""A search as an Atom feed, or as a file of all its results."""

from collections.abc import Callable
from datetime import UTC, datetime
from itertools import chain
from uuid import NAMESPACE_URL, uuid5

import orjson
from flask import Blueprint, Response, render_template, request

from search_ui.searching import payloads, results, snippets
from search_ui.searching.article import Article
from search_ui.searching.everything import every_article
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search, query_string
from search_ui.web import chips, context, spreadsheets
from search_ui.web.exports import Exports
from search_ui.web.links import Links

blueprint = Blueprint("downloads", __name__)

FEED_ENTRIES = 50
CSV_COLUMNS = ["id", "title", "date", "url", "source", "authors", "facets", "text"]
_exports = Exports()


@blueprint.get("/feed.atom")
@context.searching
def feed(corpus: LiveCorpus, wanted: Search) -> Response:
    wanted = wanted._replace(page=1, size=FEED_ENTRIES, sort="newest")
    entries = results.listed(corpus, wanted)
    wanted = wanted._replace(size=Search().size, sort="")
    xml = render_template(
        "site/feed.xml",
        title=chips.title(corpus.headings, wanted) or corpus.name,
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
        return spreadsheets.lines(_row(corpus, article) for article in articles)

    columns = [*CSV_COLUMNS, *(field.label for field in corpus.headings.columns)]
    return _download(corpus, wanted, "csv", "text/csv", spreadsheets.header(columns), rows)


def _download(
    corpus: LiveCorpus,
    wanted: Search,
    suffix: str,
    mimetype: str,
    start: bytes,
    encode: Callable[[list[Article]], bytes],
) -> Response:
    pages = every_article(context.site().client, corpus.name, wanted)
    chunks = _exports.paced(request.remote_addr or "", map(encode, pages))
    # The first page is asked for now, while a failure can still be an error page. A later one
    # breaks the connection, so that a short file is never taken for a whole one.
    response = Response(chain([start + next(chunks, b"")], chunks), mimetype=mimetype)
    response.headers["Content-Disposition"] = f'attachment; filename="{corpus.name}.{suffix}"'
    response.call_on_close(chunks.close)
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


def _moment(when: str) -> str:
    """Atom wants a time and an offset, even for an article that has only a day."""
    moment = datetime.fromisoformat(when)
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat(timespec="seconds")
