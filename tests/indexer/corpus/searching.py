"""A reader who searches the site all through a test."""

import threading
from contextlib import contextmanager

from flask import Flask

import search_ui


@contextmanager
def searching(client, corpus):
    """Yields the set of answers so far: each a total, or the status of a failure."""
    app = Flask("facetwire", static_folder=None)
    search_ui.register(app, client, corpus.name)
    answers, done = set(), threading.Event()

    def search():
        while True:
            response = app.test_client().get("/api/search")
            answers.add(response.json["total"] if response.status_code == 200 else response.status)
            if done.wait(0.05):
                return

    reader = threading.Thread(target=search)
    reader.start()
    try:
        yield answers
    finally:
        done.set()
        reader.join()
