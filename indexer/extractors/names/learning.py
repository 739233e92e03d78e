"""From the evidence on each name to a table of the things that a corpus names."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import cast

import numpy as np
from networkx.utils import UnionFind

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import initials
from indexer.extractors.names.classifier import KindClassifier, kind_classifier, lineages
from indexer.extractors.names.deciding import decide
from indexer.extractors.names.evidence import Evidence, pooled
from indexer.extractors.names.features import lead_vectors, name_features
from indexer.extractors.names.linking import link_features, link_scorer, only, pairs
from indexer.extractors.names.model import NameModel
from indexer.extractors.names.variants import USUAL_NAMES, Candidate, candidates
from indexer.hierarchies.kinds import LANDMARKS, kinds
from indexer.terms import Term, TermKind
from lexicon.encoder import DIMENSIONS
from lexicon.vectors import Vectors

Encode = Callable[[Sequence[str]], Vectors]

_CHUNK = 2000  # names; their cues take 4 kB each
# The least probability of a link. A surname needs less, as each article is then judged again.
_LINKED, _SURNAME_LINKED = 0.55, 0.35
_NO_NAME = 0.7  # No short form stands for a phrase that is this likely to name nothing.
# Text that has lost its accents has one of these for each: "Wolfgang M?ller".
_LOST_LETTERS = "?", "\ufffd"


class Classified:
    """Candidates, with the embedding and the kinds' probabilities of those that were asked for."""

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


def learn_names(
    evidence: Mapping[str, Evidence], articles: int, support: int, parser: Parser, encode: Encode
) -> NameModel:
    """The names that are prominent in at least `support` of the corpus's `articles`."""
    classified = Classified(parser, encode, kind_classifier())
    things, probabilities, shorts = _things(
        candidates(evidence, parser), support, classified, parser
    )
    model = NameModel(countries=_familiar_countries(evidence, parser))
    kept = []
    for thing, row in zip(things, probabilities @ lineages(), strict=True):
        key, kind = thing.keys[0], decide(thing, row, support, parser)
        top = kinds()[kind].path[0].key
        if top == "place" and key in parser.gazetteer.names:
            model.towns.append(key)
        elif top not in ("place", "part", "none"):
            term = Term(
                "place" if top == LANDMARKS.key else cast(TermKind, top), key, _label(thing, top)
            )
            model.terms.update(dict.fromkeys(thing.keys, term))
            model.kinds[key] = kind
            kept.append(thing)
    model.short_forms = sorted(shorts & model.terms.keys())
    model.publisher = _publisher(kept, model.kinds, articles)
    rates = np.array([_rates(one.evidence, articles) for one in kept], np.float32).reshape(-1, 3)
    model.profiles = np.hstack([rates, lead_vectors(kept)])
    return model


def _things(
    found: list[Candidate], support: int, classified: Classified, parser: Parser
) -> tuple[list[Candidate], Vectors, set[str]]:
    """Each thing with its names joined, its kinds' probabilities, and the keys of short forms."""
    found = [one for one in found if one.evidence.followed_by(*_LOST_LETTERS) < 0.6]
    prominent = [one.evidence.prominent for one in found]
    shorts = [
        row
        for row, one in enumerate(found)
        if prominent[row] >= max(2, support // 2) or one.surname >= support and " " not in one.name
        if one.name not in grammar.GENERIC_HEADS
    ]
    # Encoding is the costly step, so it is spared the names that cannot get a node.
    possible = [
        pair
        for pair in pairs(found, shorts, parser)
        if prominent[pair.short] + prominent[pair.long] >= support
    ]
    frequent = (row for row, count in enumerate(prominent) if count >= support)
    found, possible = only(found, possible, frequent)
    probabilities, sets = classified.probabilities(found), UnionFind(range(len(found)))
    linked: set[int] = set()
    if possible:
        features = link_features(
            possible, found, classified.embeddings(found), probabilities, parser
        )
        scores = link_scorer().probabilities(features)
        needed = np.where(np.greater(features["is surname"], 0.5), _SURNAME_LINKED, _LINKED)
        needed[np.greater(features["long is none"], _NO_NAME)] = 1
        for at in np.argsort(-scores, kind="stable"):
            pair = possible[at]
            if scores[at] >= needed[at] and pair.short not in linked:
                linked.add(pair.short)
                sets.union(pair.short, pair.long)
    groups = sorted(
        sorted(group)
        for group in sets.to_sets()
        if sum(found[row].evidence.prominent for row in group) >= support
    )
    junk = probabilities[:, [list(kinds()).index(kind) for kind in ("none", "part", "place")]]
    named = 1 - junk.sum(axis=1)
    things = [_joined([found[row] for row in group], named[group], parser) for group in groups]
    probabilities = probabilities[[group[0] for group in groups]]
    joined = [at for at, group in enumerate(groups) if group[1:]]
    probabilities[joined] = classified.probabilities([things[at] for at in joined])
    return (
        things,
        probabilities,
        {found[row].keys[0] for row in linked if " " not in found[row].name},
    )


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


def _label(thing: Candidate, top: str) -> str:
    """The name, with any word that belongs to it and that capitals do not show."""
    name, evidence = thing.name, thing.evidence
    if top == "person":
        return f"Lord {name}" if " " not in name and evidence.preceded_by("Lord ") > 0.5 else name
    if evidence.articles < 4 or name.isupper() or grammar.head(name):
        return name
    if evidence.followed_by("'s", "’s") > 0.8:
        return f"{name}'s"  # McDonald's
    following = Counter(word for one in evidence.contexts for word in one.after.split()[:1])
    for word, count in following.most_common(1):
        if grammar.head_kind(word) == top and 2 * count > len(evidence.contexts):
            return f"{name} {word}"  # Some papers write "Metropolitan police".
    return name


def _rates(evidence: Evidence, articles: int) -> tuple[float, float, float]:
    seen = evidence.articles + 2
    return evidence.headlines / seen, evidence.repeated / seen, math.log(seen / (articles + 100))


def _publisher(things: list[Candidate], kind_of: Mapping[str, str], articles: int) -> str:
    """The outlet that the corpus names far more often than any other, if there is one."""
    outlets = {
        one.keys[0]: one.evidence.articles for one in things if kind_of[one.keys[0]] == "news-media"
    }
    (key, most), (_, next_most) = (*Counter(outlets).most_common(2), ("", 0), ("", 0))[:2]
    return key if most > max(2 * next_most, articles / 30, 10) else ""


def _familiar_countries(evidence: Mapping[str, Evidence], parser: Parser) -> dict[str, float]:
    """Each country's share of the corpus's mentions of well-known places."""
    counts: Counter[str] = Counter()
    for key, found in sorted(evidence.items()):
        if country := parser.gazetteer.country_named(key):
            counts[country] += found.articles
    total = counts.total()
    return {country: round(count / total, 4) for country, count in counts.items()}
