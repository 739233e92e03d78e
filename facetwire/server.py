"""The site under gunicorn."""

import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from typing import Any

import click
from flask import Flask
from gunicorn.app.base import BaseApplication

import naming.web
from es_mappings import published
from es_mappings.administration import OUTDATED
from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from facetwire import worker
from facetwire.app import create_app
from facetwire.binding import Bind
from facetwire.context import Context
from facetwire.engine.connection import ENGINE_ERRORS
from facetwire.settings import Settings
from lexicon import DownloadError


def serve(context: Context, corpus: Corpus, bind: str) -> None:
    """Runs until a signal stops it, and then exits the process."""
    place = Bind.parse(bind).claimed()
    settings = replace(context.settings, corpus=corpus.name)
    create_app(Context(settings))  # Here, a bad setting is one message and not a dying worker.
    with suppress(FacetwireError, *ENGINE_ERRORS):  # The site says these to each visitor.
        if published.current(
            context.client.options(request_timeout=5, max_retries=0), corpus
        ).outdated:
            click.echo(OUTDATED, err=True)
    _download_for_workers(context)
    _Server(settings, place).run()


def _download_for_workers(context: Context) -> None:
    """In a process of its own, which keeps this one small and safe to fork."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        try:
            pool.submit(naming.prepare, context.lexicon).result()
        except (DownloadError, OSError) as error:
            click.echo(f"Serving without language data. {error}", err=True)


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, bind: Bind) -> None:
        self._settings, self._bind = settings, bind
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": str(self._bind),
            "workers": self._settings.site_workers,
            "worker_class": worker.Worker,
            "threads": worker.THREADS,
            "worker_connections": 2 * worker.THREADS,
            "graceful_timeout": 5,
            "limit_request_line": 8190,
            "loglevel": "warning",
            "proc_name": "facetwire",
            "control_socket_disable": True,
            "when_ready": lambda _arbiter: click.echo(f"Serving {self._bind.url}", err=True),
            "post_worker_init": _warm_in_background,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return create_app(Context(self._settings, forked=True))


def _warm_in_background(process: Any) -> None:
    def warm() -> None:
        try:
            naming.web.warm(process.wsgi)
        except (DownloadError, FacetwireError, OSError) as error:
            process.log.warning("The name generator is not ready: %s", error)

    threading.Thread(target=warm, daemon=True).start()
