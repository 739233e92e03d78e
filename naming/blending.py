"""Blends of two words: the start of one and the end of the other, ranked as people make them."""

import math
from dataclasses import dataclass
from os.path import commonprefix

from naming.language.dictionary import Dictionary
from naming.language.sounds import Shape, hyphenate, shape, written_vowels
from naming.weights import fitted

_VOWELS = "aeiouy"


@dataclass(frozen=True, slots=True)
class Blend:
    """`head` and `tail` are all that it keeps of each word, so they may overlap."""

    text: str
    first: str
    second: str
    head: str
    tail: str

    @classmethod
    def of(cls, text: str, first: str, second: str) -> "Blend":
        tail = commonprefix([text[::-1], second[::-1]])[::-1]
        return cls(text, first, second, commonprefix([text, first]), tail)

    @property
    def overlap(self) -> int:
        return len(self.head) + len(self.tail) - len(self.text)

    @property
    def parts(self) -> tuple[str, str]:
        cut = min(len(self.head), len(self.text) - 1)
        return self.text[:cut], self.text[cut:]


def all_blends(first: str, second: str) -> list[Blend]:
    texts = {
        first[:end] + second[start:]
        for end in range(1, len(first) + 1)
        for start in range(len(second))
    }
    return [Blend.of(text, first, second) for text in sorted(texts - {first, second})]


def ranked_blends(first: str, second: str, dictionary: Dictionary) -> list[tuple[Blend, float]]:
    """Every blend with the chance that it is the one people would coin, likeliest first."""
    blends = all_blends(first, second)
    odds = [math.exp(log_odds(blend, dictionary)) for blend in blends]
    total = sum(odds)
    return sorted(zip(blends, (odd / total for odd in odds), strict=True), key=lambda p: -p[1])


def log_odds(blend: Blend, dictionary: Dictionary) -> float:
    weights = fitted("blend")
    return sum(weights[name] * value for name, value in features(blend, dictionary).items())


def features(blend: Blend, dictionary: Dictionary) -> dict[str, float]:
    return {
        **_kept(blend, dictionary),
        **_rhythm(blend, shape(blend.first, dictionary), shape(blend.second, dictionary)),
        **_join(blend, dictionary),
    }


def _kept(blend: Blend, dictionary: Dictionary) -> dict[str, float]:
    """How much of each word is left to recognise it by."""
    first, second, head, tail = blend.first, blend.second, blend.head, blend.tail
    dropped = second[: len(second) - len(tail)]

    def is_word(piece: str) -> bool:
        return len(piece) > 2 and dictionary.entry(piece).frequency >= 3.3

    return {
        "first_share": len(head) / len(first),
        "second_share": len(tail) / len(second),
        "whole_first": head == first,
        "whole_short_first": head == first and len(first) <= 5,
        "whole_second": tail == second,
        "side_by_side": blend.text == first + second,
        "head_length": math.log(len(head)),
        "tail_length": math.log(len(tail)),
        "head_crowd": math.log1p(dictionary.affix_count(head)),
        "tail_crowd": math.log1p(dictionary.affix_count(tail, True)),
        "head_is_word": head != first and is_word(head),
        "tail_is_word": tail != second and is_word(tail),
        "drops_a_word": is_word(dropped),
        "is_everyday_word": dictionary.entry(blend.text).frequency >= 3.5,
        "inside_a_source": blend.text in first or blend.text in second,
    }


def _rhythm(blend: Blend, first: Shape, second: Shape) -> dict[str, float]:
    """Blends tend to keep the second word's length and stress, and to switch at like places."""
    end, start = len(blend.head), len(blend.second) - len(blend.tail)
    extra = len(written_vowels(blend.text)) - len(written_vowels(blend.second))
    longer = len(blend.text) - max(len(blend.first), len(blend.second))
    # Shared letters belong to both words, so the switch may come anywhere among them.
    cuts = [(end - back, start + blend.overlap - back) for back in range(blend.overlap + 1)]
    first_onsets, second_onsets = ({at for at, _ in s.vowels} for s in (first, second))
    first_breaks, second_breaks = _breaks(blend.first), _breaks(blend.second)
    stressed = second.vowels[second.stress][0]
    return {
        "same_syllables": extra == 0,
        "more_syllables": max(extra, 0),
        "fewer_syllables": max(-extra, 0),
        "longer": max(longer, 0),
        "shorter": max(-longer, 0),
        "length_gap": math.log1p(abs(len(blend.text) - len(blend.second))),
        "keeps_first_vowel": end >= first.vowels[0][1],
        "keeps_first_stress": end >= first.vowels[first.stress][1],
        "keeps_second_stress": start <= stressed,
        "switches_at_stress": any(b == stressed for _, b in cuts),
        "starts_at_stress": start == stressed - 1 and _kind(blend.tail[0]) == "consonant",
        "whole_first_in_rhythm": extra == 0 and blend.head == blend.first,
        "switches_at_vowels": any(a in first_onsets and b in second_onsets for a, b in cuts),
        "swaps_onsets": (first.vowels[0][0], second.vowels[0][0]) in cuts,
        "first_at_break": any(a in first_breaks for a, _ in cuts),
        "second_at_break": any(b in second_breaks for _, b in cuts),
        "splits_a_vowel": all(
            any(s < a < e for s, e in first.vowels) or any(s < b < e for s, e in second.vowels)
            for a, b in cuts
        ),
    }


def _join(blend: Blend, dictionary: Dictionary) -> dict[str, float]:
    """How smoothly one word runs into the other."""
    text, end = blend.text, len(blend.head)
    start = len(blend.second) - len(blend.tail)
    seam = slice(min(end, len(text) - len(blend.tail)), end + 2)
    triples = dictionary.letters.log_chances(text, 3)[seam]
    fours = dictionary.letters.log_chances(text, 4)[seam]
    kinds = [_kind(blend.head[-1]), _kind(blend.second[start - 1 : start])]
    following = [_kind(blend.first[end : end + 1]), _kind(blend.tail[0])]
    replaced = blend.second[:start]
    return {
        "overlaps": blend.overlap > 0,
        "overlap": min(blend.overlap, 4),
        "seam_triple": min(triples),
        "seam_four": sum(fours) / len(fours),
        "like_before": not blend.overlap and kinds[0] == kinds[1],
        "like_after": not blend.overlap and following[0] == following[1],
        "vowels_meet": not blend.overlap and kinds[0] == following[1] == "vowel",
        "consonants_meet": not blend.overlap and kinds[0] == following[1] == "consonant",
        "doubles_a_letter": not blend.overlap and blend.head[-1] == blend.tail[0],
        "echoes_replaced": len(set(replaced) & set(text[: len(text) - len(blend.tail)]))
        / max(len(replaced), 1),
        "repeats_itself": any(
            blend.head[at : at + 2] in text[end:] for at in range(len(blend.head) - 1)
        ),
    }


def _kind(letter: str) -> str:
    return "edge" if not letter else "vowel" if letter in _VOWELS else "consonant"


def _breaks(word: str) -> set[int]:
    syllables = hyphenate(word)
    return {len("".join(syllables[:count])) for count in range(len(syllables) + 1)}
