"""The kinds of names, as one hierarchy whose top level is the type of a name."""

from functools import cache

import numpy as np

from indexer.hierarchies.branches import Branch, hierarchy
from indexer.terms import FACETS, Concept
from lexicon.vectors import Vectors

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
