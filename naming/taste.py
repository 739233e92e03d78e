"""An editor's own weights, learnt from their choices by a ranking SVM."""

from collections.abc import Sequence

import numpy as np

from naming.records import Scores

# How far one choice may move the weights, and by how much a preferred name should win.
# Both are in units of the weights' sum.
_BOLDNESS = 0.03
_MARGIN = 0.1
_PASSES = 20


def learn(start: Scores, choices: Sequence[tuple[Scores, Scores]]) -> Scores:
    """Minimises |w - start|²/2 + C Σ hinge(margin - w·(preferred - other)).

    Pulled towards `start` rather than zero, so a handful of choices adjusts the ranking and
    doesn't replace it. Solved by dual coordinate descent (Hsieh et al., 2008).
    """
    names = list(dict.fromkeys([*start, *(name for pair in choices for s in pair for name in s)]))
    scale = sum(start.values())
    weights = np.array([start.get(name, 0.0) / scale for name in names])
    # A score that only one of the two names has says nothing.
    gaps = [
        np.array([better[n] - worse[n] if n in better and n in worse else 0.0 for n in names])
        for better, worse in choices
    ]
    pulls = [0.0] * len(gaps)
    for _ in range(_PASSES):
        for place, gap in enumerate(gaps):
            if size := float(gap @ gap):
                pull = min(max(pulls[place] + (_MARGIN - weights @ gap) / size, 0.0), _BOLDNESS)
                weights += (pull - pulls[place]) * gap
                pulls[place] = pull
    return dict(zip(names, (weights * scale).tolist(), strict=True))
