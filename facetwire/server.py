"""The site under gunicorn."""

import threading
from dataclasses import replace
from typing import Any

import click
from flask import Flask
from gunicorn.app.base import BaseApplication

import naming.web
from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from facetwire.app import create_app
from facetwire.binding import Bind
from facetwire.context import Context
from facetwire.settings import Settings
from lexicon import DownloadError


def serve(context: Context, corpus: Corpus, bind: str) -> None:
    """Runs until a signal stops it, and then exits the process."""
    place = Bind.parse(bind).claimed()
    # Workers and jobs must never start an engine of their own.
    urls = context.settings.es_url or (context.local_engine.start(),)
    settings = replace(context.settings, es_url=urls, corpus=corpus.name)
    create_app(Context(settings))  # Here, a bad setting is one message and not a dying worker.
    _Server(settings, place).run()


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, bind: Bind) -> None:
        self._settings, self._bind = settings, bind
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": str(self._bind),
            "workers": self._settings.site_workers,
            # A sync worker would be killed in the middle of a long download or upload.
            "worker_class": "gthread",
            "threads": 8,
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
        return create_app(Context(self._settings))


def _warm_in_background(worker: Any) -> None:
    def warm() -> None:
        try:
            naming.web.warm(worker.wsgi)
        except (DownloadError, FacetwireError, OSError) as error:
            worker.log.warning("The name generator is not ready: %s", error)

    threading.Thread(target=warm, daemon=True).start()
