"""The fitted weights. `python -m benchmarks.naming fit` makes them."""

from functools import cache
from importlib.resources import files

import orjson


@cache
def fitted(model: str) -> dict[str, float]:
    weights: dict[str, float] = orjson.loads(
        files("naming").joinpath("data/weights.json").read_bytes()
    )[model]
    return weights
