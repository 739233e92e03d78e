"""The words and endings in naming/data/affixes.toml, which names are built with."""

import tomllib
from typing import NamedTuple

from naming.weights import data_file


class Kind(NamedTuple):
    """The words that frame a subject as a podcast, a newsletter and so on."""

    name: str
    cues: list[str]
    templates: list[str]  # each with a {} for the subject
    endings: list[str]

    @property
    def is_brand(self) -> bool:
        """Whether it wants a coined name, closed up, rather than a title."""
        return self.name == "product"


_AFFIXES = tomllib.loads(data_file("affixes.toml"))
HOSTS: list[str] = _AFFIXES["hosts"].split()
FILLER = frozenset(_AFFIXES["filler"].split())
RHYMERS: list[str] = _AFFIXES["rhymers"].split()
SOBER_TEMPLATES: list[str] = _AFFIXES["sober_templates"].split(", ")
CLIPPINGS: dict[str, str] = _AFFIXES["clippings"]
KINDS = {
    name: Kind(name, own["cues"].split(), own["templates"].split(", "), own["endings"].split())
    for name, own in _AFFIXES["kinds"].items()
}
TEMPLATE_WORDS = frozenset(
    word
    for kind in KINDS.values()
    for word in " ".join(kind.templates).lower().replace("{}", " ").split()
)
