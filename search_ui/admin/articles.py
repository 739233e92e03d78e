"""Correcting one article from its own page: taking it down, its versions and its headings."""

from typing import NamedTuple, cast, get_args

from flask import jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from es_mappings import published
from es_mappings.administration import ArticleAction, ArticleVersion, Edit
from es_mappings.errors import EditError, FacetwireError
from es_mappings.indices import Corpus, article_id
from search_ui.admin import editor, tables
from search_ui.admin.account import visitor_role
from search_ui.admin.context import admin, wants_json
from search_ui.web.context import site


class Corrections(NamedTuple):
    """What an admin is offered on an article's page."""

    corpus: str
    article: str
    versions: list[ArticleVersion]  # none if it has been taken down
    edits: list[Edit]
    headings: list[str]


def corrections() -> Corrections | None:
    """For the request's article, if the visitor is an admin and the corpus has a record of it."""
    if request.endpoint != "site.article" or visitor_role() != "admin":
        return None
    article, backend = (request.view_args or {})["article_id"], admin().backend
    try:
        corpus = Corpus(request.args.get("corpus") or site().default_corpus)
        versions = backend.versions(corpus, article)
    except FacetwireError:
        return None
    edits = [
        edit
        for edit, _ in backend.edits(corpus)
        if edit.action in get_args(ArticleAction) and article_id(edit.value or "") == article
    ]
    tree = published.current(admin().client, corpus).tree
    return Corrections(corpus.name, article, versions, edits, editor.suggested_targets(tree, tree))


def removals(name: str) -> ResponseReturnValue:
    keys = admin().backend.removals(Corpus(name))
    if wants_json():
        return jsonify(removals=keys)
    page = tables.page([(key, article_id(key)) for key in keys])
    return render_template("admin/removals.html", name=name, page=page, changed=tables.changed)


def versions(name: str, article: str) -> ResponseReturnValue:
    return jsonify(versions=admin().backend.versions(Corpus(name), article))


def remove(name: str, article: str) -> ResponseReturnValue:
    if request.form.get("confirm") != "yes":
        raise FacetwireError("Taking an article down deletes its text. Tick the box to confirm.")
    admin().backend.remove(Corpus(name), article)
    return _done(url_for("admin.removals", name=name, done="removed"))


def readmit(name: str, article: str) -> ResponseReturnValue:
    admin().backend.readmit(Corpus(name), article)
    return _done(url_for("admin.removals", name=name, done="readmitted"))


def restore(name: str, article: str) -> ResponseReturnValue:
    admin().backend.restore_version(Corpus(name), article, request.form.get("version", ""))
    return _done(_page_of(name, article, "restored"))


def refile(name: str, article: str) -> ResponseReturnValue:
    action, node = request.form.get("action", ""), request.form.get("node", "").strip()
    if action not in get_args(ArticleAction):
        raise EditError(f"The action is one of: {', '.join(get_args(ArticleAction))}.")
    made = admin().backend.edit(Corpus(name), cast(ArticleAction, action), node, article)
    if wants_json():
        return jsonify(made), 201
    return redirect(_page_of(name, article, action), 303)


def undo_refiling(name: str, article: str, edit_id: int) -> ResponseReturnValue:
    admin().backend.undo(Corpus(name), edit_id)
    return _done(_page_of(name, article, "undone"))


def _page_of(name: str, article: str, done: str) -> str:
    return url_for("site.article", article_id=article, corpus=name, done=done, _anchor="correct")


def _done(address: str) -> ResponseReturnValue:
    return jsonify(done=True) if wants_json() else redirect(address, 303)
