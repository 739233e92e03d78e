"""Taking samples, and how many articles count as enough."""

import math
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

DRIFT = 0.05  # the share of its articles that may change before a corpus is sampled again


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many of the items, evenly spaced."""
    count = min(most, len(items))
    return [items[step * len(items) // count] for step in range(count)]


def least_support(articles: int) -> int:
    """How many articles a node needs: 2 among 20, 3 among 1,000, 8 among 25,000."""
    return max(2 + (articles > 400), round(math.sqrt(articles) / 20))
