"""The local engine: one OpenSearch node on loopback, which outlives the command that starts it."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
import psutil
from filelock import FileLock

from es_mappings.errors import FacetwireError
from facetwire.binding import Bind
from facetwire.engine import account
from facetwire.engine.connection import ENGINE_ERRORS, connect
from facetwire.engine.install import install
from facetwire.settings import SYSTEM_HOME, Settings

_START_SECONDS, _STOP_SECONDS = 300, 60

_JAVA_OPTIONS = (
    "-XX:+UseParallelGC",
    "-XX:+UseCompactObjectHeaders",
    # Left alone, the optimising compiler takes a third of a new engine's time in its first build.
    "-XX:FreqInlineSize=100",
    "-XX:InlineSmallCode=1000",
    "-XX:MaxInlineLevel=6",
    "-XX:Tier4InvocationThreshold=30000",
    "-XX:Tier4MinInvocationThreshold=4000",
    "-XX:Tier4CompileThreshold=80000",
    "-XX:Tier4BackEdgeThreshold=200000",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    # The rest are those of OpenSearch's own launcher, which would start Java three more times.
    "-Xss1m",
    "-javaagent:agent/opensearch-agent.jar",
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    "-Djava.awt.headless=true",
    "-Djava.locale.providers=SPI,CLDR",
    "-Djna.nosys=true",
    "-Dio.netty.noUnsafe=true",
    "-Dio.netty.noKeySetOptimization=true",
    "-Dio.netty.recycler.maxCapacityPerThread=0",
    "-Dio.netty.allocator.numDirectArenas=0",
    "-Dlog4j.shutdownHookEnabled=false",
    "-Dlog4j2.disable.jmx=true",
    "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
    "-Dopensearch.distribution.type=tar",
)
_NODE_SETTINGS = {
    "cluster.name": "facetwire",
    "node.name": "local",
    "network.host": "127.0.0.1",
    "discovery.type": "single-node",
    "indices.memory.index_buffer_size": "20%",
    # This breaker counts garbage too, which the parallel collector leaves until the heap is full.
    "indices.breaker.total.use_real_memory": False,
    # The defaults are percentages, which stop a large disk with many gigabytes still free.
    "cluster.routing.allocation.disk.watermark.low": "500mb",
    "cluster.routing.allocation.disk.watermark.high": "400mb",
    "cluster.routing.allocation.disk.watermark.flood_stage": "300mb",
}


class LocalEngineError(FacetwireError):
    """The local engine did not start."""


@dataclass(frozen=True)
class LocalEngine:
    """The engine that keeps its data under `settings.home`."""

    settings: Settings
    node_settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.settings.home / "engine"

    def url(self) -> str | None:
        """Where the engine listens, if its process is alive."""
        return f"http://127.0.0.1:{self._last_run()['port']}" if self.process() else None

    def process(self) -> psutil.Process | None:
        with suppress(KeyError, psutil.Error):
            process = psutil.Process(self._last_run()["pid"])
            # After a restart of the machine, the number may be another program's.
            if self._config_option() in process.cmdline():
                return process
        return None

    def start(self) -> str:
        """Start the engine unless it is running, and return its URL once it answers."""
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
        if self.process():
            return
        folder = account.reachable_folder(self.folder, SYSTEM_HOME)
        with FileLock(folder / "start.lock"):
            if not self.process():
                self._spawn(install(self.settings), folder)

    def wait(self) -> str:
        """The engine's URL, once every index can be searched."""
        deadline = time.monotonic() + _START_SECONDS
        while (url := self.url()) and time.monotonic() < deadline:
            with connect([url]) as client, suppress(*ENGINE_ERRORS):
                health = client.options(max_retries=0).cluster.health(wait_for_events="languid")
                busy = health["initializing_shards"] + health["number_of_in_flight_fetch"]
                if health["status"] != "red" or not (busy or self._just_started()):
                    return url
            time.sleep(0.1)
        log = self.folder / "console.log"
        lines = log.read_text(errors="replace").splitlines()
        causes = [line for line in lines if "Exception" in line or "Error" in line] or lines
        raise LocalEngineError(
            f"The local engine did not start: {''.join(causes[-1:]).strip()}\nSee {log}."
        )

    def stop(self) -> bool:
        """Stop the engine and wait for it. False if it was not running."""
        process = self.process()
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

    def _just_started(self) -> bool:
        return bool(time.time() - self._last_run()["started"] < 60)

    def _config_option(self) -> str:
        return f"-Dopensearch.path.conf={self.folder.resolve() / 'config'}"

    def _last_run(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self.folder / "run.json").read_bytes()))
        except (FileNotFoundError, ValueError):
            return {}

    def _spawn(self, prefix: Path, folder: Path) -> None:
        opensearch = prefix / "libexec" / "opensearch"
        # The same port as before, so that a site that is already running finds it again.
        port = Bind(port=self._last_run().get("port", 0)).or_any_port().port
        self._configure(folder, port)
        heap = self.settings.engine_heap_mb
        command = [
            str(prefix / "bin" / "java"),
            f"-Xms{heap}m",
            f"-Xmx{heap}m",
            f"-XX:MaxDirectMemorySize={heap // 2}m",
            *_JAVA_OPTIONS,
            f"-Djava.io.tmpdir={account.own_folder(folder / 'tmp')}",
            f"-Dopensearch.path.home={opensearch}",
            self._config_option(),
            *("-cp", "lib/*", "org.opensearch.bootstrap.OpenSearch"),
        ]
        with (folder / "console.log").open("wb") as log:
            process = subprocess.Popen(
                command,
                cwd=opensearch,
                env={"LC_ALL": "C.UTF-8", "PATH": os.defpath},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **account.process_options(),
            )
        run = {"pid": process.pid, "port": port, "started": time.time()}
        (folder / "run.json").write_text(json.dumps(run))
        click.echo(
            f"Starting the local engine on port {port} (`facetwire engine stop` stops it)",
            err=True,
        )

    def _configure(self, folder: Path, port: int) -> None:
        for stale in ("config", "tmp"):
            shutil.rmtree(folder / stale, ignore_errors=True)
        node = {
            **_NODE_SETTINGS,
            "path.data": str(account.own_folder(folder / "data")),
            "path.logs": str(account.own_folder(folder / "logs")),
            "http.port": port,
            "transport.port": 0,
            **self.node_settings,
        }
        files = {
            "opensearch.yml": json.dumps(node, indent=2, ensure_ascii=False),  # JSON is YAML.
            "log4j2.properties": _LOGGING,
        }
        config = account.own_folder(folder / "config")
        for name, text in files.items():
            (config / name).write_text(text, encoding="utf-8")
            (config / name).chmod(0o644)


_LOGGING = """\
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = [%d{ISO8601}][%p][%c{1.}] %m%n
rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
"""
