"""Learning how a corpus uses capitals, from its runs and its words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser, Usage, is_a_suffix, possessive_bond
from indexer.components import Batch
from indexer.sampling import summed
from indexer.text.phrases import phrase_codes
from lexicon.arrays import Groups
from lexicon.codes import CAPITALISED, document_frequencies
from lexicon.english import English
from lexicon.places.gazetteer import Gazetteer
from lexicon.runs import OPENING, POSSESSIVE
from lexicon.words import FUNCTION_WORDS

_LEAST_SUFFIXED, _LEAST_OWNED = 5, 3  # articles
_READ = 750  # codes, which is about as far as names are sought


# The documents that hold each run, and those that hold each word in lower case, by its code.
CaseCounts = tuple[dict[str, int], dict[int, int]]


def count_cases(batch: Batch) -> CaseCounts:
    """A headline counts only if it is in sentence case."""
    documents, runs = batch.documents, batch["runs"]
    held = Groups(runs.rows, runs.numbers).first
    counts = np.bincount(runs.numbers[held], minlength=len(runs.distinct)).tolist()
    texts = (one.codes[0 if one.in_sentence_case else one.title_codes : _READ] for one in documents)
    lower = document_frequencies(text[text & CAPITALISED == 0] for text in texts)
    return dict(zip(runs.distinct, counts, strict=True)), lower


def learn_usage(batches: Iterable[CaseCounts], english: English, gazetteer: Gazetteer) -> Usage:
    whole_runs, in_lower_case = Counter[str](), Counter[int]()
    for more_runs, more_words in batches:
        whole_runs.update(more_runs)
        in_lower_case.update(more_words)
    runs, owned = _cut_at_possessives(whole_runs)
    capitalised: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    for run, count in runs.items():
        words = run.split()
        if run[0] == OPENING:
            capitalised[words.pop(0)[1:]] += 0
        elif len(words) > 1:
            pairs[f"{words[0]} {words[1]}"] += count
        for word in words:
            capitalised[word] += count

    proper, common = [], []
    words = sorted(word for word in capitalised if word.isalpha() and word.istitle())
    for word, code in zip(words, phrase_codes(words), strict=True):
        count, lower = capitalised[word], in_lower_case[code]
        if count > 2 * lower and english.lemma(word.lower()):
            proper.append(word)
        elif lower > count and not english.lemma(word.lower()):
            common.append(word)
    usage = Usage(tuple(proper), tuple(common))
    parser = Parser(usage, english, gazetteer)
    suffixed = {pair: count for pair, count in pairs.items() if is_a_suffix(pair.split()[1])}
    bonds = sorted(pair for pair in pairs.keys() - suffixed if parser.common(pair.split()[0]))
    bonds += _usual(suffixed, capitalised) + _joined_by_and(runs, parser)
    bonds += _joined_by_a_possessive(owned, runs, parser)
    return usage._replace(bonds=(*bonds,))


def _cut_at_possessives(runs: Counter[str]) -> tuple[Counter[str], Counter[tuple[str, str]]]:
    """Counts the parts, and each owner with the first word of what it owns."""
    parts, owned = Counter[str](), Counter[tuple[str, str]]()
    for run, count in runs.items():
        sides = POSSESSIVE.split(run)
        for side in sides:
            parts[side] += count
        for owner, thing in pairwise(sides):
            owned[owner.removeprefix(OPENING), thing.split()[0]] += count
    return parts, owned


def _usual(suffixed: Mapping[str, int], capitalised: Mapping[str, int]) -> list[str]:
    """A day or a number follows other names too, but it varies: "told Congress Friday"."""
    totals = summed({pair.split()[0]: count} for pair, count in suffixed.items())
    return sorted(
        pair
        for pair, count in suffixed.items()
        if (first := pair.split()[0]) not in grammar.CALENDAR | grammar.DOUBTFUL_MONTHS
        and count >= max(_LEAST_SUFFIXED, 0.75 * totals[first], 0.2 * capitalised[first])
    )


def _joined_by_and(runs: Counter[str], parser: Parser) -> list[str]:
    """The "and"s inside one name: those with a side that seldom stands alone."""
    alone: Counter[str] = Counter()
    joined: Counter[tuple[str, str]] = Counter()
    for run, count in runs.items():
        sides = " ".join(run.removeprefix(OPENING).removeprefix("The ").split()).split(" and ")
        if len(sides) == 1:
            alone[sides[0]] += count
        else:
            joined[sides[0], sides[1]] += count
    bonds = set()
    for (left, right), count in joined.items():
        last, first = left.split()[-1], right.split()[0]
        separate = any(
            parser.looks_personal(side) or parser.gazetteer.famous(parser.key(side))
            for side in (left, right)
        )
        worded = parser.ordinary(last) and parser.ordinary(first)
        worded |= count > 2 and alone[right] * 5 < count and first not in parser.given_names
        ended = last in grammar.LEGAL_FORMS or first in grammar.TITLE_WORDS
        if worded and not separate and not ended and count > min(alone[left], alone[right]):
            bonds.add(f"{last} and {first}")
    return sorted(bonds)


def _joined_by_a_possessive(
    owned: Mapping[tuple[str, str], int], runs: Counter[str], parser: Parser
) -> list[str]:
    """Where the owner is a title or seldom comes otherwise: King's College, Hadrian's Wall."""
    bonds = set()
    for (owner, first), count in owned.items():
        *before, last = owner.removeprefix("The ").split()
        somebody = any(word in parser.given_names or word in grammar.TITLES for word in before)
        bound = (
            len(before) < 2 and not somebody and 2 * count >= runs[owner] + runs[OPENING + owner]
        )
        apart = first in grammar.TITLE_WORDS or not grammar.LEGAL_FORMS.isdisjoint((last, first))
        apart |= not FUNCTION_WORDS.isdisjoint((last.lower(), first.lower()))
        if count >= _LEAST_OWNED and (bound or last in grammar.TITLE_WORDS) and not apart:
            bonds.add(possessive_bond(owner, first))
    return sorted(bonds)
