"""An editor's own weights, learnt from their choices by a ranking SVM."""

import heapq
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from naming.records import Scores
from naming.request import STYLES, Request, Shown
from naming.scoring import appeal

# How far one choice may move the weights, and by how much a preferred name should win.
# Both are in units of the weights' sum.
_PENALTY = 0.06
_MARGIN = 0.15
_PASSES = 20


def weights(
    request: Request, start: Scores, candidates: Sequence[Scores], score: Callable[[str], Scores]
) -> Scores:
    """`start`, adjusted to the request's likes and choices, with a weight for each style.

    A like counts as a choice of that name over the average of the best of `candidates`.
    `score` is for names that come without their scores.
    """
    if not candidates or not (request.likes or request.choices):
        return start

    def described(shown: Shown) -> Scores:
        scores = shown.scores or score(shown.name)
        styles = {style: float(style == shown.style) for style in STYLES if shown.style}
        return {name: scores[name] for name in start if name in scores} | styles

    best = heapq.nlargest(request.count, candidates, lambda scores: appeal(scores, start))
    average = {name: fmean(scores[name] for scores in best) for name in best[0]}
    average |= dict.fromkeys(STYLES, 1 / len(STYLES))
    choices = [(described(better), described(worse)) for better, worse in request.choices]
    return _rank_svm(start, choices + [(described(liked), average) for liked in request.likes])


def _rank_svm(start: Scores, choices: Sequence[tuple[Scores, Scores]]) -> Scores:
    """Minimises |w - start|²/2 + C Σ hinge(margin - w·(preferred - other)).

    Pulled towards `start` rather than zero, so a handful of choices adjusts the ranking and
    doesn't replace it. Solved by dual coordinate descent (Hsieh et al., 2008).
    """
    names = list(dict.fromkeys([*start, *(name for pair in choices for s in pair for name in s)]))
    scale = sum(start.values())
    learnt = np.array([start.get(name, 0.0) / scale for name in names])
    # A score that only one of the two names has says nothing.
    gaps = [
        np.array([better[n] - worse[n] if n in better and n in worse else 0.0 for n in names])
        for better, worse in choices
    ]
    duals = [0.0] * len(gaps)
    for _ in range(_PASSES):
        for place, gap in enumerate(gaps):
            if size := float(gap @ gap):
                dual = min(max(duals[place] + (_MARGIN - learnt @ gap) / size, 0.0), _PENALTY)
                learnt += (dual - duals[place]) * gap
                duals[place] = dual
    return dict(zip(names, (learnt * scale).tolist(), strict=True))
