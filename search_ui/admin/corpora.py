"""The corpora and their health."""

from dataclasses import asdict
from typing import Any

from flask import jsonify, render_template
from flask.typing import ResponseReturnValue

from es_mappings.administration import Health
from es_mappings.indices import Corpus
from search_ui.admin.context import admin, wants_json


def corpora() -> ResponseReturnValue:
    healths = admin().backend.corpora()
    if wants_json():
        return jsonify(corpora=[_as_json(health) for health in healths])
    return render_template("admin/corpora.html", healths=healths)


def overview(name: str) -> ResponseReturnValue:
    backend, corpus = admin().backend, Corpus(name)
    health, jobs = backend.health(corpus), backend.jobs(corpus)
    if wants_json():
        return jsonify(**_as_json(health), jobs=jobs)
    return render_template("admin/overview.html", name=name, health=health, jobs=jobs)


def _as_json(health: Health) -> dict[str, Any]:
    return {**asdict(health), "corpus": health.corpus.name}
