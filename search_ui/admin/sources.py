"""The feeds and drop folders of a corpus."""

import time

from flask import jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from search_ui.admin.context import admin, wants_json

_OVERDUE_SECONDS = 900


def sources(name: str) -> ResponseReturnValue:
    if wants_json():
        return jsonify(sources=[each.shown() for each in admin().backend.sources(Corpus(name))])
    return _page(name)


def add_source(name: str) -> ResponseReturnValue:
    form = request.form
    minutes = form.get("minutes", "5").strip()
    if not (minutes.isdecimal() and len(minutes) < 7):
        raise BadRequest("The minutes between polls must be a whole number.")
    try:
        source = admin().backend.add_feed(
            Corpus(name), form.get("url", ""), 60 * int(minutes), form.get("fetch_pages") == "yes"
        )
    except FacetwireError as error:
        if wants_json():
            raise
        return _page(name, str(error)), 400
    return (jsonify(source.shown()), 201) if wants_json() else _back(name)


def remove_source(name: str, source_id: str) -> ResponseReturnValue:
    source = admin().backend.remove_source(Corpus(name), source_id)
    return jsonify(source.shown()) if wants_json() else _back(name)


def _page(name: str, problem: str | None = None) -> str:
    found = admin().backend.sources(Corpus(name))
    unwatched = all(source.next_poll < time.time() - _OVERDUE_SECONDS for source in found)
    return render_template(
        "admin/sources.html", name=name, sources=found, unwatched=unwatched, problem=problem
    )


def _back(name: str) -> ResponseReturnValue:
    return redirect(url_for("admin.sources", name=name), 303)
