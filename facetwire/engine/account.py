"""The user that the local engine runs as, and folders that this user can reach.

The engine refuses to run as root, so root starts it under a user id of its own.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import click

from facetwire.settings import IS_ROOT

# Not `nobody`, whose other programs could read the data. Neither Debian nor systemd gives this out.
_ENGINE_ID = 65529


def process_options() -> dict[str, Any]:
    """Arguments of `subprocess.Popen` that start a process as the engine's user."""
    return {"user": _ENGINE_ID, "group": _ENGINE_ID, "extra_groups": []} if IS_ROOT else {}


def own_folder(folder: Path) -> Path:
    """Make a folder that only the engine's user can enter."""
    folder.mkdir(mode=0o700, exist_ok=True)
    if IS_ROOT and folder.stat().st_uid != _ENGINE_ID:
        subprocess.run(["chown", "-hR", f"{_ENGINE_ID}:{_ENGINE_ID}", folder.resolve()], check=True)
    return folder


def reachable_folder(folder: Path, spare: Path) -> Path:
    """Make a folder that the engine's user can enter, and return its real path.

    Where a private parent is in the way, `folder` becomes a link to a new folder in `spare`.
    """
    if not os.path.lexists(folder):
        _make_public(folder.parent)
        if _can_enter(folder.parent):
            _make_public(folder)
        else:
            _make_public(spare)
            target = Path(tempfile.mkdtemp(prefix=f"{folder.name}-", dir=spare))
            target.chmod(0o755)
            try:
                folder.symlink_to(target)
            except FileExistsError:  # Another command was quicker.
                target.rmdir()
                return folder.resolve(strict=True)
            click.echo(
                f"The engine's user cannot enter {folder.parent}, so {folder} links to {target}.",
                err=True,
            )
    return folder.resolve(strict=True)


def _make_public(folder: Path) -> None:
    """Make whatever is missing of the path, whatever the umask. What exists keeps its mode."""
    if not folder.exists():
        _make_public(folder.parent)
        folder.mkdir(exist_ok=True)
        if IS_ROOT:
            folder.chmod(0o755)


def _can_enter(folder: Path) -> bool:
    return subprocess.run(["test", "-x", folder], cwd="/", **process_options()).returncode == 0
