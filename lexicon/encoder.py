"""The sentence encoder: MiniLM-L6, as int8 ONNX."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

DIMENSIONS = 384
_BATCH = 32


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
            vectors[row] = self._run([[*pieces[: tokens - 1], end]])[0]
        return vectors

    def encode_table(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """As `encode` for a fixed list of short texts, in batches, which is three times as fast.

        A vector depends slightly on the rest of the list.
        """
        encoded = [list(self._tokenizer.encode(text).ids) for text in texts]
        lengths = np.array([len(ids) for ids in encoded])
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
                vectors[batch] = self._run([encoded[row] for row in batch])
        return vectors

    def _run(self, batch: list[list[int]]) -> NDArray[np.float32]:
        ids = np.array(batch, np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vectors: NDArray[np.float32] = self._session.run(None, inputs)[0].mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
