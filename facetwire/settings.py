"""Every setting, with its default and help. Read from FACETWIRE_* variables and a TOML file."""

import os
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from math import inf
from pathlib import Path
from typing import Any, Literal, Self

import click
import platformdirs

from es_mappings.errors import FacetwireError

CONFIG_VARIABLE = "FACETWIRE_CONFIG"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# The local engine refuses to run as root, and no other user can enter root's home.
SYSTEM_HOME, SYSTEM_CACHE = Path("/var/lib/facetwire"), Path("/var/cache/facetwire")


class SettingsError(FacetwireError):
    """A setting has a value that cannot be used."""


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _url(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise ValueError("it must start with http:// or https://")
    return text


def _urls(text: str) -> tuple[str, ...]:
    return tuple(map(_url, _names(text)))


_COUNT, _POSITIVE = click.IntRange(min=0), click.IntRange(min=1)


def _setting(default: Any, parse: Callable[[str], Any], help: str, *, secret: bool = False) -> Any:
    return field(default=default, repr=not secret, metadata={"parse": parse, "help": help})


@dataclass(frozen=True)
class Settings:
    """A setting's variable is FACETWIRE_ and its name in capitals; its TOML key is its name."""

    home: Path = _setting(
        SYSTEM_HOME if IS_ROOT else platformdirs.user_data_path("facetwire"),
        _path,
        "Folder for the local engine's data and for imported knowledge.",
    )
    cache: Path = _setting(
        SYSTEM_CACHE if IS_ROOT else platformdirs.user_cache_path("facetwire"),
        _path,
        "Folder for downloads.",
    )
    corpus: str = _setting("news", str, "The corpus that commands and the site use by default.")

    es_url: tuple[str, ...] = _setting(
        (), _urls, "The cluster's URL, or those of several of its nodes.", secret=True
    )
    es_api_key: str | None = _setting(None, str, "An encoded API key.", secret=True)
    es_username: str = _setting("elastic", str, "The user that goes with the password.")
    es_password: str | None = _setting(None, str, "That user's password.", secret=True)
    es_ca_file: Path | None = _setting(None, _path, "The authority that signed its certificate.")
    shards: int = _setting(1, _POSITIVE, "Shards of each new index of articles.")
    replicas: int | None = _setting(None, _COUNT, "Replicas of each new index.")
    engine_heap_mb: int = _setting(1024, click.IntRange(min=256), "The local engine's heap.")

    method: Literal["default", "paper"] = _setting(
        "default", click.Choice(["default", "paper"]), "How facets are discovered."
    )
    extractors: tuple[str, ...] | None = _setting(None, _names, "Extractors of important terms.")
    resources: tuple[str, ...] | None = _setting(None, _names, "Context resources.")
    workers: int | None = _setting(None, _POSITIVE, "Processes that analyse articles.")
    dask: str | None = _setting(None, str, "A Dask scheduler, whose workers analyse them instead.")

    wikipedia: bool = _setting(True, click.BOOL, "Use the Wikipedia store, once one is imported.")
    vocabularies: tuple[str, ...] | None = _setting(
        None, _names, "The imported vocabularies that builds use."
    )
    searxng_url: str | None = _setting(
        None, _url, "A SearXNG instance. Setting it sends the corpus's terms there.", secret=True
    )
    web_budget: int = _setting(500, _COUNT, "Web requests that one build may use.")
    web_pages: int = _setting(1, _POSITIVE, "Result pages read for each term.")
    web_pause: float = _setting(
        1.0, click.FloatRange(0, inf, max_open=True), "Seconds between web requests."
    )
    web_timeout: float = _setting(
        30.0,
        click.FloatRange(0, inf, min_open=True, max_open=True),
        "Seconds to wait for SearXNG or Wikimedia to answer.",
    )
    wikimedia_url: str = _setting("https://dumps.wikimedia.org", _url, "Where dumps are found.")
    contact: str | None = _setting(None, str, "Your e-mail address or site, sent to Wikimedia.")

    bind: str = _setting("127.0.0.1:8000", str, "Where the site listens.")
    site_workers: int = _setting(2, _POSITIVE, "Processes that serve the site.")
    hosts: tuple[str, ...] = _setting((), _names, "The site's host names, besides loopback.")
    proxies: int = _setting(0, _COUNT, "Reverse proxies whose X-Forwarded headers are trusted.")
    admin_password: str | None = _setting(None, str, "Opens the admin pages.", secret=True)
    admin_token: str | None = _setting(None, str, "Opens the admin routes.", secret=True)
    private: bool = _setting(False, click.BOOL, "Put the whole site behind log-in.")
    reader_password: str | None = _setting(
        None, str, "Lets readers into a private site.", secret=True
    )
    max_upload_mb: int = _setting(500, _POSITIVE, "The largest file that an admin may upload.")

    pypi_mirror: str | None = _setting(
        None, _url, "A simple index of Python packages.", secret=True
    )
    conda_mirror: str | None = _setting(None, _url, "A mirror of conda-forge.", secret=True)
    model_mirror: str | None = _setting(None, _url, "A mirror of huggingface.co.", secret=True)

    @classmethod
    def load(cls, environ: Mapping[str, str] = os.environ) -> Self:
        """Variables override the file, which overrides the defaults. An empty value is unset."""
        path = config_file(environ)
        written = _read_file(path) if path.exists() or environ.get(CONFIG_VARIABLE) else {}
        values = {}
        for setting in fields(cls):
            source = variable(setting.name)
            text = environ.get(source)
            if not text:
                source, text = f"{setting.name} in {path}", written.get(setting.name)
            if text:
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except (ValueError, click.BadParameter) as error:
                    hint = setting.metadata["help"]
                    reason = str(error).rstrip(".")
                    raise SettingsError(f"{source} cannot be used: {reason}. ({hint})") from None
        return cls(**values)

    def environ(self) -> dict[str, str]:
        """The variables that give another process these settings."""
        values = {setting.name: getattr(self, setting.name) for setting in fields(self)}
        return {variable(name): _as_text(value) for name, value in values.items()}


def variable(name: str) -> str:
    return f"FACETWIRE_{name.upper()}"


def config_file(environ: Mapping[str, str] = os.environ) -> Path:
    named = environ.get(CONFIG_VARIABLE)
    return _path(named) if named else platformdirs.user_config_path("facetwire") / "config.toml"


def _as_text(value: object) -> str:
    if isinstance(value, tuple | list):
        return ",".join(map(str, value)) or ","
    return "" if value is None else str(value)


def _read_file(path: Path) -> dict[str, str]:
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SettingsError(f"The settings file {path} cannot be read: {error}") from error
    known = [setting.name for setting in fields(Settings)]
    for name in written:
        if name not in known:
            likely = get_close_matches(name.lower().removeprefix("facetwire_"), known, n=1)
            hint = f" Did you mean {likely[0]}?" if likely else ""
            raise SettingsError(f"{path} names an unknown setting, {name}.{hint}")
    return {name: _as_text(value) for name, value in written.items()}
