"""The kinds of names and of running stories. The top level of the hierarchy is a name's type."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import TypeVar

import numpy as np

from indexer.hierarchies.branches import Branch, hierarchy
from indexer.terms import FACETS, Concept
from lexicon.vectors import Vectors
from lexicon.words import singular

Entry = TypeVar("Entry")

LANDMARKS = Concept("landmark", "Buildings and landmarks")
# A "subject" is a named law, product or disease, and a "part" a given name or surname alone.
_WITHOUT_A_FACET = (LANDMARKS.key, "subject", "place", "part", "none")


@cache
def kinds() -> dict[str, Branch]:
    """By key, with parents first."""
    found = {key: Branch((Concept(key, key),), {}) for key in _WITHOUT_A_FACET}
    for kind, facet in FACETS.items():
        top = Concept(kind, facet)
        found[kind] = Branch((top,), {})
        for key, branch in hierarchy(f"kinds/{kind}.toml").items():
            found[key] = Branch((top, *branch.path), branch.facts)
    return found


@cache
def lineages() -> Vectors:
    """A row for each kind, with 1 for itself and for those above it."""
    paths = [{step.key for step in branch.path} for branch in kinds().values()]
    return np.array([[key in path for key in kinds()] for path in paths], np.float32)


@cache
def columns() -> dict[str, int]:
    """Each kind's place in an array."""
    return {key: column for column, key in enumerate(kinds())}


@cache
def story_nouns(*topics: str) -> dict[str, Branch]:
    """The kind of story that each noun tells in these topics, by the noun in the singular."""
    branches = hierarchy("kinds/event.toml") | hierarchy("kinds/story.toml")
    return {
        singular(noun): one
        for fact in ("stories", *(f"{topic}-stories" for topic in topics))
        for one in branches.values()
        for noun in one.listed(fact)
    }


@lru_cache(1 << 12)
def story_kind(label: str, *topics: str) -> Branch | None:
    words = re.split(" (?:in|for|of|on) (?=[^a-z])", label)[0].lower().replace("-", " ").split()
    return by_ending(story_nouns(*topics), words)


def by_ending(table: Mapping[str, Entry], words: Sequence[str]) -> Entry | None:
    """The entry for the longest ending of these words that has one, in the singular."""
    endings = (singular(" ".join(words[start:])) for start in range(len(words)))
    return next(filter(None, map(table.get, endings)), None)
