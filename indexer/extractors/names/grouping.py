"""Grouping a corpus's candidate names into things, each with the probabilities of its kinds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from networkx.utils import UnionFind

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import initials
from indexer.extractors.names.classifier import KindClassifier
from indexer.extractors.names.evidence import pooled
from indexer.extractors.names.features import name_features
from indexer.extractors.names.linking import Pair, link_features, link_probabilities, only, pairs
from indexer.extractors.names.variants import USUAL_NAMES, Candidate
from indexer.hierarchies.kinds import kinds
from lexicon.encoder import DIMENSIONS
from lexicon.vectors import Vectors

Encode = Callable[[Sequence[str]], Vectors]

_CHUNK = 2000  # names; their cues take 6 kB each
# The least probability of a link. A surname needs less, as each article is then judged again.
_LINKED, _SURNAME_LINKED = 0.55, 0.35
_NO_NAME = 0.7  # No short form stands for a phrase that is this likely to name nothing.


class Classified:
    """Classifies candidates, and encodes each name only once."""

    def __init__(self, parser: Parser, encode: Encode, classifier: KindClassifier) -> None:
        self._parser, self._encode, self._classifier = parser, encode, classifier
        self._embeddings: dict[str, Vectors] = {}

    def embeddings(self, found: Sequence[Candidate]) -> Vectors:
        new = sorted({one.name for one in found} - self._embeddings.keys())
        self._embeddings.update(zip(new, self._encode(new), strict=True))
        rows = [self._embeddings[one.name] for one in found]
        return np.array(rows, np.float32).reshape(len(found), DIMENSIONS)

    def probabilities(self, found: Sequence[Candidate]) -> Vectors:
        embeddings, parts = self.embeddings(found), [np.empty((0, len(kinds())), np.float32)]
        for start in range(0, len(found), _CHUNK):
            some = found[start : start + _CHUNK]
            features = name_features(some, embeddings[start : start + _CHUNK], self._parser)
            parts.append(self._classifier.probabilities(features, [one.keys for one in some]))
        return np.vstack(parts)


class Things(NamedTuple):
    candidates: list[Candidate]  # each with the keys and the evidence of all its names
    probabilities: Vectors
    short_forms: set[str]  # the keys of lone words that stand for a longer name


def things(
    found: list[Candidate],
    support: int,
    classified: Classified,
    parser: Parser,
    had_node: Callable[[str], bool],
) -> Things:
    """Those that are prominent in `support` articles, or in half as many if they had a node."""

    def weight(one: Candidate) -> int:
        return one.evidence.prominent * (2 if any(map(had_node, one.keys)) else 1)

    found, possible = _worth_encoding(found, [*map(weight, found)], support, parser)
    probabilities = classified.probabilities(found)
    links = _links(possible, found, classified.embeddings(found), probabilities, parser)
    sets = UnionFind(range(len(found)))
    for short, long in links.items():
        sets.union(short, long)
    groups = sorted(
        sorted(group)
        for group in sets.to_sets()
        if sum(weight(found[row]) for row in group) >= support
    )
    unnamed = [list(kinds()).index(kind) for kind in ("none", "part", "place")]
    named = 1 - probabilities[:, unnamed].sum(axis=1)
    joined = [_joined([found[row] for row in group], named[group], parser) for group in groups]
    probabilities = probabilities[[group[0] for group in groups]]
    changed = [at for at, group in enumerate(groups) if group[1:]]
    probabilities[changed] = classified.probabilities([joined[at] for at in changed])
    shorts = {found[row].keys[0] for row in links if " " not in found[row].name}
    return Things(joined, probabilities, shorts)


def _worth_encoding(
    found: list[Candidate], prominent: list[int], support: int, parser: Parser
) -> tuple[list[Candidate], list[Pair]]:
    """The candidates that could get a node, alone or with another, and the pairs among them."""
    shorts = [
        row
        for row, one in enumerate(found)
        if prominent[row] >= max(2, support // 2) or one.surname >= support and " " not in one.name
        if one.name not in grammar.GENERIC_HEADS
    ]
    possible = [
        pair
        for pair in pairs(found, shorts, parser)
        if prominent[pair.short] + prominent[pair.long] >= support
    ]
    return only(found, possible, (row for row, count in enumerate(prominent) if count >= support))


def _links(
    possible: list[Pair],
    found: list[Candidate],
    embeddings: Vectors,
    probabilities: Vectors,
    parser: Parser,
) -> dict[int, int]:
    """For the row of each short form that stands for a longer name, that name's row."""
    if not possible:
        return {}
    features = link_features(possible, found, embeddings, probabilities, parser)
    names = ((found[pair.short].name, found[pair.long].name) for pair in possible)
    scores = link_probabilities(names, features)
    needed = np.where(np.greater(features["is surname"], 0.5), _SURNAME_LINKED, _LINKED)
    likely = (scores >= needed) & np.less(features["long is none"], _NO_NAME)
    best_last = np.argsort(scores, kind="stable")
    return {possible[at].short: possible[at].long for at in best_last if likely[at]}


def _joined(forms: list[Candidate], named: Vectors, parser: Parser) -> Candidate:
    """One candidate under the best of its names. `named` is each one's chance of naming a thing."""

    def rank(at: int) -> tuple[bool, float]:
        name, key = forms[at].name, forms[at].keys[0]
        # NATO and Toyota are better known than what they are short for.
        acronym = len(name) > 2 and any(name in initials(form.name) for form in forms)
        vague = parser.ordinary(name) or key in parser.gazetteer.names
        weight = 1 if " " in name else 0.5 if acronym else 0.03 if vague else 0.2
        weight *= 1 if " " in name or not forms[at].surname or forms[at].evidence.company else 0.01
        return key not in USUAL_NAMES, -forms[at].evidence.articles * weight * named[at]

    forms = [forms[at] for at in sorted(range(len(forms)), key=rank)]
    keys = [key for form in forms for key in form.keys]
    return forms[0]._replace(keys=keys, evidence=pooled(form.evidence for form in forms))
