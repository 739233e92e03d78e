"""Facts about a whole article: whether it is English, and which story it prints."""

from hashlib import blake2b

import numpy as np

from indexer.analysis.words import FUNCTION, WORD
from indexer.document import Document

_OPENING_WORDS = 40


def is_english(document: Document) -> bool:
    """Two fifths of English prose are function words. Tables and bare headlines pass too."""
    opening = document.text[:600]
    letters = [char for char in opening if char.isalpha()] if not opening.isascii() else []
    if sum(char > "ɏ" for char in letters) * 2 > len(letters):
        return False
    words = document.codes[document.title_codes :][:400]
    words = words[words != 0]
    return len(words) < 20 or np.count_nonzero(words & FUNCTION) >= 0.18 * len(words)


def story(document: Document) -> str:
    """Reprints change the headline, the credits and the ending, but keep the opening."""
    words = document.codes[document.title_codes :][: _OPENING_WORDS * 2]
    words = words[words != 0][:_OPENING_WORDS]
    if len(words) < _OPENING_WORDS:
        words = document.codes
    return blake2b((words & WORD).tobytes(), digest_size=10).hexdigest()
