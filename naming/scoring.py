"""The scores that both methods share. Each runs from 0 to 1."""

import math
from collections.abc import Mapping, Sequence

from naming.language.dictionary import Dictionary
from naming.language.sounds import syllable_count
from naming.records import Candidate, Scores

_SHORTEST_WORD = 3
# News usage is on a log scale that starts at about one article in this many.
_RAREST_SHARE = 100_000


def appeal(scores: Scores, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * score for name, score in scores.items())


def syllables(segments: Sequence[str], dictionary: Dictionary) -> int:
    return sum(syllable_count(segment, dictionary) for segment in segments)


def readability(candidate: Candidate, dictionary: Dictionary) -> float:
    """1 for two syllables and nine letters, and less for more, or for a long closed-up word."""
    spoken = syllables(candidate.segments, dictionary) - (candidate.segments[0] == "the")
    effort = 0.14 * max(spoken - 2, 0) + 0.03 * max(len(candidate.letters) - 9, 0)
    effort += 0.08 * max(max(map(len, candidate.name.split())) - 11, 0)
    return 1 / (1 + effort + effort**2)


def meaningful_split(letters: str, dictionary: Dictionary) -> list[str]:
    """The words of three letters or more that cover the most of a name, and as few as will do."""
    words = dictionary.words
    best: list[tuple[int, list[str]]] = [(0, [])]
    for end in range(1, len(letters) + 1):
        covered, split = best[-1]
        for start in range(end - _SHORTEST_WORD + 1):
            word = letters[start:end]
            if word in words and best[start][0] + len(word) > covered:
                covered, split = best[start][0] + len(word), [*best[start][1], word]
        best.append((covered, split))
    return best[-1][1]


def memorability(segments: Sequence[str], dictionary: Dictionary) -> float:
    """The paper's equation 4."""
    if all(len(word) >= _SHORTEST_WORD and word in dictionary.words for word in segments):
        return 1.0
    letters = "".join(segments)
    return sum(map(len, meaningful_split(letters, dictionary))) / len(letters)


def novelty(segments: Sequence[str], dictionary: Dictionary, is_known: bool = False) -> float:
    """Uniqueness in the language at large: under a half for any word, known name or phrase."""
    forms = {"".join(segments), " ".join(segments)}
    frequency = max(*map(dictionary.frequency, forms), float(is_known))
    return max(0.0, 0.5 - frequency / 12) if frequency else 1.0


def news_usage(share: float) -> float:
    """From a share of articles to a scale on which one article in thousands still shows."""
    return math.log1p(share * _RAREST_SHARE) / math.log1p(_RAREST_SHARE)


def recent_share(used: Mapping[int, float], totals: Mapping[int, float]) -> float:
    """The paper's equation 5: the mean share by period, each weighted by how late it comes.

    A period counts by its size too, or a stray early or late article would outweigh thousands.
    The first period has weight one, not zero, so that a corpus of one period has a share.
    """
    first = min(totals, default=0)
    whole = sum((period - first + 1) * total for period, total in totals.items())
    part = sum((period - first + 1) * count for period, count in used.items())
    return min(1.0, part / whole) if whole else 0.0
