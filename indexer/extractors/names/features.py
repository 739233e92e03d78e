"""The features by which a name's kind is told: its spelling, its contexts and its company."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from indexer.annotators.embedding import directions, embed, space
from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.contexts import BITS, Contexts
from indexer.extractors.names.variants import Candidate
from indexer.hierarchies.kinds import kinds, lineages
from lexicon.vectors import Vectors, unit

# The arguments of `Contexts.listed`: a list in the table of kinds, and where it is looked for.
_CUES = (
    ("nouns", [-1], False),
    ("nouns", [-2], True),
    ("nouns", [-2, -3, -4], False),
    ("nouns", [1], False),
    ("nouns", range(2, 9), True),
    ("staff", [1, 2, 3], False),
    ("fields", range(-4, 9), False),
)


class NameFeatures(NamedTuple):
    """Each has a row for every name."""

    hashed: csr_array
    vectors: Vectors  # of its words, and of its articles
    cues: Vectors  # by kind and by cue, the evidence for that kind or a narrower one


def name_features(found: Sequence[Candidate], company: Vectors, parser: Parser) -> NameFeatures:
    """`company` has the kinds of the known names that each one is in the news with."""
    contexts = Contexts([one.evidence.contexts for one in found])
    vectors = directions(embed([one.name for one in found])), lead_vectors(found)
    cues = [np.minimum(contexts.listed(*cue) @ lineages(), 1) for cue in _CUES]
    cues += [part @ _kind_vectors().T for part in vectors]
    facts = [_spelling(one, parser) | _counts(one) for one in found]
    columns = [crc32(fact.encode()) % (1 << BITS) for row in facts for fact in row]
    values = np.array([value for row in facts for value in row.values()], np.float32)
    hashed = csr_array((values, columns, np.cumsum([0, *map(len, facts)])), (len(found), 1 << BITS))
    return NameFeatures(
        hashed + contexts.neighbours(), np.hstack(vectors), np.dstack([*cues, company])
    )


def lead_vectors(found: Sequence[Candidate]) -> Vectors:
    """The direction of the articles in which each name is prominent."""
    leads = np.zeros((len(found), len(space().mean)), np.float32)
    for row, one in enumerate(found):
        leads[row] = one.evidence.leads
    return unit(leads)


@cache
def _kind_vectors() -> Vectors:
    """The direction of each kind's label and listed words."""
    facts = ("label", "nouns", "staff", "fields", "marks")
    texts = [" ".join(kind.facts.get(fact, "") for fact in facts) for kind in kinds().values()]
    return directions(embed(texts))


def _spelling(candidate: Candidate, parser: Parser) -> dict[str, float]:
    name, key, places = candidate.name, candidate.keys[0], parser.gazetteer
    words, head = name.split(), grammar.head(name)
    first, last = words[0], words[-1]
    facts = {
        f"words {min(len(words), 5)}": True,
        f"first {first}": True,
        f"last {last}": True,
        **{f"ending {name[-letters:]}": True for letters in (2, 3)},
        **{f"word {word}": True for word in key.split()},
        f"type {head and head[0]}": True,
        f"head {head}": True,
        "capitals": name.isupper(),
        "short": len(name) < 4,
        "digit": any(map(str.isdigit, name)),
        "hump": any(not word[1:].islower() and not word.isupper() for word in words),
        "personal": parser.looks_personal(name),
        "given name": first in parser.given_names,
        "given name inside": not parser.given_names.isdisjoint(words[2:]),
        "repeats a word": len(set(words)) < len(words),
        "common": parser.common(last),
        "ordinary": all(map(parser.ordinary, words)),
        "ordinary first": parser.ordinary(first),
        "ordinary last": parser.ordinary(last),
        "in the dictionary": parser.english.lemma(key),
        "plural": last.endswith("s") and parser.english.noun(last[:-1].lower()),
        "title": last.removesuffix("s") in grammar.TITLE_WORDS,
        "a people": last.removesuffix("s") in parser.english.peoples,
        "generic head": "-".join(words) in grammar.GENERIC_HEADS,
        "abbreviation": key in places.abbreviations,
        "town first": parser.key(first) in places.names,
        "place first": places.famous(parser.key(first)),
        "place last": places.famous(parser.key(last)),
    }
    size = "word" if len(words) == 1 else "phrase"  # A fact tells other things of a lone word.
    found = {f"{size}: {fact}": 1.0 for fact, holds in facts.items() if holds}
    return found | {"town": key in places.names}


def _counts(candidate: Candidate) -> dict[str, float]:
    evidence, name = candidate.evidence, candidate.name
    counts = Counter(
        prominent=evidence.prominent,
        headlines=evidence.headlines,
        repeated=evidence.repeated,
        titled=evidence.titled,
        company=evidence.company,
        starts=candidate.starts,
        ends=candidate.ends,
        surname=candidate.surname,
    )
    for short, count in evidence.short_forms.items():
        counts[f"shortened {name.startswith(short)} {name.endswith(short)}"] += count
    total = evidence.articles + 1
    shares = {fact: math.sqrt(min(count / total, 1)) for fact, count in counts.items()}
    # Training has bare lists of real names. This large value takes up what sets those apart.
    sizes = {"articles": math.log(total) / 4, "in headlines": math.log1p(evidence.headlines) / 2}
    return shares | sizes | {"unmentioned": 10.0 * (total == 1)}
