"""The JSON API. openapi.json describes it."""

from importlib.resources import files

import orjson
from flask import Blueprint, Response, current_app, request

from es_mappings.records import Node
from search_ui.searching import article as articles
from search_ui.searching import briefing, payloads, suggestions
from search_ui.searching import pivot as pivots
from search_ui.searching import themes as thematic
from search_ui.searching.counts import Listing
from search_ui.searching.headings import EVENT
from search_ui.searching.live import LiveCorpus
from search_ui.searching.payloads import Json
from search_ui.searching.state import Search, SearchError, whole_number
from search_ui.web import context

blueprint = Blueprint("api", __name__)

MOST_VALUES = 1000


@blueprint.get("/api/search")
@context.searching
def search(corpus: LiveCorpus, wanted: Search) -> Response:
    values = whole_number(context.arguments(), "values", Listing().limit)
    if values > MOST_VALUES:
        raise SearchError(f"'values' can be up to {MOST_VALUES:,}.")
    return _json(payloads.search(corpus, wanted, Listing(values), encode=context.site().encode))


@blueprint.get("/api/suggest")
@context.searching
def suggest(corpus: LiveCorpus, wanted: Search) -> Response:
    before, headings, terms = suggestions.complete(corpus, wanted.q)
    facets = [
        {
            "id": heading.id,
            "label": heading.label,
            "path": corpus.headings.trail(heading),
            "count": corpus.heading_counts[heading.id],
        }
        for heading in headings
    ]
    return _json({"before": before, "facets": facets, "terms": terms})


@blueprint.get("/api/themes")
@context.searching
def themes(corpus: LiveCorpus, wanted: Search) -> Response:
    def node(theme: thematic.Theme) -> Json:
        heading, children = theme.heading, [node(child) for child in theme.children]
        return {
            "id": heading.id,
            "label": heading.label,
            "count": theme.count,
            "children": children,
        }

    total, found, earlier = thematic.themes(corpus, wanted)
    return _json({"total": total, "earlier": earlier, "facets": [node(theme) for theme in found]})


@blueprint.get("/api/pivot")
@context.searching
def pivot(corpus: LiveCorpus, wanted: Search) -> Response:
    def axis(found: pivots.Axis) -> Json:
        values = [{"id": b.id, "label": b.label, "count": b.articles} for b in found.bands]
        return {"id": found.id, "label": found.label, "values": values, "more": found.more}

    table = pivots.pivot(corpus, wanted, pivots.Layout.parse(context.arguments()))
    axes = {"rows": axis(table.rows), "columns": axis(table.columns)}
    return _json({"total": table.total, "within": table.within, **axes, "cells": table.cells})


@blueprint.get("/api/articles/<article_id>")
@context.searching
def article(corpus: LiveCorpus, wanted: Search, article_id: str) -> Response:
    found = articles.fetch(corpus, article_id)
    related, reprints = articles.neighbours(corpus, found)
    reasons = [
        {"id": filing.path[-1].id, "words": filing.words, "resources": filing.resources}
        for filing in found.filings
    ]
    return _json(
        payloads.whole(found)
        | {
            "reasons": reasons,
            "related": [payloads.summary(hit) for hit in related],
            "reprints": [payloads.summary(hit) for hit in reprints],
        }
    )


@blueprint.get("/api/headings/<heading_id>")
@context.searching
def heading(corpus: LiveCorpus, wanted: Search, heading_id: str) -> Response:
    def value(node: Node, count: int) -> Json:
        return {"id": node.id, "label": node.label, "count": count}

    context.leave_if_gone(corpus, wanted, heading_id, "/api/search")
    brief = briefing.brief(corpus, wanted.corpus, heading_id)
    described = [{"text": text, "article": hit.article_id} for text, hit in brief.descriptions]
    return _json(
        value(brief.path[-1], brief.total)
        | {
            "path": corpus.headings.trail(brief.heading),
            "other_names": brief.other_names,
            "descriptions": described,
            "words": brief.words,
            "timeline": [
                {"from": p.start, "to": p.end, "label": p.label, "count": p.articles}
                for p in brief.periods
            ],
            "undated": brief.undated,
            "events": [
                {"id": EVENT.heading_id(event), "count": count, "lead": payloads.summary(lead)}
                for event, lead, count in brief.events
            ],
            "appears_with": [value(*one) for _, found in brief.companions for one in found],
            "narrower": [value(node, node.count) for node in brief.narrower],
        }
    )


@blueprint.get("/api/corpora")
def corpora() -> Response:
    site = context.site()
    return _json({"corpora": site.corpora(fresh=True), "default": site.default_corpus})


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    document = orjson.loads(files("search_ui.web").joinpath("openapi.json").read_bytes())
    document["paths"] |= current_app.config.get("OPENAPI_PATHS", {})
    document["servers"] = [{"url": request.script_root or "/"}]
    return _json(document)


@blueprint.get("/healthz")
def health() -> Response:
    context.site().corpora(fresh=True)  # a ping would need a privilege over the whole cluster
    return _json({"status": "ok"})


def _json(payload: Json) -> Response:
    return Response(orjson.dumps(payload), mimetype="application/json")
