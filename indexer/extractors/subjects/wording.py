"""How much a phrase reads like a heading, on its words alone: "travel ban", but not "new plan"."""

import math
from collections.abc import Container

from indexer.terms import subject_key
from lexicon.english import English
from lexicon.words import singular

# WordNet's categories of noun.
_CATEGORY_ODDS = {
    **dict.fromkeys(("animal", "plant", "food", "substance"), 1.5),
    **dict.fromkeys(("time", "quantity", "relation", "Tops", "shape", "feeling", "motive"), -0.7),
    "": -0.7,  # no noun
    "person": -1.0,
}
_AMOUNTS = {"time", "quantity"}
# The other weights, also in log odds.
_CUE, _EVERYDAY, _AMBIGUOUS, _ACTIVITY = 1.5, -0.37, -0.2, 1.1
_COMPOUND, _NARROWS_A_CUE, _LOOSE_MODIFIER = 0.9, 0.4, -1.5
# After a topic's word these only say the topic again: dairy industry, refugee crisis.
_EMPTY_HEADS = frozenset(
    """industry sector business company firm giant group official crisis scandal debate issue
    problem case attack outbreak pandemic plan policy measure program programme package system
    law bill legislation market crop campaign""".split()
)


def wording_odds(phrase: str, english: English, cues: Container[str]) -> float:
    """`cues` holds the taxonomy's, by `subject_key`."""
    *modifiers, last = words = phrase.replace("-", " ").split()
    narrows_a_cue = subject_key(" ".join(modifiers)) in cues
    if narrows_a_cue and singular(last) in _EMPTY_HEADS:
        return -math.inf
    abbreviated = not all(english.lemma(word) or len(word) > 5 for word in words)
    if abbreviated or last.endswith("ed") or _is_an_amount(words, english):
        return -math.inf
    compound = english.noun(" ".join(words)) if modifiers else None
    head = compound or english.entry(last)
    odds = _CUE * (subject_key(phrase) in cues) + _ACTIVITY * last.endswith("ing")
    if head:
        odds += _CATEGORY_ODDS.get((english.noun(phrase) or head).category, 0)
    if modifiers:
        loose = not all(_classifies(word, english) for word in modifiers)
        odds += (
            _COMPOUND * bool(compound) + _NARROWS_A_CUE * narrows_a_cue + _LOOSE_MODIFIER * loose
        )
    elif head:
        odds += _EVERYDAY * math.log1p(head.uses) + _AMBIGUOUS * math.log(max(head.senses, 1))
    return odds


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
    if entry is None or (len(word) <= 3 and not entry.uses):  # An abbreviation, such as pct.
        return False
    return entry.uses < 10 or (
        entry.noun_share >= 0.05 and entry.noun_share + entry.verb_share > 0.7
    )
