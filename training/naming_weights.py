"""Writing the files that `naming.weights` reads."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike, NDArray

import naming

_FOLDER = Path(naming.__file__).parent / "data" / "weights"


def save_weights(model: str, names: Iterable[str], values: NDArray[np.floating]) -> None:
    weights = dict(zip(names, values.round(3).tolist(), strict=True))
    (_FOLDER / f"{model}.json").write_text(json.dumps(weights, indent=2) + "\n")


def save_array(model: str, values: NDArray[np.floating], dtype: DTypeLike = np.float32) -> None:
    np.save(_FOLDER / f"{model}.npy", values.astype(dtype))
