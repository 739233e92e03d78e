"""Every setting, with its default and help. Read from FACETWIRE_* variables and a TOML file."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
)
from pydantic.dataclasses import dataclass

from es_mappings.errors import FacetwireError

CONFIG_VARIABLE = "FACETWIRE_CONFIG"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# The local engine refuses to run as root, and no other user can enter root's home.
SYSTEM_HOME, SYSTEM_CACHE = Path("/var/lib/facetwire"), Path("/var/cache/facetwire")


class SettingsError(FacetwireError):
    """A setting has a value that cannot be used."""


def _split(value: object) -> object:
    if isinstance(value, str):
        return [name.strip() for name in value.split(",") if name.strip()]
    return value


def _check_url(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise ValueError("it must start with http:// or https://")
    return text


Names = Annotated[tuple[str, ...], BeforeValidator(_split)]
Url = Annotated[str, AfterValidator(_check_url)]
Urls = Annotated[tuple[Url, ...], BeforeValidator(_split)]
FullPath = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Seconds = Annotated[float, Field(allow_inf_nan=False)]


def _setting(default: Any, help: str, *, secret: bool = False, **limits: Any) -> Any:
    return Field(default, description=help, repr=not secret, **limits)


@dataclass(frozen=True)
class Settings:
    """A setting's variable is FACETWIRE_ and its name in capitals; its TOML key is its name."""

    home: FullPath = _setting(
        SYSTEM_HOME if IS_ROOT else platformdirs.user_data_path("facetwire"),
        "Folder for the local engine's data and for imported knowledge.",
    )
    cache: FullPath = _setting(
        SYSTEM_CACHE if IS_ROOT else platformdirs.user_cache_path("facetwire"),
        "Folder for downloads.",
    )
    corpus: str = _setting("news", "The corpus that commands and the site use by default.")

    es_url: Urls = _setting((), "The cluster's URL, or those of several of its nodes.", secret=True)
    es_api_key: str | None = _setting(None, "An encoded API key.", secret=True)
    es_username: str = _setting("elastic", "The user that goes with the password.")
    es_password: str | None = _setting(None, "That user's password.", secret=True)
    es_ca_file: FullPath | None = _setting(None, "The authority that signed its certificate.")
    shards: PositiveInt = _setting(1, "Shards of each new index of articles.")
    replicas: NonNegativeInt | None = _setting(None, "Replicas of each new index.")
    engine_heap_mb: int = _setting(1024, "The local engine's heap.", ge=256)

    method: Literal["default", "paper"] = _setting("default", "How facets are discovered.")
    extractors: Names | None = _setting(None, "Extractors of important terms.")
    resources: Names | None = _setting(None, "Context resources.")
    workers: PositiveInt | None = _setting(None, "Processes that analyse articles.")
    dask: str | None = _setting(None, "A Dask scheduler, whose workers analyse them instead.")

    wikipedia: bool = _setting(True, "Use the Wikipedia store, once one is imported.")
    vocabularies: Names | None = _setting(None, "The imported vocabularies that builds use.")
    searxng_url: Url | None = _setting(
        None, "A SearXNG instance. Setting it sends the corpus's terms there.", secret=True
    )
    web_budget: NonNegativeInt = _setting(500, "Web requests that one build may use.")
    web_pages: PositiveInt = _setting(1, "Result pages read for each term.")
    web_pause: Seconds = _setting(1.0, "Seconds between web requests.", ge=0)
    web_timeout: Seconds = _setting(
        30.0, "Seconds to wait for SearXNG or Wikimedia to answer.", gt=0
    )
    wikimedia_url: Url = _setting("https://dumps.wikimedia.org", "Where dumps are found.")
    contact: str | None = _setting(None, "Your e-mail address or site, sent to Wikimedia.")

    bind: str = _setting("127.0.0.1:8000", "Where the site listens.")
    site_workers: PositiveInt = _setting(2, "Processes that serve the site.")
    hosts: Names = _setting((), "The site's host names, besides loopback.")
    proxies: NonNegativeInt = _setting(0, "Reverse proxies whose X-Forwarded headers are trusted.")
    admin_password: str | None = _setting(None, "Opens the admin pages.", secret=True)
    admin_token: str | None = _setting(None, "Opens the admin routes.", secret=True)
    private: bool = _setting(False, "Put the whole site behind log-in.")
    reader_password: str | None = _setting(None, "Lets readers into a private site.", secret=True)
    max_upload_mb: PositiveInt = _setting(500, "The largest file that an admin may upload.")

    pypi_mirror: Url | None = _setting(None, "A simple index of Python packages.", secret=True)
    conda_mirror: Url | None = _setting(None, "A mirror of conda-forge.", secret=True)
    model_mirror: Url | None = _setting(None, "A mirror of huggingface.co.", secret=True)

    @classmethod
    def load(cls, environ: Mapping[str, str] = os.environ) -> Self:
        """Variables override the file, which overrides the defaults. An empty value is unset."""
        path = config_file(environ)
        written = _read_file(path) if path.exists() or environ.get(CONFIG_VARIABLE) else {}
        names = [setting.name for setting in fields(cls)]
        given: dict[str, Any] = {n: environ.get(variable(n)) or written.get(n) for n in names}
        try:
            return cls(**{name: text for name, text in given.items() if text})
        except ValidationError as error:
            first = error.errors()[0]
            name, reason = str(first["loc"][0]), first["msg"].removeprefix("Value error, ")
            source = variable(name) if environ.get(variable(name)) else f"{name} in {path}"
            hint = cls.__pydantic_fields__[name].description  # type: ignore[attr-defined]
            raise SettingsError(f"{source} cannot be used: {reason}. ({hint})") from None

    def environ(self) -> dict[str, str]:
        """The variables that give another process these settings."""
        values = {setting.name: getattr(self, setting.name) for setting in fields(self)}
        return {variable(name): _as_text(value) for name, value in values.items()}


def variable(name: str) -> str:
    return f"FACETWIRE_{name.upper()}"


def config_file(environ: Mapping[str, str] = os.environ) -> Path:
    named = environ.get(CONFIG_VARIABLE)
    return (
        Path(named).expanduser().absolute()
        if named
        else platformdirs.user_config_path("facetwire") / "config.toml"
    )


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
