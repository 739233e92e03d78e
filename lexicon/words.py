"""Words as strings."""

import re
from importlib.resources import files

FUNCTION_WORDS = frozenset(
    files("lexicon").joinpath("data/function-words.txt").read_text("utf-8").split()
)
_SILENT, _WORD = re.compile(r"['’]s\b|['’.]"), re.compile(r"[^\W_]+")


def singular(word: str) -> str:
    """Harman's S-stemmer: not always a real word, but the same for both numbers."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")) or word == "news":
        return word[:-2] + "y" if word.endswith("ie") and len(word) > 4 else word
    if word.endswith("ies") and len(word) > 5:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def words(text: str) -> list[str]:
    """The words of a text in lower case, without full stops, apostrophes or a possessive s."""
    return _WORD.findall(_SILENT.sub("", text.lower()))
