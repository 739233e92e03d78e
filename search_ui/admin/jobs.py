"""Uploads and reindexing, which run as jobs outside the web worker."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from flask import abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from es_mappings import published
from es_mappings.administration import Job, Upload
from es_mappings.errors import CorpusBusyError, FacetwireError
from es_mappings.indices import Corpus
from search_ui.admin.context import admin, wants_json

MAPPED_FIELDS = "title text date url id source authors summary status draft private paywall".split()
_TASKS: dict[str, Literal["index", "add"]] = {"index": "index", "add": "add", "replace": "index"}
_DAY_FIRST = {"": None, "day": True, "month": False}


def upload() -> ResponseReturnValue:
    if request.method != "POST":
        return _upload_form(_earlier_choices())
    try:
        corpus = Corpus(request.form.get("corpus", "").strip())
        return _started(corpus, _start_upload(corpus))
    except FacetwireError as error:
        if wants_json():
            raise
        return _upload_form(request.form, str(error)), 409 if isinstance(
            error, CorpusBusyError
        ) else 400


def reindex(name: str) -> ResponseReturnValue:
    corpus = Corpus(name)
    return _started(corpus, admin().backend.start_reindex(corpus))


def job(name: str, job_id: str) -> ResponseReturnValue:
    found = _job(Corpus(name), job_id)
    if wants_json():
        return jsonify(found)
    return render_template("admin/job.html", name=name, job=found)


def cancel(name: str, job_id: str) -> ResponseReturnValue:
    corpus = Corpus(name)
    found = _job(corpus, job_id)
    admin().backend.cancel(corpus, job_id)
    if wants_json():
        return jsonify(found), 202
    return redirect(url_for("admin.job", name=name, job_id=job_id), 303)


def _job(corpus: Corpus, job_id: str) -> Job:
    found = admin().backend.job(corpus, job_id) if len(job_id) < 100 else None
    return found or abort(404, "There is no such job. Only the latest ones are kept.")


def _start_upload(corpus: Corpus) -> Job:
    file, mode = request.files.get("file"), request.form.get("mode", "index")
    if file is None or not file.filename:
        raise FacetwireError("Choose a file to upload.")
    if mode not in _TASKS:
        raise FacetwireError(f"The mode is one of: {', '.join(_TASKS)}.")
    if mode == "replace" and request.form.get("confirm") != "yes":
        raise FacetwireError(
            "Replacing deletes articles. Tick the box to confirm that you mean it."
        )
    columns = [name.strip() for name in request.form.get("facet_columns", "").split(",")]
    if any(columns) and mode == "add":
        raise FacetwireError("New filters need the facets to be discovered again.")
    wanted = Upload(
        _TASKS[mode],
        _read_options(file.filename),
        replace=mode == "replace",
        readmit=request.form.get("readmit") == "yes",
        facet_columns=[name for name in columns if name] or None,
    )
    # The name that the browser gave is only ever a label.
    with tempfile.TemporaryDirectory(prefix="facetwire-") as folder:
        path = Path(folder, "upload")
        file.save(path, buffer_size=1024 * 1024)
        return admin().backend.start_upload(corpus, path, wanted)


def _read_options(filename: str) -> dict[str, Any]:
    def given(name: str) -> str:
        return request.form.get(name, "").strip()

    if given("dates") not in _DAY_FIRST:
        raise FacetwireError("The order of dates is 'day' or 'month'.")
    return {
        "uploaded_as": filename.replace("\\", "/").rpartition("/")[2][-200:] or "upload",
        "origin": given("origin") or None,
        "format": given("format") or None,
        "encoding": given("encoding") or None,
        "day_first": _DAY_FIRST[given("dates")],
        "columns": {field: column for field in MAPPED_FIELDS if (column := given(f"map_{field}"))},
    }


def _started(corpus: Corpus, job: Job) -> ResponseReturnValue:
    address = url_for("admin.job", name=corpus.name, job_id=job.id)
    return (jsonify(job), 202, {"Location": address}) if wants_json() else redirect(address, 303)


def _earlier_choices() -> Mapping[str, Any]:
    """The form's fields: as the job named in `again` had them, or else as in the address."""
    if "again" not in request.args:
        return request.args
    name = request.args.get("corpus", "")
    sent = _job(Corpus(name), request.args["again"]).upload or Upload("index", {})
    return {
        **{option: sent.options.get(option) or "" for option in ("origin", "format", "encoding")},
        **{f"map_{field}": column for field, column in sent.options.get("columns", {}).items()},
        "corpus": name,
        "mode": "replace" if sent.replace else sent.task,
        "dates": {first: word for word, first in _DAY_FIRST.items()}[sent.options.get("day_first")],
        "facet_columns": ", ".join(sent.facet_columns or []),
        "readmit": sent.readmit,
        "options": True,
    }


def _upload_form(given: Mapping[str, Any], problem: str | None = None) -> str:
    return render_template(
        "admin/upload.html",
        problem=problem,
        given=given,
        names=[corpus.name for corpus in published.corpora(admin().client)],
        fields=MAPPED_FIELDS,
        most_mb=admin().access.max_upload_mb,
    )
