"""How English a spelling looks, on a scale fitted to people's ratings of made-up words."""

import math
import re
from functools import lru_cache

from naming.language.dictionary import Dictionary
from naming.language.letters import clusters
from naming.weights import fitted

# A cluster that some 150 words have is as good as any.
_ORDINARY = 5.0
_LAST_RIME = re.compile(r"[aeiouy]+[^aeiouy]*e?$|$")


def features(word: str, dictionary: Dictionary) -> dict[str, float]:
    letters = dictionary.letters
    onset, *rest = clusters(word)
    *inner, coda = rest or [onset]
    rime = _LAST_RIME.findall(word)[0] or word
    return {
        "bias": 1.0,
        "letter_chance": sum(letters.log_chances(word, 4)) / (len(word) + 1),
        "rarest_triple": letters.rarest_triple(word),
        "hardest_cluster": min(
            _ORDINARY, letters.onset(onset), letters.coda(coda), *map(letters.medial, inner)
        ),
        "familiar_edges": math.log1p(dictionary.affix_count(word[: len(onset) + 1]))
        + math.log1p(dictionary.affix_count(rime, True)),
    }


@lru_cache(50_000)
def pronounceability(word: str, dictionary: Dictionary) -> float:
    """From 0 to 1. A number is said as ordinary words are."""
    if word.isdigit():
        return 1.0
    weights = fitted("pronounceability")
    rating = sum(weights[name] * value for name, value in features(word, dictionary).items())
    return 0.5 + math.tanh(rating) / 2
