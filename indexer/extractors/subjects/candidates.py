"""Finding the noun phrases that may be subjects."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from indexer.components import Batch
from indexer.sampling import summed
from indexer.terms import subject_key
from lexicon import Lexicon
from lexicon.english import English, english
from lexicon.words import FUNCTION_WORDS

_TOKEN = re.compile(r"[\w'’]+(?:-\w+)*|[^\w\s]")
# Characters of each body in which subjects are sought. A small corpus can afford more.
_SHORTEST_OPENING, _LONGEST_OPENING, _ALL_OPENINGS = 600, 1500, 2_500_000
_GERUND = re.compile("(?!being|having|using|during|including)[a-z]{3,}ing")
_MOST_CANDIDATES = 2500
_BEFORE_A_VERB = frozenset("to will would may might could should not".split())
_PREPOSITIONS = ("worth", "due", "versus")  # which WordNet knows as nouns
_OTHER, _MODIFIER, _NOUN = range(3)


def count_phrases(lexicon: Lexicon, articles: int, batch: Batch) -> Counter[str]:
    """The last one, two and three words of each lower-case noun phrase in an article's opening.

    Headlines are left out: without its small words, "coach faces inquiry" reads as three nouns.
    """
    words, share = english(lexicon), min(1, _ALL_OPENINGS / _SHORTEST_OPENING / articles)
    opening = max(_SHORTEST_OPENING, min(_ALL_OPENINGS // articles, _LONGEST_OPENING))
    counts: Counter[str] = Counter()
    for document in batch.documents[: math.ceil(share * len(batch.documents))]:
        run: list[str] = []
        found: set[str] = set()
        last = _OTHER
        tokens = _TOKEN.findall(document.body[:opening])
        for before, token in pairwise(["", *tokens]):
            part = _part(token, before in _BEFORE_A_VERB, words)
            if run and part != _NOUN and _GERUND.fullmatch(token) and run[-1][-1] != "s":
                found.add(f"{run[-1]} {token}")  # Social distancing
            if last == _NOUN != part:
                found.update(" ".join(run[-length:]) for length in (1, 2, 3))
                run = []
            run = [*run, token] if part else []
            last = part
        counts.update(found)
    return counts


@lru_cache(1 << 16)
def _part(token: str, may_be_a_verb: bool, words: English) -> int:
    plain = token.replace("-", "")
    if len(token) < 3 or not plain.isalpha() or not plain.islower() or token in FUNCTION_WORDS:
        return _OTHER
    entry = words.entry(token)
    verb = may_be_a_verb and entry and entry.verb_share > 0.3
    if verb or token in _PREPOSITIONS or words.inflects_a_verb(token):
        return _OTHER
    if words.noun(token) or words.noun(token.replace("-", " ")):
        return _NOUN
    if entry is None:
        return _MODIFIER if "-" in token or token.endswith("ed") else _NOUN
    if entry.noun_share >= 0.2 and not token.endswith(("ed", "ing")):
        return _NOUN  # "Ban" and "cut" are verbs more often, but not in "travel ban".
    sometimes_a_noun = entry.noun_share >= 0.05 and words.lemma(token) == token
    return _MODIFIER if entry.verb_share < 0.5 or sometimes_a_noun else _OTHER


def candidates(batches: Iterable[Counter[str]]) -> list[str]:
    """The usual spelling of each phrase that most articles open with."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase, count in summed(batches).items():
        spellings[subject_key(phrase)][phrase] = count
    # A heading is plural where it can be: Helicopters, but Heroin.
    ranked = sorted(
        (
            -found.total(),
            max(sorted(found), key=lambda one: found[one] * (6 if one[-1] == "s" else 1)),
        )
        for found in spellings.values()
        if found.total() > 1
    )
    return [phrase for _, phrase in ranked[:_MOST_CANDIDATES]]
