"""A component's state comes back with its types."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest

from indexer import state
from indexer.terms import Term
from lexicon.vectors import Vectors


@dataclass
class Weights:
    values: Vectors
    floor: float


class Learner:
    kinds_: dict[Term, tuple[str, ...]]
    seen_: frozenset[str]
    counts_: Counter[str]
    weights_: Weights


def test_types_and_values_survive():
    learner, restored = Learner(), Learner()
    learner.kinds_ = {Term("person", "ada", "Ada"): ("poet",)}
    learner.seen_, learner.counts_ = frozenset("ab"), Counter({"$array": 1})
    learner.weights_ = Weights(np.ones((2, 3), np.float32), -np.inf)
    learner.unannotated_, learner.unsaved = {1: np.int64(2)}, "scratch"
    state.restore(restored, state.loads(state.dumps(state.state_of(learner))))

    assert [*restored.kinds_][0].label == "Ada" and restored.kinds_ == learner.kinds_
    assert (restored.seen_, restored.counts_["absent"]) == (frozenset("ab"), 0)
    assert restored.counts_ == {"$array": 1} and restored.unannotated_ == {1: 2}
    assert restored.weights_.values.dtype == np.float32 and restored.weights_.floor == -np.inf
    assert not hasattr(restored, "unsaved")


@pytest.mark.parametrize("value", [object(), np.array([object()])])
def test_what_would_need_pickle_is_refused(value):
    with pytest.raises((TypeError, ValueError)):
        state.dumps({"value_": value})
