"""A b-bit MinHash: enough to know a text again, and too little to recover any of its words."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple, Self

_HASHES, _BAND = 64, 4


class MinHash(NamedTuple):
    size: int  # of the set
    values: str  # in hexadecimal, one byte of the least value under each hash function

    @classmethod
    def of(cls, members: Collection[int]) -> Self:
        if not members:
            return cls(0, "")
        import numpy as np  # Edits need none of this, and should start quickly.

        seeds = np.frombuffer(hashlib.shake_128(b"minhash").digest(16 * _HASHES), "<u8")
        column = np.fromiter(members, np.uint64)[:, None]
        least = (column * (seeds[:_HASHES] | np.uint64(1)) + seeds[_HASHES:]).min(axis=0)
        return cls(len(members), (least >> np.uint64(32)).astype(np.uint8).tobytes().hex())

    def jaccard(self, other: Self) -> float:
        both = zip(bytes.fromhex(self.values), bytes.fromhex(other.values), strict=False)
        return sum(a == b for a, b in both) / _HASHES

    def containment(self, other: Self) -> float:
        """The share of the smaller set that is in the other."""
        jaccard = self.jaccard(other)
        common = jaccard * (self.size + other.size) / (1 + jaccard)
        return min(1, common / max(min(self.size, other.size), 1))

    def bands(self) -> list[str]:
        """Similar sets are very likely to have one of these in common."""
        width = 2 * _BAND
        return [f"{at}:{self.values[at : at + width]}" for at in range(0, len(self.values), width)]
