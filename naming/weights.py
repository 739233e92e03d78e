"""The files in naming/data. `python -m training` writes those that hold fitted weights."""

from functools import cache
from importlib.resources import files

import numpy as np
import orjson
from numpy.typing import NDArray

_DATA = files("naming") / "data"


def data_file(name: str) -> str:
    return _DATA.joinpath(name).read_text("utf-8")


@cache
def fitted(model: str) -> dict[str, float]:
    weights: dict[str, float] = orjson.loads(data_file(f"weights/{model}.json"))
    return weights


def chances(vectors: NDArray[np.float32], model: str) -> NDArray[np.float32]:
    """Of each class, by logistic regression. The last row of the weights is the intercept."""
    weights = fitted_array(model)
    odds = np.exp(vectors @ weights[:-1] + weights[-1])
    shares: NDArray[np.float32] = odds / odds.sum(axis=-1, keepdims=True)
    return shares


@cache
def fitted_array(model: str) -> NDArray[np.float32]:
    with _DATA.joinpath(f"weights/{model}.npy").open("rb") as file:
        weights: NDArray[np.float32] = np.load(file).astype(np.float32)
    return weights
