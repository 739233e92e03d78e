"""The JSON API. openapi.py describes it."""

from collections.abc import Mapping

import orjson
from flask import Blueprint, Response, current_app, request

from es_mappings.records import Node
from search_ui.searching import article as articles
from search_ui.searching import briefing, payloads, schemas, suggestions
from search_ui.searching import pivot as pivots
from search_ui.searching import themes as thematic
from search_ui.searching.counts import Listing
from search_ui.searching.headings import EVENT
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search, SearchError, whole_number
from search_ui.web import context
from search_ui.web.openapi import document
from search_ui.web.parameters import MOST_VALUES

blueprint = Blueprint("api", __name__)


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
    facets: list[schemas.Completion] = [
        {
            "id": heading.id,
            "label": heading.label,
            "path": corpus.headings.trail(heading),
            "count": corpus.heading_counts[heading.id],
        }
        for heading in headings
    ]
    return _json(schemas.Suggestions(before=before, facets=facets, terms=terms))


@blueprint.get("/api/themes")
@context.searching
def themes(corpus: LiveCorpus, wanted: Search) -> Response:
    def node(theme: thematic.Theme) -> schemas.Node:
        heading, children = theme.heading, [node(child) for child in theme.children]
        return {
            "id": heading.id,
            "label": heading.label,
            "count": theme.count,
            "children": children,
        }

    total, found, earlier = thematic.themes(corpus, wanted)
    return _json(schemas.Themes(total=total, earlier=earlier, facets=[*map(node, found)]))


@blueprint.get("/api/pivot")
@context.searching
def pivot(corpus: LiveCorpus, wanted: Search) -> Response:
    def axis(found: pivots.Axis) -> schemas.Axis:
        values = [schemas.Value(id=b.id, label=b.label, count=b.articles) for b in found.bands]
        return {"id": found.id, "label": found.label, "values": values, "more": found.more}

    table = pivots.pivot(corpus, wanted, pivots.Layout.parse(context.arguments()))
    answer: schemas.Pivot = {
        "total": table.total,
        "within": table.within,
        "rows": axis(table.rows),
        "columns": axis(table.columns),
        "cells": table.cells,
    }
    return _json(answer)


@blueprint.get("/api/articles/<article_id>")
@context.searching
def article(corpus: LiveCorpus, wanted: Search, article_id: str) -> Response:
    found = articles.fetch(corpus, article_id)
    related, reprints = articles.neighbours(corpus, found)
    reasons: list[schemas.Reason] = [
        {"id": filing.path[-1].id, "words": filing.words, "resources": filing.resources}
        for filing in found.filings
    ]
    answer: schemas.ArticleInContext = {
        **payloads.whole(found),
        "reasons": reasons,
        "related": [payloads.summary(hit) for hit in related],
        "reprints": [payloads.summary(hit) for hit in reprints],
    }
    return _json(answer)


@blueprint.get("/api/headings/<heading_id>")
@context.searching
def heading(corpus: LiveCorpus, wanted: Search, heading_id: str) -> Response:
    def value(node: Node, count: int) -> schemas.Value:
        return {"id": node.id, "label": node.label, "count": count}

    context.leave_if_gone(corpus, wanted, heading_id, "/api/search")
    brief = briefing.brief(corpus, wanted.corpus, heading_id)
    described = [
        schemas.Quotation(text=text, article=hit.article_id) for text, hit in brief.descriptions
    ]
    answer: schemas.Briefing = {
        **value(brief.path[-1], brief.total),
        "path": corpus.headings.trail(brief.heading),
        "other_names": brief.other_names,
        "descriptions": described,
        "words": brief.words,
        "timeline": payloads.periods(brief.periods),
        "undated": brief.undated,
        "events": [
            {"id": EVENT.heading_id(event), "count": count, "lead": payloads.summary(lead)}
            for event, lead, count in brief.events
        ],
        "appears_with": [value(*one) for _, found in brief.companions for one in found],
        "narrower": [value(node, node.count) for node in brief.narrower],
    }
    return _json(answer)


@blueprint.get("/api/corpora")
def corpora() -> Response:
    site = context.site()
    return _json(schemas.Corpora(corpora=site.corpora(fresh=True), default=site.default_corpus))


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    if "OPENAPI" not in current_app.config:
        current_app.config["OPENAPI"] = document(current_app)
    return _json(current_app.config["OPENAPI"] | {"servers": [{"url": request.script_root or "/"}]})


@blueprint.get("/healthz")
def health() -> Response:
    context.site().corpora(fresh=True)  # a ping would need a privilege over the whole cluster
    return _json(schemas.Health(status="ok"))


def _json(payload: Mapping[str, object]) -> Response:
    return Response(orjson.dumps(payload), mimetype="application/json")
