"""Downloading Wikimedia's monthly export of current pages: one connection, resumed and checked."""

import hashlib
import re
import shutil
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from indexer.knowledge.errors import ServiceError
from indexer.knowledge.service import Service, Setback
from indexer.knowledge.settings import KnowledgeSettings
from indexer.progress import Progress, silent

MONTHS_TRIED = 4
_CHECKSUM = re.compile(r"^([0-9a-f]{64}) [ *](?:\./)?(\w[\w.-]*\.xml\.bz2)\s*$", re.MULTILINE)
_REMEDY = "Run the command again later; the download resumes where it stopped."


def download(
    wiki: str, folder: Path, settings: KnowledgeSettings, progress: Progress = silent
) -> list[Path]:
    """The parts of the newest complete export, in `folder`, which is this wiki's alone."""
    if not settings.contact:
        raise ServiceError(
            "Wikimedia asks every client to say who runs it. "
            "Give your e-mail address or site with --contact, or set FACETWIRE_CONTACT."
        )
    service = Service("Wikimedia", settings.wikimedia_url, settings.web_timeout, settings.contact)
    month, checksums = _newest_export(service, wiki)
    try:
        (folder / month).mkdir(parents=True, exist_ok=True)
        for superseded in set(folder.glob("????-??-01")) - {folder / month}:
            shutil.rmtree(superseded)
        for number, (name, checksum) in enumerate(checksums.items(), 1):
            part = _Part(service, f"{_export(wiki, month)}/{name}", folder / month / name, checksum)
            stage = f"Downloading part {number} of {len(checksums)} (bytes)"
            while not part.path.exists():
                service.persist(partial(part.advance, progress, stage), _REMEDY)
    except OSError as error:
        raise ServiceError(f"Cannot save the download in {folder}: {error.strerror}.") from error
    return [folder / month / name for name in checksums]


def _export(wiki: str, month: str) -> str:
    return f"/other/mediawiki_content_current/{wiki}/{month}/xml/bzip2"


def _newest_export(service: Service, wiki: str) -> tuple[str, dict[str, str]]:
    """An export is complete once its SHA256SUMS exists."""

    def listing(month: str) -> dict[str, str]:
        with service.get(f"{_export(wiki, month)}/SHA256SUMS") as response:
            if response.status_code not in (200, 404):
                raise _refusal(service, "SHA256SUMS", response.status_code)
            return {name: checksum for checksum, name in _CHECKSUM.findall(response.text)}

    month = datetime.now(UTC).date().replace(day=1)
    for _ in range(MONTHS_TRIED):
        if checksums := service.persist(partial(listing, str(month)), _REMEDY):
            return str(month), checksums
        month = (month - timedelta(days=1)).replace(day=1)
    raise ServiceError(
        f"{service.name} has no complete export of {wiki} from the last {MONTHS_TRIED} months. "
        "Download a dump yourself and run: facetwire knowledge import FILE"
    )


class _Part:
    """A file that takes its name only once it matches its checksum."""

    def __init__(self, service: Service, address: str, path: Path, checksum: str) -> None:
        self.path = path
        self._service, self._address, self._checksum = service, address, checksum
        self._draft = path.with_name(f"{path.name}.part")
        self._furthest = self._size()
        self._mismatches = 0

    def advance(self, progress: Progress, stage: str) -> None:
        """Get further, or raise. Only failures in a row count, as a download may take hours."""
        try:
            self._receive(progress, stage)
        except Setback:
            if self._size() <= self._furthest:
                raise
            self._furthest = self._size()
            return
        with self._draft.open("rb") as draft:
            matches = hashlib.file_digest(draft, "sha256").hexdigest() == self._checksum
        if matches:
            self._draft.replace(self.path)
            return
        self._draft.unlink()
        self._furthest = 0
        self._mismatches += 1
        if self._mismatches > 1:
            raise ServiceError(
                f"{self.path.name} from {self._service.name} failed its checksum twice. "
                "Nothing was imported. Try again later."
            )

    def _receive(self, progress: Progress, stage: str) -> None:
        held = self._size()
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
        with self._service.get(self._address, headers=headers, stream=True) as response:
            if response.status_code == 416 and held:
                return  # nothing is left to send
            if response.status_code not in (200, 206):
                raise _refusal(self._service, self.path.name, response.status_code)
            held = held if response.status_code == 206 else 0
            length = response.headers.get("Content-Length", "")
            with (
                self._draft.open("ab" if held else "wb") as draft,
                progress(stage, held + int(length) if length.isdigit() else None) as advance,
            ):
                advance(held)
                for block in response.iter_content(1 << 16):
                    advance(draft.write(block))

    def _size(self) -> int:
        return self._draft.stat().st_size if self._draft.exists() else 0


def _refusal(service: Service, name: str, status: int) -> ServiceError:
    return ServiceError(
        f"{service.name} refused {name} (HTTP {status}). "
        "Check FACETWIRE_WIKIMEDIA_URL and FACETWIRE_CONTACT."
    )
