"""How much a phrase reads like a heading, on its words alone: "travel ban", but not "new plan"."""

import math
from collections.abc import Container

from indexer.analysis.english import English
from indexer.analysis.subjects.keyphrases import subject_key

# WordNet's categories of noun.
_CATEGORY_ODDS = {
    **dict.fromkeys(("animal", "plant", "food", "substance"), 1.2),
    **dict.fromkeys(("time", "quantity", "relation", "Tops", "shape", "feeling", "motive"), -0.7),
    "": -0.7,
    "person": -1.3,
}
_AMOUNTS = {"time", "quantity"}
_GOODS = {"plant", "food", "substance"}
# The other weights, also in log odds.
_CUE, _NARROWS_A_CUE, _COMPOUND, _EVERYDAY, _LOOSE_MODIFIER = 1.5, 0.6, 0.65, -0.4, -0.6
_ACTIVITY = 0.9


def wording_odds(phrase: str, english: English, cues: Container[str]) -> float:
    """`cues` holds the taxonomy's, by `subject_key`."""
    *modifiers, last = words = phrase.removeprefix("the ").replace("-", " ").split()
    abbreviated = not all(english.lemma(word) or len(word) > 5 for word in words)
    # A cue that the taxonomy does not list as narrower only says its topic again.
    if abbreviated or subject_key(phrase) in cues or last.endswith("ed") or _is_an_amount(words, english):
        return -math.inf
    known = english.noun(" ".join(words))
    head = known or english.entry(last)
    if phrase.startswith("the "):
        return _CUE
    odds = _ACTIVITY * last.endswith("ing")
    odds += _CATEGORY_ODDS.get(head.category, 0) if head else 0
    if not modifiers:
        # WordNet lists "rates" apart, but it is counted with "rate".
        return odds + _EVERYDAY * math.log1p((english.entry(last) or head).uses) if head else odds
    return (
        odds
        + _COMPOUND * (known is not None)
        + _NARROWS_A_CUE * (subject_key(" ".join(modifiers)) in cues)
        + _LOOSE_MODIFIER * (not all(_classifies(word, english) for word in modifiers))
    )


def is_a_good(phrase: str, english: English) -> bool:
    entry = english.noun(phrase)
    return entry is not None and entry.category in _GOODS and entry.senses < 3


def _is_an_amount(words: list[str], english: English) -> bool:
    """Such as "cubic feet", or what is left of "a ten-year bond"."""
    entries = [english.noun(word) for word in words]
    return (
        len(words) > 1
        and any(entry and entry.category in _AMOUNTS for entry in (entries[0], entries[-1]))
        and not english.noun(" ".join(words))
    )


def _classifies(word: str, english: English) -> bool:
    """Whether a modifier says what kind of thing follows: a noun, or an uncommon adjective."""
    entry = english.entry(word)
    if entry is None or len(word) < 3:
        return False
    return entry.uses < 10 or (
        entry.noun_share >= 0.05 and entry.noun_share + entry.verb_share > 0.7
    )
