"""Facts about a whole article: whether it is English, and which story it prints."""

from hashlib import blake2b

from indexer.document import Document
from lexicon.codes import WORD
from lexicon.english import English
from lexicon.words import FUNCTION_WORDS, words

# About a sixth of English prose, and rare in its neighbours.
_ONLY_ENGLISH = frozenset(
    "the and that with said from this have has by are it its his they".split()
)
_LAST_LATIN = "\u024f"
_OPENING_WORDS = 40


def is_english(document: Document, english: English) -> bool:
    """Tables, lists of names and bare headlines are given the benefit of the doubt."""
    opening = document.text[:800]
    found = opening.lower().split()
    if sum(map(_ONLY_ENGLISH.__contains__, found)) * 25 > len(found):
        return True
    letters = list(filter(str.isalpha, opening))
    if sum(letter > _LAST_LATIN for letter in letters) * 2 > len(letters):
        return False
    tokens = opening.split()
    lower = words(" ".join(filter(str.islower, tokens)))
    figures = sum(token[-1].isdigit() for token in tokens)
    if len(lower) < 8 or len(lower) * 2 < len(tokens) or figures * 12 > len(tokens):
        return True
    known = sum(
        word in FUNCTION_WORDS or len(word) > 3 and bool(english.lemma(word)) for word in lower
    )
    return known * 2 > len(lower)


def story(document: Document) -> str:
    """Reprints change the headline, the credits and the ending, but keep the opening."""
    opening = document.codes[document.title_codes :][: _OPENING_WORDS * 2]
    opening = opening[opening != 0][:_OPENING_WORDS]
    if len(opening) < _OPENING_WORDS:
        opening = document.codes
    return blake2b((opening & WORD).tobytes(), digest_size=10).hexdigest()
