"""The pinned OpenSearch and JDK, installed from conda-forge with no conda present."""

import shutil
import subprocess
from pathlib import Path

import click

from facetwire.engine.account import reachable_folder
from facetwire.settings import SYSTEM_CACHE, Settings
from lexicon.downloads import DownloadError, build_once

OPENSEARCH, JDK = "3.5.0", "25.0.2"
# Each module that is left out shortens the engine's start.
_MODULES = {"analysis-common", "lang-painless", "mapper-extras", "reindex", "transport-netty4"}


def location(settings: Settings) -> Path:
    return settings.cache / "engine" / f"opensearch-{OPENSEARCH}-jdk-{JDK}"


def install(settings: Settings) -> Path:
    """The prefix that holds `bin/java` and `libexec/opensearch`, downloaded on first use."""
    prefix = location(settings)
    parent = reachable_folder(prefix.parent, SYSTEM_CACHE)
    return build_once(parent / prefix.name, lambda folder: _download(folder, settings))


def _download(prefix: Path, settings: Settings) -> None:
    import asyncio

    import rattler
    from rattler import exceptions

    click.echo(f"Downloading OpenSearch {OPENSEARCH} and Java {JDK} (330 MB, once)", err=True)
    packages = prefix / "packages"

    async def fetch() -> None:
        records = await rattler.solve(
            [settings.conda_mirror or "conda-forge"],
            [f"opensearch=={OPENSEARCH}", f"openjdk=={JDK}"],
            gateway=rattler.Gateway(cache_dir=packages),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=packages, execute_link_scripts=False)

    try:
        asyncio.run(fetch())
    except (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError) as error:
        raise DownloadError(
            f"Could not download the local engine: {error}\nCheck the network or "
            "FACETWIRE_CONDA_MIRROR, or name a cluster in FACETWIRE_ES_URL."
        ) from error
    shutil.rmtree(packages)
    opensearch = prefix / "libexec" / "opensearch"
    (opensearch / "plugins").mkdir(exist_ok=True)
    for module in (opensearch / "modules").iterdir():
        if module.name not in _MODULES:
            shutil.rmtree(module)
    # Under a strict umask, the engine's own user could not read it.
    subprocess.run(["chmod", "-R", "a+rX", prefix], check=True)
