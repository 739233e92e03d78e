"""The rows that a run left out, and the evidence for the facet terms."""

import math
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from flask import abort, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from es_mappings import published
from es_mappings.indices import Corpus
from search_ui.admin.context import admin, wants_json

PAGE_ROWS = 100
TERM_COLUMNS = {
    "term": "Term",
    "df": "df",
    "df_c": "df_C",
    "shift_f": "Frequency shift",
    "shift_r": "Rank shift",
    "log_likelihood": "Log-likelihood",
}


class Page(NamedTuple):
    rows: Sequence[Any]
    number: int
    last: int
    total: int


def rows(name: str) -> ResponseReturnValue:
    reports = admin().backend.reports(Corpus(name))
    run = request.args.get("run")
    chosen = [report for report in reports if not run or run in (report.id, report.started)]
    if run and not chosen:
        abort(404, "That run's rows are no longer kept. Only the latest runs' are.")
    report = chosen[0] if chosen else None
    left_out = report.left_out if report else []
    outcomes = Counter(row.outcome for row in left_out)
    if outcome := request.args.get("outcome"):
        left_out = [row for row in left_out if row.outcome == outcome]
    if wants_json():
        return jsonify(rows=[row._asdict() for row in left_out])
    return render_template(
        "admin/rows.html",
        name=name,
        reports=reports,
        report=report,
        outcomes=outcomes,
        page=page(left_out),
        changed=changed,
    )


def terms(name: str) -> ResponseReturnValue:
    client = admin().client
    scores = published.using(client, Corpus(name), lambda live: published.term_scores(client, live))
    words, show = request.args.get("q", "").strip().casefold(), request.args.get("show")
    if show in ("selected", "others"):
        scores = [score for score in scores if score.selected == (show == "selected")]
    sort = request.args.get("sort", "")
    sort = sort if sort in TERM_COLUMNS else "log_likelihood"
    rising = request.args.get("order", "up" if sort == "term" else "down") == "up"
    found = [score for score in scores if words in score.term.casefold()]
    found.sort(key=attrgetter(sort), reverse=not rising)
    if wants_json():
        return jsonify(terms=[score._asdict() for score in found])
    return render_template(
        "admin/terms.html",
        name=name,
        columns=TERM_COLUMNS,
        sort=sort,
        rising=rising,
        page=page(found),
        changed=changed,
    )


def page(everything: Sequence[Any]) -> Page:
    last = max(1, math.ceil(len(everything) / PAGE_ROWS))
    number = min(last, max(1, request.args.get("page", 1, type=int)))
    start = (number - 1) * PAGE_ROWS
    return Page(everything[start : start + PAGE_ROWS], number, last, len(everything))


def changed(**changes: Any) -> str:
    """This page's address with other arguments. Any change but paging goes back to page 1."""
    kept = {key: request.args.get(key) for key in ("run", "outcome", "q", "show", "sort", "order")}
    return url_for(request.endpoint or "", **(request.view_args or {}), **{**kept, **changes})
