"""The demo: from nothing to a running site, and back to nothing running."""

import os
import re
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from http.client import HTTPConnection

import click

from es_mappings import published
from es_mappings.errors import CorpusNotFoundError, FacetwireError
from es_mappings.indices import Corpus
from facetwire.binding import Bind
from facetwire.commands.options import echo_report
from facetwire.context import Context
from facetwire.settings import Settings
from indexer.reading import read
from indexer.reading.entries import Accepted, Entry

DEMO = Corpus("demo")
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run_demo(context: Context, bind: str | None) -> None:
    settings = context.settings
    place = Bind.parse(bind).claimed() if bind else Bind.parse(settings.bind)
    for stop in _STOPS:
        signal.signal(stop, _interrupt_once)
    with ExitStack() as running:
        if not settings.es_url:
            running.enter_context(context.local_engine.running())
        # In a process of its own, whose memory goes when it has finished.
        if failure := _spawn(running, settings, "demo", "--no-serve").wait():
            raise click.exceptions.Exit(failure)

        place = place.or_any_port()
        password = settings.admin_password or secrets.token_urlsafe(12)
        serving = replace(settings, corpus=DEMO.name, admin_password=password)
        # Gunicorn's forked workers would run this process's clean-up.
        site = _spawn(running, serving, "serve", "--bind", str(place))
        _wait_for(site, place)
        click.echo(f"\nThe demo is at {place.url}")
        shown = "as in your settings" if settings.admin_password else password
        click.echo(f"The admin pages are at {place.url}admin")
        click.echo(f"Admin password: {shown}\nPress Ctrl-C to stop.")
        with suppress(KeyboardInterrupt):
            if site.wait():
                raise FacetwireError("The site stopped unexpectedly.")


def _interrupt_once(_signal: int, _frame: object) -> None:
    """A second Ctrl-C must not cut short the stopping of the engine."""
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)
    raise KeyboardInterrupt


def index_once(context: Context) -> None:
    context.fetch_language_data()  # while the engine starts
    try:
        published.current(context.client, DEMO)
    except CorpusNotFoundError:
        echo_report(context.writer(DEMO).index(demo_entries(context)))


def demo_entries(context: Context) -> Iterator[Entry]:
    """The sample's publisher damaged its curly quotes and dashes in saving it."""

    def mend(text: str) -> str:
        # A lost accent is marked as the sample marks it elsewhere, so that its name gets no node.
        text = re.sub(r"(?<=[A-Za-z])\ufffd+(?![st]\b)(?=[a-z])", "?", text)
        text = text.replace("\ufffd", "").replace(' "?', " – ").replace('"?', '" ')
        return re.sub(r'(?<=\w)"(?=(?:t|s|ve|re|ll|d|m)\b)', "'", text).strip()

    for entry in read([str(context.lexicon.demo_news())]):
        if isinstance(entry, Accepted):
            entry.article.title = mend(entry.article.title)
            entry.article.text = mend(entry.article.text)
            entry.warning = None
        yield entry


def _spawn(running: ExitStack, settings: Settings, *arguments: str) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-m", "facetwire", *arguments]
    process = running.enter_context(subprocess.Popen(command, env=os.environ | settings.environ()))
    running.callback(process.terminate)
    return process


def _wait_for(site: "subprocess.Popen[bytes]", place: Bind) -> None:
    while site.poll() is None:
        connection = HTTPConnection(place.host, place.port, timeout=5)
        try:
            connection.request("GET", "/healthz")
            connection.getresponse()
            return
        except OSError:
            time.sleep(0.1)
        finally:
            connection.close()
    raise FacetwireError("The site did not start.")
