import numpy as np
import pytest

from indexer.scorer import Scorer
from training.scorers import Examples, fit_and_save


@pytest.mark.parametrize(
    ("hidden", "rule"), [(0, lambda a, b: a > 100 * b), (8, lambda a, b: a * b > 0)]
)
def test_saved_weights_judge_unscaled_features_by_name(tmp_path, hidden, rule):
    random = np.random.default_rng(0)

    def examples():
        a, b = 100 * random.normal(size=200), random.normal(size=200)
        return Examples({"a": a, "b": b}, rule(a, b))

    fit_and_save({"one": examples(), "two": examples()}, tmp_path / "w.json", hidden=hidden)
    features, truth = examples()
    found = Scorer.load(tmp_path / "w.json").probabilities(dict(reversed(features.items())))
    assert np.mean((found > 0.5) == truth) > 0.9
