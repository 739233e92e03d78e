"""The configuration and the command line of the local engine's Java process."""

import hashlib
import json
import os
import shutil
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from facetwire.engine import account
from facetwire.engine.install import Installation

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
    "transport.type": "none",  # from OwnerOnly.java
    "transport.port": 9300,  # part of the node's name, and never opened
    "indices.memory.index_buffer_size": "20%",
    # This breaker counts garbage too, which the parallel collector leaves until the heap is full.
    "indices.breaker.total.use_real_memory": False,
    # The defaults are percentages, which stop a large disk with many gigabytes still free.
    "cluster.routing.allocation.disk.watermark.low": "500mb",
    "cluster.routing.allocation.disk.watermark.high": "400mb",
    "cluster.routing.allocation.disk.watermark.flood_stage": "300mb",
}
_LOGGING = """\
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = [%d{ISO8601}][%p][%c{1.}] %m%n
rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
"""


def key_setting(key: str) -> dict[str, str]:
    """The node setting that lets this API key in. The engine is never told the key itself."""
    digest = hashlib.sha256(f"ApiKey {key}".encode()).hexdigest()
    return {"facetwire.authorization_sha256": digest}


def config_option(folder: Path) -> str:
    """The argument that tells this folder's engine from any other process."""
    return f"-Dopensearch.path.conf={folder.resolve() / 'config'}"


def spawn(
    installation: Installation, folder: Path, heap_mb: int, node_settings: Mapping[str, Any]
) -> int:
    """Start an engine that keeps its files in `folder`, and return its process id."""
    _configure(folder, node_settings)
    command = [
        str(installation.java),
        f"-Xms{heap_mb}m",
        f"-Xmx{heap_mb}m",
        f"-XX:MaxDirectMemorySize={heap_mb // 2}m",
        *_JAVA_OPTIONS,
        f"-Djava.io.tmpdir={account.own_folder(folder / 'tmp')}",
        f"-Dopensearch.path.home={installation.opensearch}",
        config_option(folder),
        *("-cp", "lib/*", "org.opensearch.bootstrap.OpenSearch"),
    ]
    # The log quotes failed requests, and so the articles in them.
    (folder / "console.log").unlink(missing_ok=True)
    (folder / "console.log").touch(mode=0o600)
    with (folder / "console.log").open("wb") as log:
        process = subprocess.Popen(
            command,
            cwd=installation.opensearch,
            env={"LC_ALL": "C.UTF-8", "PATH": os.defpath},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            **account.process_options(),
        )
    # For a moment after it starts, a process has no command line by which to know it.
    with suppress(psutil.Error):
        while process.poll() is None and not psutil.Process(process.pid).cmdline():
            time.sleep(0.005)
    return process.pid


def _configure(folder: Path, node_settings: Mapping[str, Any]) -> None:
    for stale in ("config", "tmp"):
        shutil.rmtree(folder / stale, ignore_errors=True)
    node = {
        **_NODE_SETTINGS,
        "path.data": str(account.own_folder(folder / "data")),
        "path.logs": str(account.own_folder(folder / "logs")),
        **node_settings,
    }
    files = {
        "opensearch.yml": json.dumps(node, indent=2, ensure_ascii=False),  # JSON is YAML.
        "log4j2.properties": _LOGGING,
    }
    config = account.own_folder(folder / "config")
    for name, text in files.items():
        (config / name).write_text(text, encoding="utf-8")
        (config / name).chmod(0o644)
