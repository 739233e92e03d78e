"""Fetching files that are pinned by hash."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


class DownloadError(Exception):
    """Language data could not be fetched. The message is fit to show a user."""


@dataclass(frozen=True)
class Mirrors:
    """Where downloads come from. `None` is the usual public service."""

    pypi: str | None = None
    conda: str | None = None
    models: str | None = None
    offline: bool = False  # only the cache may be used


@dataclass(frozen=True)
class Pinned:
    filename: str
    sha256: str

    def locate(self, mirrors: Mirrors) -> str:
        raise NotImplementedError

    def fetch(self, folder: Path, mirrors: Mirrors) -> Path:
        """Download into `folder`, with a progress bar on standard error."""
        if mirrors.offline:
            raise DownloadError(f"{self.filename} has not been downloaded. Run: facetwire download")
        import pooch

        pooch.get_logger().setLevel("WARNING")
        try:
            url = self.locate(mirrors)
            bar = sys.stderr.isatty()
            return Path(pooch.retrieve(url, self.sha256, self.filename, folder, progressbar=bar))
        except (OSError, ValueError, LookupError) as error:
            raise DownloadError(
                f"Could not download {self.filename}: {error}\n"
                "Check the network or the mirror settings, then run the command again."
            ) from error


@dataclass(frozen=True)
class OnPyPI(Pinned):
    project: str

    def locate(self, mirrors: Mirrors) -> str:
        from pypi_simple import PYPI_SIMPLE_ENDPOINT, NoSuchProjectError, PyPISimple

        with PyPISimple(mirrors.pypi or PYPI_SIMPLE_ENDPOINT) as index:
            try:
                packages = index.get_project_page(self.project, timeout=60).packages
            except NoSuchProjectError as error:
                raise LookupError(error) from error
        return {package.filename: package.url for package in packages}[self.filename]


@dataclass(frozen=True)
class OnCondaForge(Pinned):
    def locate(self, mirrors: Mirrors) -> str:
        from rattler import Channel

        channel = Channel(mirrors.conda or "conda-forge").base_url.rstrip("/")
        return f"{channel}/noarch/{self.filename}"


@dataclass(frozen=True)
class OnModelHub(Pinned):
    path: str

    def locate(self, mirrors: Mirrors) -> str:
        return f"{(mirrors.models or 'https://huggingface.co').rstrip('/')}/{self.path}"


def build_once(folder: Path, build: Callable[[Path], object]) -> Path:
    """Have `build` fill `folder` unless it exists. No process ever sees it half made."""
    if folder.exists():
        return folder
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        if not folder.exists():
            scratch = Path(tempfile.mkdtemp(prefix=f".{folder.name}.", dir=folder.parent))
            try:
                build(scratch)
                scratch.chmod(0o755)
                scratch.rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return folder
