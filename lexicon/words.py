"""Words as strings."""

import re
from importlib.resources import files

FUNCTION_WORDS = frozenset(
    files("lexicon").joinpath("data/function-words.txt").read_text("utf-8").split()
)
_POSSESSIVE = re.compile(rb"'[sS]\b")
_GENERAL_PUNCTUATION = re.compile(rb"\xe2\x80.")  # Quotation marks and dashes, in UTF-8.
_OTHER_PUNCTUATION = re.compile(r"[^\x00-\x7f](?<!\w)")
_LOWER_CASE_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()


def singular(word: str) -> str:
    """Harman's S-stemmer: not always a real word, but the same for both numbers."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")) or word == "news":
        return word[:-2] + "y" if word.endswith("ie") and len(word) > 4 else word
    if word.endswith("ies") and len(word) > 5:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def words(text: str) -> list[str]:
    """The words of a text in lower case, without full stops, apostrophes or a possessive s."""
    # Bytes translate many times faster than text does.
    plain = _POSSESSIVE.sub(b"", text.encode().replace("’".encode(), b"'"))
    plain = _GENERAL_PUNCTUATION.sub(b" ", plain).translate(_LOWER_CASE_WORDS, b"'.")
    if plain.isascii():
        return plain.decode().split()
    return _OTHER_PUNCTUATION.sub(" ", plain.decode().lower()).split()
