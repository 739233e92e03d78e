"""Choosing a varied list, so that a few good syllables don't fill it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from naming.records import Candidate, Method

_TEMPLATES_IN_TEN = 2


def diversify(
    candidates: Sequence[Candidate],
    appeals: Sequence[float],
    method: Method,
    count: int,
    most_each: int,
    free: Collection[str],
    limit_templates: bool,
) -> list[tuple[int, float]]:
    """The places of up to `count` names, each with its appeal after the discounts for repetition.

    No part or source word is in more than `most_each` of them, but for those in `free`.
    With `limit_templates`, each ten places have at most two templates.
    """
    by_part, by_word = defaultdict(list), defaultdict(list)
    for place, candidate in enumerate(candidates):
        for part in method.repeatable(candidate):
            by_part[part].append(place)
        for word in {*candidate.parts, *candidate.words}:
            by_word[word].append(place)
    styles = np.unique([candidate.style for candidate in candidates], return_inverse=True)[1]
    sizes = np.array([len(candidate.parts) for candidate in candidates], float)
    left, open_ = np.array(appeals, float), np.ones(len(candidates), bool)
    used: Counter[str] = Counter()
    chosen: list[tuple[int, float]] = []
    templates = np.array([limit_templates and c.is_template for c in candidates], bool)
    while len(chosen) < count:
        this_ten = [place for place, _ in chosen[len(chosen) // 10 * 10 :]]
        allowed = open_ & ~templates if templates[this_ten].sum() >= _TEMPLATES_IN_TEN else open_
        if not allowed.any():
            break
        best = int(np.where(allowed, left, -np.inf).argmax())
        # A template that had to wait must not outscore the names above it.
        chosen.append((best, min(float(left[best]), chosen[-1][1] if chosen else np.inf)))
        open_[best] = False
        shared = np.zeros(len(candidates))
        for part in method.repeatable(candidates[best]).difference(free):
            shared[by_part[part]] += 1
        left *= method.discount(shared, sizes, (styles == styles[best]).astype(float))
        for word in {*candidates[best].parts, *candidates[best].words}.difference(free):
            used[word] += 1
            if used[word] >= most_each:
                open_[by_word[word]] = False
    return chosen
