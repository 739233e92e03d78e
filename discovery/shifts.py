"""Which terms grow when a database is expanded with context (Dakka and Ipeirotis, IV-C)."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

# Twice the statistic is chi-squared with one degree of freedom; this is p = 0.05.
SIGNIFICANT = 1.92


class Shift(NamedTuple):
    term: str
    df: int
    df_c: int
    shift_f: int
    shift_r: int
    log_likelihood: float

    @property
    def selected(self) -> bool:
        return self.shift_f > 0 and self.shift_r > 0 and self.log_likelihood >= SIGNIFICANT


class Ranking:
    """Ranks by document frequency. Tied counts share a rank, and 0 comes after the last."""

    def __init__(self, frequencies: Iterable[int]) -> None:
        self._ascending = sorted(frequencies)

    def rank(self, frequency: int) -> int:
        return 1 + len(self._ascending) - bisect_right(self._ascending, frequency)

    def bin(self, frequency: int) -> int:
        """The ceiling of log2 of the rank."""
        return (self.rank(frequency) - 1).bit_length()


def log_binomial(p: float, k: int, n: int) -> float:
    """log L(p, k, n), where 0 log 0 is 0."""
    return (k * math.log(p) if k else 0.0) + ((n - k) * math.log1p(-p) if k < n else 0.0)


def log_likelihood_ratio(k1: int, n1: int, k2: int, n2: int) -> float:
    """Dunning's -log(lambda) for k1 of n1 against k2 of n2."""
    pooled = (k1 + k2) / (n1 + n2)
    return sum(
        log_binomial(k / n, k, n) - log_binomial(pooled, k, n) for k, n in ((k1, n1), (k2, n2))
    )


def log_likelihood(df: int, df_c: int, n: int) -> float:
    return log_likelihood_ratio(df_c, n, df, n)


def shifts(
    df: Mapping[str, int], added: Mapping[str, int], n: int, others: Collection[int] = ()
) -> list[Shift]:
    """The evidence on each term that expansion added, by falling log-likelihood.

    `added` counts the documents, of `n`, that gained a term which they did not already hold.
    `others` has the df of any terms that are in neither.
    """
    df_c = {**df, **{term: df.get(term, 0) + count for term, count in added.items()}}
    original, expanded = (Ranking([*one.values(), *others]) for one in (df, df_c))
    found = []
    for term in added:
        before, after = df.get(term, 0), df_c[term]
        shift_r = original.bin(before) - expanded.bin(after)
        found.append(
            Shift(term, before, after, after - before, shift_r, log_likelihood(before, after, n))
        )
    return sorted(found, key=lambda shift: (-shift.log_likelihood, shift.term))
