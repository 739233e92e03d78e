"""The pinned OpenSearch and JDK, installed from conda-forge with no conda present."""

import hashlib
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import click

from facetwire.engine.account import reachable_folder
from facetwire.settings import SYSTEM_CACHE, Settings
from lexicon.downloads import DownloadError, build_once

OPENSEARCH, JDK = "3.5.0", "25.0.2"
# Each module that is left out shortens the engine's start.
_MODULES = {"analysis-common", "lang-painless", "mapper-extras", "reindex", "transport-netty4"}
_GUARD = Path(__file__).with_name("OwnerOnly.java")


class Installation(NamedTuple):
    java: Path
    opensearch: Path  # its home folder


def location(settings: Settings) -> Path:
    return settings.cache / "engine" / f"opensearch-{OPENSEARCH}-jdk-{JDK}"


def install(settings: Settings) -> Installation:
    """Java and OpenSearch, downloaded and closed to strangers on first use."""
    wanted = location(settings)
    parent = reachable_folder(wanted.parent, SYSTEM_CACHE)
    prefix = build_once(parent / wanted.name, lambda folder: _download(folder, settings))
    name = f"opensearch-{OPENSEARCH}-guard-{hashlib.sha256(_GUARD.read_bytes()).hexdigest()[:12]}"
    home = build_once(parent / name, lambda folder: _add_guard(folder, prefix))
    return Installation(prefix / "bin" / "java", home)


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
    _make_readable(prefix)


def _add_guard(home: Path, prefix: Path) -> None:
    """Copy OpenSearch, and put OwnerOnly.java in the place of its network module's main class."""
    for part in ("agent", "bin", "lib", "modules", "plugins"):
        shutil.copytree(prefix / "libexec" / "opensearch" / part, home / part)
    module, classes = home / "modules" / "transport-netty4", home / "classes"
    javac, jar = prefix / "bin" / "javac", prefix / "bin" / "jar"
    libraries = f"lib/*:modules/{module.name}/*"
    subprocess.run([javac, "-cp", libraries, "-d", classes, _GUARD], cwd=home, check=True)
    subprocess.run([jar, "-cf", module / "facetwire.jar", "-C", classes, "."], check=True)
    shutil.rmtree(classes)
    with (module / "plugin-descriptor.properties").open("a") as descriptor:
        descriptor.write("\nclassname=facetwire.OwnerOnly\n")  # The last value of a key counts.
    _make_readable(home)


def _make_readable(folder: Path) -> None:
    """Under a strict umask, the engine's own user could not read it."""
    subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
