"""The world's places and their names."""

import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from lexicon import Lexicon

Level = Literal["region", "country", "area", "city"]
FACET = "Places"
SUPPLEMENT = files("lexicon.places").joinpath("data/places.toml")
FAMOUS = 1_000_000


class Place(NamedTuple):
    key: str
    label: str
    parent: str | None
    level: Level
    # The population that the name carries alone. Below `FAMOUS` it needs context to be a place.
    renown: int
    # How much news it makes, in arbitrary units. Venice makes far more than its size would suggest.
    fame: int = 0

    @property
    def famous(self) -> bool:
        return self.renown >= FAMOUS


class Gazetteer:
    """Names and adjectives are looked up by their `term_key`."""

    def __init__(self, compiled: dict[str, Any]) -> None:
        self._places: dict[str, list[Any]] = compiled["places"]
        self.names: dict[str, list[str]] = compiled["names"]  # most renowned first
        self.adjectives: dict[str, str] = compiled["adjectives"]
        self.abbreviations: dict[str, str] = compiled["abbreviations"]
        self.countries: list[str] = compiled["countries"]
        self.definite: dict[str, str] = compiled["definite"]  # places only after "the"
        self.sizes: dict[str, int] = compiled["sizes"]  # the fame of all the towns in a place
        self.lineage = cache(self._lineage)
        self.former_keys: dict[str, str] = compiled["former_keys"]

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def _lineage(self, key: str) -> tuple[Place, ...]:
        """From the continent down to this place."""
        place = Place(key, *self._places[key])
        return (*self.lineage(place.parent), place) if place.parent else (place,)

    def place(self, key: str) -> Place:
        return self.lineage(key)[-1]

    def likeliest(self, name: str) -> str | None:
        """The key of the place that a name or adjective means with no context."""
        return self.adjectives.get(name) or next(iter(self.names.get(name, ())), None)

    def famous(self, name: str) -> bool:
        """Whether a name or adjective is a place's unless something says otherwise."""
        return name in self.adjectives or (
            name in self.names and self.place(self.names[name][0]).famous
        )


@cache
def gazetteer(lexicon: Lexicon) -> Gazetteer:
    def build(folder: Path) -> None:
        from lexicon.places.compiling import Compiler

        (folder / "places.json").write_bytes(orjson.dumps(Compiler(lexicon).compiled()))

    # Any change to the supplement or to the compiler makes a new folder.
    sources = SUPPLEMENT, files("lexicon.places").joinpath("compiling.py")
    version = zlib.crc32(b"".join(source.read_bytes() for source in sources))
    folder = lexicon.folder(f"gazetteer-2-{version:08x}", build)
    return Gazetteer(orjson.loads((folder / "places.json").read_bytes()))
