"""Taking samples, and how many articles count as enough."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

Item = TypeVar("Item")

DRIFT = 0.05  # the share of its articles that may change before a corpus is sampled again


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many of the items, evenly spaced."""
    count = min(most, len(items))
    return [items[step * len(items) // count] for step in range(count)]


def summed(batches: Iterable[Mapping[Item, int]]) -> Counter[Item]:
    """The counts of all the batches together. Unlike `+`, it keeps totals of zero or less."""
    total: Counter[Item] = Counter()
    for counts in batches:
        total.update(counts)
    return total


def credit(had_node: bool) -> int:
    """What a term's evidence is multiplied by. One that had a node stays on half as much."""
    return 2 if had_node else 1


def least_support(articles: int) -> int:
    """How many articles a node needs: 2 among 20, 3 among 1,000, 8 among 25,000."""
    return max(2 + (articles > 400), round(math.sqrt(articles) / 20))
