"""Which longer name a short form means throughout a corpus: "NHS", "Hotspur", "Ms Cole"."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import orjson
from scipy.special import expit, logit

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import initials
from indexer.extractors.names.features import lead_vectors
from indexer.extractors.names.variants import USUAL_NAMES, Candidate, loose_forms, splits
from indexer.hierarchies.kinds import columns, kinds
from indexer.scorer import Features, Scorer
from lexicon.arrays import Flags
from lexicon.vectors import Vectors

FILE = files("indexer.extractors.names").joinpath("data/links.json")
KNOWN_FILE = files("indexer.extractors.names").joinpath("data/known-links.json")
_KNOWN = 3  # added to the log odds of a pair among the examples, or taken from them
# The least probability of a link. A surname needs less, as each article is then judged again.
_LINKED, _SURNAME_LINKED = 0.6, 0.35
# No short form stands for a phrase that is too likely to name nothing for it to get a node.
_NO_NAME = 0.8
_MOST_RIVALS, _LEAST_SHARE = 3, 0.15
_RAREST = 25  # A long name that is this many times rarer is seldom what the short one means.
_BODIES = tuple(grammar.BODIES)


class Pair(NamedTuple):
    """Two rows of the candidates, which may be one thing."""

    short: int
    long: int
    claims: int  # the articles that introduce the long name and go on with the short one
    share: float  # the long name's, among all that the short one may mean

    def names(self, found: Sequence[Candidate]) -> str:
        return f"{found[self.short].name}|{found[self.long].name}"


def pairs(found: Sequence[Candidate], shorts: Sequence[int], parser: Parser) -> list[Pair]:
    """For each of the rows `shorts`, the few names that it most likely stands for."""
    # A listed name's other names are listed too.
    unlisted = (row for row in shorts if found[row].keys[0] not in USUAL_NAMES)
    rows = {key: row for row in unlisted for key in found[row].keys}
    # For each short form, the names that it may stand for, each with its claims, if it has any.
    claims: dict[int, Counter[int]] = defaultdict(Counter)
    for long, candidate in enumerate(found):
        for form in filter(rows.__contains__, _short_forms(candidate)):
            claims[rows[form]][long] += 0
        for form, count in candidate.evidence.short_forms.items():
            claims[rows.get(parser.key(form), long)][long] += count
    every = {key: row for row, one in enumerate(found) for key in one.keys}
    for short in {*rows.values()}:
        claims[short].update(_definitions(found[short], found, every, parser))
    commonest: dict[str, int] = {}  # Of two variants, the rarer stands for the other.
    for short in sorted(shorts, key=lambda row: -found[row].evidence.articles):
        for form in loose_forms(found[short], parser):
            claims[short][commonest.setdefault(form, short)] += 0
    possible = []
    for short in shorts:
        longs = ((row, count) for row, count in claims[short].items() if row != short)
        weights = Counter({row: found[row].evidence.articles + 3 * count for row, count in longs})
        alone = found[short].evidence
        total, least = weights.total(), (alone.articles - alone.headlines) / _RAREST
        possible += [
            Pair(short, long, claims[short][long], weight / total)
            for long, weight in weights.most_common(_MOST_RIVALS)
            if weight > max(least, _LEAST_SHARE * total)
        ]
    return possible


def only(
    found: Sequence[Candidate], possible: Sequence[Pair], others: Iterable[int] = ()
) -> tuple[list[Candidate], list[Pair]]:
    """The candidates of these pairs and of the rows `others`, and the pairs numbered to match."""
    rows = sorted({*others, *(row for pair in possible for row in pair[:2])})
    new = {row: place for place, row in enumerate(rows)}
    renumbered = [pair._replace(short=new[pair.short], long=new[pair.long]) for pair in possible]
    return [found[row] for row in rows], renumbered


def _short_forms(candidate: Candidate) -> Iterator[str]:
    """The keys of its beginnings, its endings and its acronyms."""
    key = candidate.keys[0]
    paired = " and " in key or " & " in candidate.name
    for start, end in splits(key):
        # A Department of Health and Ageing, or a Senate committee, is a body of its own.
        if not (paired and " " in start or end.title().endswith(_BODIES) and grammar.head(start)):
            yield start
        yield end
    if " " in key:
        yield from (form.lower() for form in initials(candidate.name) if form[1:])


def _definitions(
    short: Candidate, found: Sequence[Candidate], rows: Mapping[str, int], parser: Parser
) -> Iterator[int]:
    """The name before each aside that gives this acronym: "Brazilian Coffee Institute (IBC)".

    An acronym from another language has the initials in another order, or among other letters.
    """
    for before, after in short.evidence.contexts if short.name.isupper() else ():
        if before.rstrip()[-1:] + after[:1] in ("()", ",,"):
            ends = (end for _, end in splits(f" {parser.key(before)}") if " " in end)
            long = next((rows[end] for end in ends if end in rows), None)
            if long is not None:
                letters = {*initials(found[long].name)[0]}
                if len(letters) > 1 and letters <= {*short.name}:
                    yield long


def links(
    possible: Sequence[Pair], found: Sequence[Candidate], probabilities: Vectors, parser: Parser
) -> dict[int, int]:
    """For the row of each short form that stands for a longer name, that name's row."""
    if not possible:
        return {}
    features = link_features(possible, found, probabilities, parser)
    known = [_known().get(one.names(found), 0) for one in possible]
    scores = expit(logit(Scorer.load(FILE).probabilities(features)) + _KNOWN * np.array(known))
    needed = np.where(is_personal(features), _SURNAME_LINKED, _LINKED)
    likely = (scores >= needed) & np.less(features["long is none"], _NO_NAME)
    best_last = np.argsort(scores, kind="stable")
    return {possible[at].short: possible[at].long for at in best_last if likely[at]}


def is_personal(features: Features) -> Flags:
    """Whether each pair is a lone word and a person."""
    return np.multiply(features["long is person"], features["one word"]) > 0.5


def link_features(
    possible: Sequence[Pair], found: Sequence[Candidate], probabilities: Vectors, parser: Parser
) -> Features:
    """`probabilities` has a row for each candidate."""
    shorts, longs = [pair.short for pair in possible], [pair.long for pair in possible]
    rows = [_facts(pair, found[pair.short], found[pair.long], parser) for pair in possible]
    features = {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}
    types = np.sqrt(probabilities[:, [len(kind.path) == 1 for kind in kinds().values()]])
    for name, vectors in ("types alike", types), ("articles alike", lead_vectors(found)):
        features[name] = (vectors[shorts] * vectors[longs]).sum(axis=1)
    for kind in ("person", "organisation", "part", "place", "none", "sports-teams"):
        features[f"short is {kind}"] = probabilities[shorts, columns()[kind]]
        features[f"long is {kind}"] = probabilities[longs, columns()[kind]]
    surname = is_personal(features) & (features["end"] > 0)
    return features | {"surname": surname, "surname's share": surname * features["share"]}


def _facts(pair: Pair, short: Candidate, long: Candidate, parser: Parser) -> dict[str, float]:
    alone, full = short.evidence, long.evidence
    differing = set(long.name.split()).symmetric_difference(short.name.split())
    extra = [word for word in long.name.split() if word in differing]
    return {
        "end": long.keys[0].endswith(f" {short.keys[0]}"),
        "share": pair.share,
        "claims": math.log1p(pair.claims),
        "claims of short": math.log((pair.claims + 0.5) / (alone.articles + 1)),
        "long articles": math.log(full.articles),
        "short articles": math.log(alone.articles),
        "in other names": math.log1p((short.starts + short.ends) / alone.articles),
        "beyond headlines": math.log1p(max(alone.articles - alone.headlines, 0)),
        "one word": " " not in short.name,
        "letters": math.log(len(short.name)),
        "words added": len(extra),
        "a generation": not differing.isdisjoint(grammar.GENERATIONS),
        "an initial": any(len(word.rstrip(".")) == 1 for word in differing),
        "a nickname": {short.name.split()[0], long.name.split()[0]} == differing,
        "adds a place": parser.gazetteer.famous(parser.key(" ".join(extra))),
        "adds a head": bool(extra) and grammar.is_head(extra[-1]),
    }


@cache
def _known() -> dict[str, int]:
    """1 for the pairs among the examples that are one thing, and -1 for the others."""
    return dict(orjson.loads(KNOWN_FILE.read_bytes()))
