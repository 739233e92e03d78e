"""The local engine: one OpenSearch node on loopback, which outlives the command that starts it."""

import json
import os
import re
import secrets
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import click
import psutil
from elasticsearch import Elasticsearch
from filelock import FileLock

from es_mappings.errors import FacetwireError
from facetwire.binding import Bind
from facetwire.engine import account, spawning
from facetwire.engine.connection import ENGINE_ERRORS, Endpoint, connect_to, follow
from facetwire.engine.install import install
from facetwire.settings import SYSTEM_HOME, Settings

_START_SECONDS, _STOP_SECONDS = 300, 60
_RESTART_SECONDS = 10  # between starts, so that an engine that cannot start does not spin


class LocalEngineError(FacetwireError):
    """The local engine did not start."""


@dataclass(frozen=True)
class _Run:
    """The engine's latest start, as recorded in a file that only its owner can read."""

    pid: int = 0
    port: int = 0
    started: float = 0
    key: str = ""
    stopped: bool = False  # on purpose

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(f"http://127.0.0.1:{self.port}", self.key)


@dataclass(frozen=True)
class LocalEngine:
    """The engine that keeps its data under `settings.home`."""

    settings: Settings
    node_settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.settings.home / "engine"

    def endpoint(self) -> Endpoint | None:
        """Where the engine listens and its key, if its process is alive."""
        run = self._last_run()
        return run.endpoint if self._process_of(run) else None

    def process(self) -> psutil.Process | None:
        return self._process_of(self._last_run())

    def client(self) -> Elasticsearch:
        """A client that follows the engine through restarts, and revives it if it has died."""
        run = self._last_run()
        process = self._process_of(run)

        def locate() -> Endpoint | None:
            nonlocal run, process
            # The key goes to no port but a living engine's: anybody may listen on a dead one's.
            if not _is_alive(process):
                self._revive()
                run = self._last_run()
                process = self._process_of(run)
            return run.endpoint if process else None

        return follow(run.endpoint, locate)

    def start(self) -> Endpoint:
        """Start the engine unless it is running, and wait until it answers."""
        self.launch()
        return self.wait()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Launch the engine for the length of a task. One that was running is left running."""
        ours = self.process() is None
        try:
            self.launch()
            yield
        finally:
            if ours:
                self.stop()

    def launch(self) -> None:
        """Start the process unless it is alive, without waiting for it."""
        if self._is_up():
            return
        folder = account.reachable_folder(self.folder, SYSTEM_HOME)
        with FileLock(folder / "start.lock"):
            if not self._is_up():
                self.stop()
                self._spawn(folder)

    def wait(self) -> Endpoint:
        """The engine's endpoint, once every index can be searched."""
        deadline = time.monotonic() + _START_SECONDS
        while (endpoint := self.endpoint()) and time.monotonic() < deadline:
            with connect_to(endpoint) as client, suppress(*ENGINE_ERRORS):
                health = client.options(max_retries=0).cluster.health(wait_for_events="languid")
                busy = health["initializing_shards"] + health["number_of_in_flight_fetch"]
                if health["status"] != "red" or not (busy or self._seconds_since_start() < 60):
                    return endpoint
            time.sleep(0.1)
        log = self.folder / "console.log"
        lines = log.read_text(errors="replace").splitlines()
        causes = [line for line in lines if re.search(r"(Exception|Error):", line)] or lines
        raise LocalEngineError(
            f"The local engine did not start: {''.join(causes[-1:]).strip()}\nSee {log}."
        )

    def stop(self) -> bool:
        """Stop the engine and wait for it. False if it was not running."""
        run = self._last_run()
        if run.pid and not run.stopped:
            self._record(replace(run, stopped=True))
        process = self._process_of(run)
        if process is None:
            return False
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            deadline = time.monotonic() + _STOP_SECONDS
            # In a container with no init, nothing reaps it, so `wait` alone would never return.
            while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                if time.monotonic() > deadline:
                    process.kill()
                time.sleep(0.05)
            with suppress(psutil.TimeoutExpired):
                process.wait(0)
        return True

    def _is_up(self) -> bool:
        """False also for an engine with no key, which anybody can read, and for one stopping."""
        run = self._last_run()
        return bool(run.key and not run.stopped and self._process_of(run))

    def _revive(self) -> None:
        run = self._last_run()
        if run.pid and not run.stopped and self._seconds_since_start() > _RESTART_SECONDS:
            self.launch()

    def _process_of(self, run: _Run) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(run.pid)
            # After a restart of the machine, the number may be another program's.
            if spawning.config_option(self.folder) in process.cmdline():
                return process
        return None

    def _seconds_since_start(self) -> float:
        return time.time() - self._last_run().started

    def _spawn(self, folder: Path) -> None:
        installation, last = install(self.settings), self._last_run()
        # The same port and key as before, for programs that were told them. If something else
        # has taken the port, it may have been sent the key.
        port = Bind(port=last.port).or_any_port().port
        key = (port == last.port and last.key) or secrets.token_urlsafe(32)
        node = {"http.port": port, **spawning.key_setting(key), **self.node_settings}
        pid = spawning.spawn(installation, folder, self.settings.engine_heap_mb, node)
        self._record(_Run(pid, port, time.time(), key))
        click.echo(
            f"Starting the local engine on port {port} (`facetwire engine stop` stops it)",
            err=True,
        )

    def _last_run(self) -> _Run:
        try:
            return _Run(**json.loads((self.folder / "run.json").read_bytes()))
        except (FileNotFoundError, ValueError):
            return _Run()

    def _record(self, run: _Run) -> None:
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False) as draft:  # mode 600
            json.dump(asdict(run), draft)
        os.replace(draft.name, self.folder / "run.json")


def _is_alive(process: psutil.Process | None) -> bool:
    with suppress(psutil.Error):
        return bool(process and process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False
