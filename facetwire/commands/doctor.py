"""Checking an installation."""

import os
from collections.abc import Iterator
from dataclasses import fields
from difflib import get_close_matches
from typing import Literal, NamedTuple

import click
from elasticsearch import AuthorizationException, Elasticsearch

from facetwire.commands.corpora import describe
from facetwire.commands.options import echo_json, json_option
from facetwire.context import Context
from facetwire.engine import connection, install
from facetwire.settings import CONFIG_VARIABLE, Settings, config_file, variable
from indexer.corpus.health import survey

_OLDEST_VERSION = {"Elasticsearch": 8, "OpenSearch": 3}
_LOW_DISK_BYTES = 1 << 30


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    subject: str
    text: str


@click.command()
@json_option
@click.pass_obj
def doctor(context: Context, as_json: bool) -> None:
    """Check the settings, the engine and every corpus. Exits with 1 if there is a problem."""
    findings = [*_check_settings(context.settings), *_check_engine(context)]
    if as_json:
        echo_json([finding._asdict() for finding in findings])
    else:
        for finding in findings:
            click.echo(f"{finding.level:<8} {finding.subject}: {finding.text}")
    if any(finding.level == "problem" for finding in findings):
        raise SystemExit(1)


def _check_settings(settings: Settings) -> Iterator[Finding]:
    path = config_file()
    yield Finding("ok", "Settings file", f"{path}{'' if path.exists() else ' (not present)'}")
    known = [CONFIG_VARIABLE, *(variable(setting.name) for setting in fields(Settings))]
    for name in sorted(os.environ):
        if name.startswith("FACETWIRE_") and name not in known:
            likely = get_close_matches(name, known, n=1, cutoff=0.85)
            hint = f" Did you mean {likely[0]}?" if likely else ""
            yield Finding("note", name, f"This is not a setting, so it is ignored.{hint}")
    for subject, folder in (("Home", settings.home), ("Downloads", settings.cache)):
        nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
        if nearest.is_dir() and os.access(nearest, os.W_OK):
            yield Finding("ok", subject, str(folder))
        else:
            yield Finding("note", subject, f"This user cannot write to {folder}.")
    if settings.admin_password or settings.admin_token:
        yield Finding("ok", "Admin pages", "Open to those who log in.")
    else:
        yield Finding("note", "Admin pages", "Closed until FACETWIRE_ADMIN_PASSWORD is set.")


def _check_engine(context: Context) -> Iterator[Finding]:
    if not (context.settings.es_url or install.location(context.settings).exists()):
        yield Finding("note", "Engine", "The local engine will be downloaded on first use.")
        return
    client = context.running_client
    if client is None:
        text = "The local engine is stopped. To check the corpora: facetwire engine start"
        yield Finding("note", "Engine", text)
        return
    try:
        yield from _check_cluster(client)
        for health in survey(client):
            subject = f"Corpus {health.corpus.name}"
            yield from (Finding("problem", subject, problem) for problem in health.problems)
            if not health.problems:
                yield Finding("ok", subject, describe(health))
    except connection.ENGINE_ERRORS as error:
        yield Finding("problem", "Engine", connection.explain(error, client))


def _check_cluster(client: Elasticsearch) -> Iterator[Finding]:
    try:
        version = client.info()["version"]
        nodes = client.nodes.stats(metric="fs")["nodes"].values()
    except AuthorizationException:
        yield Finding("note", "Engine", "This user may not see the cluster's version or disks.")
        return
    product = "OpenSearch" if version.get("distribution") == "opensearch" else "Elasticsearch"
    text = f"{product} {version['number']} at {connection.address(client)}"
    if int(version["number"].split(".")[0]) >= _OLDEST_VERSION[product]:
        yield Finding("ok", "Engine", text)
    else:
        yield Finding("note", "Engine", f"{text} is older than {_OLDEST_VERSION[product]}.")
    for node in nodes:
        free = node["fs"]["total"].get("available_in_bytes", _LOW_DISK_BYTES)
        subject, text = f"Disk of node {node['name']}", f"{free / 2**30:,.1f} GB free."
        if free < _LOW_DISK_BYTES:
            yield Finding("problem", subject, f"{text} Writing stops when it is nearly full.")
        else:
            yield Finding("ok", subject, text)
