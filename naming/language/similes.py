"""Finding "as wise as an owl" in running text."""

import re
from collections.abc import Iterator

# The vehicle must end its phrase: "as big as a football pitch" is not about football.
_SIMILE = re.compile(
    r"\b[Aa]s ([a-z]+) as (?:an? |the )?([a-z]{3,})"
    r"(?=\s*(?:[^\w\s'’-]|$)| (?:and|in|on|but|when|with|to)\b)"
)
# "As long as a year" and its like compare nothing.
NOT_QUALITIES = {"early", "far", "few", "late", "little", "long", "many", "much", "soon", "well"}


def similes_in(text: str) -> Iterator[tuple[str, str]]:
    """Each simile's quality and vehicle."""
    return (pair for pair in _SIMILE.findall(text) if pair[0] not in NOT_QUALITIES)
