"""The settings that workers run with."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any

from es_mappings.errors import FacetwireError
from facetwire.context import Context
from facetwire.settings import Settings
from indexer.progress import silent


@dataclass(frozen=True)
class DaskHost:
    """A Dask worker's own settings. It takes `engine` only if they name no engine."""

    engine: tuple[tuple[str, Any], ...] = field(default=(), repr=False)

    def __call__(self) -> Context:
        return _worker_context(self.engine)


@contextmanager
def dask_cluster(context: Context, address: str) -> Iterator[Any]:
    from indexer import cluster

    def host_for(client: Any) -> Callable[[], Context]:
        """The engine's credentials are sent only to a cluster that needs them."""
        if all(client.run(_names_an_engine).values()):
            return DaskHost()
        if not (address.startswith("tls://") or _is_on_this_machine(client)):
            raise FacetwireError(
                "A Dask worker names no engine, and the engine's credentials are not sent to "
                "another machine unencrypted. Set FACETWIRE_ES_URL on each worker, or use tls://."
            )
        own = context.explicit_settings
        names = (one.name for one in fields(own) if one.name.startswith("es_"))
        return DaskHost(tuple((name, getattr(own, name)) for name in names))

    with cluster.connect(address, host_for) as executor:
        yield executor


def _is_on_this_machine(client: Any) -> bool:
    others = client.run_on_scheduler(socket.gethostname), *client.run(socket.gethostname).values()
    return set(others) == {socket.gethostname()}


def _names_an_engine() -> bool:
    return bool(Settings.load().es_url)


@cache
def _worker_context(engine: tuple[tuple[str, Any], ...]) -> Context:
    settings = Settings.load()
    if not settings.es_url:
        settings = replace(settings, **dict(engine))
    if not settings.es_url:  # It would start an engine of its own.
        raise FacetwireError("A Dask worker names no engine. Set its FACETWIRE_ES_URL.")
    return Context(settings, silent)
