"""Making up names."""

from functools import cache
from typing import Any

from es_mappings.indices import Corpus
from facetwire.context import Context
from facetwire.settings import Settings
from indexer.progress import silent
from naming.request import Request


def suggest_names(
    description: str, *, corpus: str | None = None, **controls: Any
) -> list[dict[str, Any]]:
    """The `names` that /api/names answers, best first. No engine is started.

    `controls` are those of `facetwire name`: count, kind, styles, min_length, max_length, include,
    avoid, similar, method and allow_offensive.
    """
    context = _context(Settings.load())
    for name in {"styles", "include", "avoid"} & controls.keys():
        words = controls[name]
        controls[name] = (words,) if isinstance(words, str) else tuple(words)
    news = context.news(Corpus(corpus or context.settings.corpus))
    answer = context.namer.names(Request(description, **controls), news)
    names: list[dict[str, Any]] = answer.as_json()["names"]
    return names


@cache
def _context(settings: Settings) -> Context:
    """Kept, since a namer takes a second to load."""
    return Context(settings, silent)
