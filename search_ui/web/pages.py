"""The pages that readers see."""

from itertools import groupby
from typing import Any

from flask import Blueprint, Response, current_app, render_template, request, url_for

from search_ui.searching import article as articles
from search_ui.searching import briefing, corrections, results, selection, suggestions, timeline
from search_ui.searching import front as fronts
from search_ui.searching import pivot as pivots
from search_ui.searching import themes as thematic
from search_ui.searching.headings import AUTHOR, EVENT, SOURCE, TERM
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search, single
from search_ui.web import charts, chips, context, spreadsheets
from search_ui.web.links import Links, Pairs
from search_ui.web.sidebar import Sidebar, View

blueprint = Blueprint("site", __name__)


@blueprint.get("/")
@context.searching
def search(corpus: LiveCorpus, wanted: Search) -> str:
    view, links = View.parse(context.arguments()), _links(wanted)
    listings = {field: view.listing(field) for field in corpus.headings.fields}
    found = results.find(corpus, wanted, listings, folded=True, encode=context.site().encode)
    counts, kept = found.counts, view.arguments()
    is_front = wanted.is_everything and wanted.page == 1 and not wanted.sort
    return _render(
        "site/front.html" if is_front else "site/results.html",
        corpus,
        wanted,
        kept,
        total=counts.total,
        results=found,
        lead=fronts.lead(corpus) if is_front else None,
        view=view,
        facets=Sidebar(corpus.headings, wanted, counts, view, links).facets(),
        histogram=counts.periods and charts.histogram(counts.periods, wanted, links, kept),
        correction=corrections.correction(corpus, wanted, counts.complete),
        ways_out=[] if counts.total else suggestions.ways_out(corpus, wanted),
        series_url=_series_url(wanted),
    )


@blueprint.get("/themes")
@context.searching
def themes(corpus: LiveCorpus, wanted: Search) -> str:
    total, found, earlier = thematic.themes(corpus, wanted)
    return _render(
        "site/themes.html",
        corpus,
        wanted,
        [],
        total=total,
        themes=found,
        earlier=earlier,
        before=thematic.before(wanted),
        narrowing=lambda heading: selection.narrowing(corpus.headings, wanted, heading),
    )


@blueprint.get("/pivot")
@context.searching
def pivot(corpus: LiveCorpus, wanted: Search) -> str:
    table = pivots.pivot(corpus, wanted, pivots.Layout.parse(context.arguments()))
    figures = table.figures()
    peak = max((figure for row in figures[:-1] for figure in row[:-1]), default=0)
    return _render(
        "site/pivot.html",
        corpus,
        wanted,
        table.layout.arguments(),
        total=table.total,
        table=table,
        figures=figures,
        axes=pivots.axes(corpus),
        intervals=timeline.INTERVALS,
        shade=lambda figure: charts.shade(figure, peak),
    )


@blueprint.get("/pivot.csv")
@context.searching
def pivot_file(corpus: LiveCorpus, wanted: Search) -> Response:
    table = pivots.pivot(corpus, wanted, pivots.Layout.parse(context.arguments()))
    response = Response(spreadsheets.of_pivot(table), mimetype="text/csv")
    response.headers["Content-Disposition"] = f'attachment; filename="{corpus.name}-table.csv"'
    return response


@blueprint.get("/article/<article_id>")
@context.searching
def article(corpus: LiveCorpus, wanted: Search, article_id: str) -> str:
    found = articles.fetch(corpus, article_id)
    by_facet = groupby(found.filings, key=lambda filing: filing.path[0].label)
    return _render(
        "site/article.html",
        corpus,
        Search(corpus=wanted.corpus),
        [],
        article=found,
        filings=[(label, list(filings)) for label, filings in by_facet],
        neighbours=articles.neighbours(corpus, found),
        fields={"source": SOURCE, "author": AUTHOR, "term": TERM},
    )


@blueprint.get("/heading/<heading_id>")
@context.searching
def heading(corpus: LiveCorpus, wanted: Search, heading_id: str) -> str:
    context.leave_if_gone(corpus, wanted, heading_id, "/")
    brief = briefing.brief(corpus, wanted.corpus, heading_id)
    its = brief.search
    return _render(
        "site/heading.html",
        corpus,
        Search(corpus=wanted.corpus),
        [],
        brief=brief,
        histogram=brief.periods and charts.histogram(brief.periods, its, _links(its), []),
        also=lambda other: its._replace(selected=(*its.selected, other)),
        event_field=EVENT,
    )


@blueprint.get("/help")
def tips() -> str:
    blank = Search(corpus=single(context.arguments(), "corpus"))
    return render_template("site/help.html", search=blank, links=_links(blank))


def _render(template: str, corpus: LiveCorpus, wanted: Search, kept: Pairs, **values: Any) -> str:
    """`kept` holds the page's own arguments, which outlast a change to the search."""
    links = _links(wanted)
    return render_template(
        template,
        corpus=corpus,
        corpora=context.site().corpora(),
        search=wanted,
        kept=kept,
        links=links,
        chips=chips.chips(corpus.headings, wanted),
        **values,
    )


def _links(wanted: Search) -> Links:
    return Links(request.script_root, wanted.corpus)


def _series_url(wanted: Search) -> str:
    endpoint = current_app.config.get("SERIES_ENDPOINT")
    if not endpoint:
        return ""
    return Links("", "").to(wanted._replace(page=1), url_for(endpoint), [("series", "1")])
