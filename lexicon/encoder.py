"""The sentence encoder: MiniLM-L6, as int8 ONNX."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

DIMENSIONS = 384


class Encoder:
    """Runs on one core; callers spread the work over processes."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(folder / "model.onnx"), options)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=256)
        self._tokenizer = tokenizer.compile()

    def encode(self, texts: Sequence[str], tokens: int = 128) -> NDArray[np.float32]:
        """A unit vector for the first `tokens` tokens of each text."""
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        # One text a run: the model quantises each batch as a whole, so in a batch
        # a text's vector would depend on its neighbours.
        for row, text in enumerate(texts):
            *pieces, end = self._tokenizer.encode(text[: tokens * 12]).ids
            ids = np.array([[*pieces[: tokens - 1], end]], np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors[row] = self._session.run(None, inputs)[0][0].mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
