"""Grouping a corpus's candidate names into things, each with the probabilities of its kinds."""

import math
from collections.abc import Callable, Iterator

from networkx.utils import UnionFind

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import initials
from indexer.extractors.names.classifier import kind_classifier, known_kind
from indexer.extractors.names.evidence import pooled
from indexer.extractors.names.linking import links, only, pairs
from indexer.extractors.names.variants import USUAL_NAMES, Candidate
from indexer.hierarchies.kinds import columns
from indexer.sampling import credit
from lexicon.vectors import Vectors


def things(
    found: list[Candidate], support: int, parser: Parser, had_node: Callable[[str], bool]
) -> Iterator[tuple[Candidate, Vectors, list[str]]]:
    """Those that are prominent in `support` articles, or in half as many if they had a node.

    Each has all its names' keys and evidence, its probabilities, and the lone words among its keys
    that stand for a longer name.
    """

    def weight(one: Candidate) -> int:
        return one.evidence.prominent * credit(any(map(had_node, one.keys)))

    found = [one for one in found if one.name not in grammar.GENERIC_HEADS]
    weights = [*map(weight, found)]
    shorts = [
        row
        for row, one in enumerate(found)
        if weights[row] >= max(2, support // 2) or one.surname >= support and " " not in one.name
    ]
    # Only the names that could get a node, alone or with another, are classified.
    possible = pairs(found, shorts, parser)
    possible = [pair for pair in possible if weights[pair.short] + weights[pair.long] >= support]
    found, possible = only(found, possible, (row for row, n in enumerate(weights) if n >= support))
    probabilities = kind_classifier().probabilities(found, parser)
    linked = links(possible, found, probabilities, parser)
    sets = UnionFind(range(len(found)))
    for short, long in linked.items():
        sets.union(short, long)
    unnamed = probabilities[:, [columns()[kind] for kind in ("none", "part", "place")]].sum(axis=1)
    for group in sorted(map(sorted, sets.to_sets())):
        forms = [found[row] for row in group]
        if sum(map(weight, forms)) >= support:
            group.sort(key=lambda row: _rank(found[row], forms, 1 - unnamed[row], parser))
            keys = [key for row in group for key in found[row].keys]
            evidence = pooled(found[row].evidence for row in group)
            thing = found[group[0]]._replace(keys=keys, evidence=evidence)
            linked_keys = (found[row].keys[0] for row in group if row in linked)
            yield thing, probabilities[group[0]], [key for key in linked_keys if " " not in key]


def _rank(one: Candidate, forms: list[Candidate], named: float, parser: Parser) -> float:
    """The least is the best label. `named` is the form's chance of naming a thing."""
    name, key = one.name, one.keys[0]
    # NATO and Toyota are better known than what they are short for.
    acronym = len(name) > 2 and any(name in initials(form.name) for form in forms)
    vague = parser.ordinary(name) or key in parser.gazetteer.names
    weight = 1 if " " in name else 0.5 if acronym else 0.03 if vague else 0.2
    weight *= 1 if " " in name or not one.surname or one.evidence.company else 0.01
    if known_kind(one, kind_classifier().known) not in (None, "none", "place"):
        weight *= 10  # A well-known name does not give way to a chance run of two.
    return -math.inf if key in USUAL_NAMES else -one.evidence.articles * weight * named
