"""Which longer name a short form means throughout a corpus: "NHS", "Hotspur", "Ms Cole"."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import orjson
from scipy.special import expit, logit

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import initials
from indexer.extractors.names.classifier import choices, lineages
from indexer.extractors.names.features import lead_vectors
from indexer.extractors.names.people import with_nicknames
from indexer.extractors.names.variants import USUAL_NAMES, Candidate, splits
from indexer.hierarchies.kinds import kinds
from indexer.scorer import Features, Scorer
from lexicon.vectors import Vectors

FILE = files("indexer.extractors.names").joinpath("data/links.json")
KNOWN_FILE = files("indexer.extractors.names").joinpath("data/known-links.json")
_KNOWN = 2.5  # added to the log odds of a pair among the examples, or taken from them
RELATIONS = ("start", "end", "acronym", "variant", "within")
_MOST_RIVALS, _LEAST_SHARE = 3, 0.15
_RAREST = 25  # A long name that is this many times rarer is seldom what the short one means.
_BODIES = tuple(grammar.BODIES)
_STEM = 3  # letters


class Pair(NamedTuple):
    """Two rows of the candidates, which may be one thing."""

    short: int
    long: int
    relation: str
    claims: int  # the articles that introduce the long name and go on with the short one
    share: float  # the long name's, among all that the short one may mean


def pairs(candidates: Sequence[Candidate], shorts: Sequence[int], parser: Parser) -> list[Pair]:
    """For each of the rows `shorts`, the few names that it most likely stands for."""
    rows = {key: row for row in shorts for key in candidates[row].keys}
    clipped = {_clipped(key): row for key, row in rows.items() if " " in key}
    relations: dict[int, dict[int, str]] = defaultdict(dict)
    claims: Counter[tuple[int, int]] = Counter()
    for long, candidate in enumerate(candidates):
        for form, relation in _short_forms(candidate, parser):
            short = rows.get(form, clipped.get(form, long))
            relations[short].setdefault(long, relation)
        for form, count in candidate.evidence.short_forms.items():
            short = rows.get(parser.key(form), long)
            relations[short].setdefault(long, "within")
            claims[short, long] += count
    found = []
    for short in shorts:
        weights = Counter(
            {
                long: candidates[long].evidence.articles + 3 * claims[short, long]
                for long, relation in relations[short].items()
                if long != short and _may_link(short, long, relation, candidates)
            }
        )
        total, least = weights.total(), candidates[short].evidence.articles / _RAREST
        found += [
            Pair(short, long, relations[short][long], claims[short, long], weight / total)
            for long, weight in weights.most_common(_MOST_RIVALS)
            if weight > max(least, _LEAST_SHARE * total)
        ]
    return found


def only(
    candidates: Sequence[Candidate], found: Sequence[Pair], others: Iterable[int] = ()
) -> tuple[list[Candidate], list[Pair]]:
    """The candidates of these pairs and of the rows `others`, and the pairs numbered to match."""
    rows = sorted({*others, *(row for pair in found for row in pair[:2])})
    new = {row: place for place, row in enumerate(rows)}
    renumbered = [pair._replace(short=new[pair.short], long=new[pair.long]) for pair in found]
    return [candidates[row] for row in rows], renumbered


def _may_link(short: int, long: int, relation: str, candidates: Sequence[Candidate]) -> bool:
    if candidates[short].keys[0] in USUAL_NAMES:  # Its other names are listed.
        return candidates[long].keys[0] == f"us {candidates[short].keys[0]}"
    # Of two variants, only the rarer stands for the other.
    rarity = [(candidates[row].evidence.articles, row) for row in (short, long)]
    return relation != "variant" or rarity[0] < rarity[1]


def _short_forms(candidate: Candidate, parser: Parser) -> Iterator[tuple[str, str]]:
    key = candidate.keys[0]
    paired = " and " in key or " & " in candidate.name
    for start, end in splits(key):
        # A Department of Health and Ageing, or a Senate committee, is a body of its own.
        apart = paired and " " in start or grammar.head(start) and end.title().endswith(_BODIES)
        if not apart and end != "jr":  # So is a son a person of his own.
            yield start, "start"
        yield end, "end"
    if " " in key:
        least = 3 if parser.looks_personal(candidate.name) else 2  # A VP is no Victor Price.
        acronyms = (form.lower() for form in initials(candidate.name) if len(form) >= least)
        yield from ((acronym, "acronym") for acronym in acronyms)
        yield _clipped(key), "variant"
    # Republicans are the Republican Party, and Democrats the Democratic one.
    stem = key.removesuffix(" party")
    forms = stem + "s", stem.removesuffix("ic") + "s", stem.removesuffix("s")
    yield from ((form, "variant" if stem == key else "start") for form in forms)
    yield from ((form, "variant") for form in with_nicknames(key))


def _clipped(key: str) -> str:
    """The same for Man Utd and Manchester United, or Jerry and Jerrold Nadler."""
    first, *rest = key.split()
    return " ".join([first[:_STEM] + "-", *(word[0] + word[-1] for word in rest)])


def link_features(
    found: Sequence[Pair],
    candidates: Sequence[Candidate],
    embeddings: Vectors,
    probabilities: Vectors,
    parser: Parser,
) -> Features:
    """`embeddings` and `probabilities` have a row for each candidate."""
    shorts, longs = [pair.short for pair in found], [pair.long for pair in found]
    columns = {key: column for column, key in enumerate(kinds())}
    totals, leads = probabilities @ lineages(), lead_vectors(candidates)
    tops = [column for top in ("person", "organisation", "event") for column in choices()[top]]
    rows = [_facts(pair, candidates[pair.short], candidates[pair.long], parser) for pair in found]
    features = {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}
    for name, vectors in (
        ("names alike", embeddings),
        ("articles alike", leads),
        ("types alike", np.sqrt(totals[:, choices()[""]])),
        ("kinds alike", np.sqrt(totals[:, tops])),
        ("narrow kinds alike", np.sqrt(probabilities)),
    ):
        features[name] = (vectors[shorts] * vectors[longs]).sum(axis=1)
    for kind in ("person", "organisation", "part", "place", "none", "sports-teams"):
        features[f"short is {kind}"] = totals[shorts, columns[kind]]
        features[f"long is {kind}"] = totals[longs, columns[kind]]
    # Surnames and acronyms each follow rules of their own.
    surname = features["long is person"] * features["end"] * features["one word"]
    for kind, holds in (("surname", surname), ("acronym", features["acronym"])):
        features[f"is {kind}"] = holds
        for name in ("share", "claims", "articles alike", "short is part", "given name"):
            features[f"{kind}, {name}"] = holds * features[name]
    return features


def _facts(pair: Pair, short: Candidate, long: Candidate, parser: Parser) -> dict[str, float]:
    alone, full = short.evidence, long.evidence
    extra = [word for word in long.name.split() if word not in short.name.split()]
    lost = [word for word in short.name.split() if word not in long.name.split()]
    places = parser.gazetteer
    return {
        **{relation: pair.relation == relation for relation in RELATIONS},
        "share": pair.share,
        "claims": math.log1p(pair.claims),
        "claims of long": pair.claims / (full.articles + 1),
        "claims of short": math.log((pair.claims + 0.5) / (alone.articles + 1)),
        "ratio": math.log(full.articles / alone.articles),
        "long articles": math.log(full.articles),
        "short articles": math.log(alone.articles),
        "long is rare": full.articles < 3,
        "long repeated": full.repeated / (full.articles + 1),
        "ends other names": math.log1p(short.ends / alone.articles),
        "starts other names": math.log1p(short.starts / alone.articles),
        "headlines": alone.headlines / (alone.articles + 1),
        "titled": alone.titled / (alone.articles + 1),
        "companies": min(alone.company, full.company) > 0,
        "one word": " " not in short.name,
        "capitals": short.name.isupper(),
        "given name": short.name in parser.given_names,
        "ordinary": all(map(parser.ordinary, short.name.split())),
        "same last word": short.keys[0].split()[-1] == long.keys[0].split()[-1],
        "words added": len(extra),
        "words lost": len(lost) * (" " in short.name),
        "adds a place": places.famous(parser.key(" ".join(extra))),
        "adds a town": parser.key(" ".join(extra)) in places.names,
        "adds ordinary words": all(map(parser.ordinary, extra)),
        "adds a form": bool(extra) and extra[-1].title() in _FORMS,
    }


# Last words that are often left unsaid.
_FORMS = frozenset(
    """Group Holdings Bank International Corporation Company Party University Awards Prize Festival
    Championship Championships Motor Motors Airlines Industries Communications Uk Fc""".split()
)


def link_probabilities(names: Iterable[tuple[str, str]], features: Features) -> Vectors:
    """`names` has each pair's short and long name. A surname's bearer varies with the corpus."""
    known = np.array([_known().get(f"{short}|{long}", 0) for short, long in names])
    lasting = np.less(features["long is person"], 0.5)
    return np.asarray(
        expit(logit(link_scorer().probabilities(features)) + _KNOWN * known * lasting)
    )


@cache
def _known() -> dict[str, int]:
    """1 for the pairs among the examples that are one thing, and -1 for the others."""
    return dict(orjson.loads(KNOWN_FILE.read_bytes()))


@cache
def link_scorer() -> Scorer:
    return Scorer.load(FILE)
