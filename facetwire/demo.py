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
        context.fetch_language_data()  # while the engine starts
        _index_once(context)

        place = place.or_any_port()
        password = settings.admin_password or secrets.token_urlsafe(12)
        site = running.enter_context(
            _spawn_site(replace(settings, corpus=DEMO.name, admin_password=password), place)
        )
        running.callback(site.terminate)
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


def _index_once(context: Context) -> None:
    try:
        published.current(context.client, DEMO)
    except CorpusNotFoundError:
        echo_report(context.writer(DEMO).index(demo_entries(context)))


def demo_entries(context: Context) -> Iterator[Entry]:
    """The sample's publisher damaged its curly quotes and dashes in saving it."""

    def mend(text: str) -> str:
        return re.sub(r'"\?', '" ', text.replace("\ufffd", "").replace(' "?', " – ")).strip()

    for entry in read([str(context.lexicon.demo_news())]):
        if isinstance(entry, Accepted):
            entry.article.title = mend(entry.article.title)
            entry.article.text = mend(entry.article.text)
            entry.warning = None
        yield entry


def _spawn_site(settings: Settings, place: Bind) -> "subprocess.Popen[bytes]":
    # A process of its own, since gunicorn's forked workers would run this one's clean-up.
    command = [sys.executable, "-P", "-m", "facetwire", "serve", "--bind", str(place)]
    return subprocess.Popen(command, env=os.environ | settings.environ())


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
