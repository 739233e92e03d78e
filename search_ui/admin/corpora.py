"""The corpora and their health."""

from dataclasses import asdict
from typing import Any

from flask import jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from es_mappings.administration import Health
from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from search_ui.admin.context import admin, wants_json


def corpora() -> ResponseReturnValue:
    healths = admin().backend.corpora()
    if wants_json():
        return jsonify(corpora=[_as_json(health) for health in healths])
    return render_template("admin/corpora.html", healths=healths)


def overview(name: str, problem: str | None = None) -> ResponseReturnValue:
    backend, corpus = admin().backend, Corpus(name)
    health, jobs = backend.health(corpus), backend.jobs(corpus)
    if wants_json():
        return jsonify(**_as_json(health), jobs=jobs)
    page = render_template(
        "admin/overview.html", name=name, health=health, jobs=jobs, problem=problem
    )
    return page, 400 if problem else 200


def drop(name: str) -> ResponseReturnValue:
    if request.form.get("confirm", "").strip() != name:
        problem = f"Nothing was deleted. To confirm, give the corpus's name: {name}"
        if wants_json():
            raise FacetwireError(problem)
        return overview(name, problem)
    admin().backend.drop(Corpus(name))
    if wants_json():
        return jsonify(dropped=name)
    return redirect(url_for("admin.corpora", deleted=1), 303)


def _as_json(health: Health) -> dict[str, Any]:
    return {**asdict(health), "corpus": health.corpus.name}
