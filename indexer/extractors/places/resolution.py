"""Which place each name in an article means, if any: Georgia the state, the country or the girl."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Uses
from indexer.document import Document
from indexer.extractors.places.statistics import PlaceStatistics
from indexer.extractors.places.toponyms import FEATURES, SETTINGS, Candidate, toponyms_for
from indexer.extractors.places.usage import ToponymUses
from indexer.text.cleaning import DATELINE_TOWN
from lexicon.arrays import Groups, Ints, joined, numbered
from lexicon.places.gazetteer import Place

_MOST_CANDIDATES = 3
_COMPANY = 0.1  # against a prior, in shortlisting the candidates
_MONTHS = grammar.CALENDAR | grammar.DOUBTFUL_MONTHS


class Readings(NamedTuple):
    """Each is a use of a toponym with one of its likeliest candidates."""

    found: ToponymUses
    use: Ints  # in `found`
    candidates: list[Candidate]
    features: dict[str, Any]


class Resolver:
    def __init__(self, parser: Parser, statistics: PlaceStatistics) -> None:
        self._parser, self._statistics = parser, statistics
        self._toponyms, self._features = toponyms_for(parser), lru_cache(1 << 16)(self._of_a_name)

    def readings(self, documents: Sequence[Document], uses: Uses) -> Readings:
        found = ToponymUses(documents, uses, self._parser)
        candidates, use, at = joined([one.candidates for one in found.toponyms], found.name)
        table = np.vstack([np.empty((0, len(FEATURES))), *map(self._features, found.names)])
        features = dict(zip(FEATURES, table[at].T, strict=True))
        by_use, rows = Groups(use), found.row[use]

        # Each name's likeliest reading is evidence for where its article is set.
        filed = [(row, at.key) for row, one in enumerate(documents) for at in self.dateline(one)]
        settings = [key for one in candidates for key in (one.country, one.area)]
        _, numbers = numbered(["", *settings, *(key for _, key in filed)])
        within = numbers[1 : len(settings) + 1].reshape(-1, 2)[at].T  # countries, then areas
        best = np.flatnonzero(by_use.ranks(-features["prior"]) == 0)
        sure = (features["famous"][best] > 0) | (found.best_context > 0)
        own = np.sqrt(found.count) * features["share of the namesakes' prior"][best] * sure
        evidence = np.zeros((len(documents), numbers.max() + 1))
        np.add.at(evidence, (found.row, within[:, best]), np.array([own, own]))
        evidence[[row for row, _ in filed], numbers[len(settings) + 1 :]] += 1
        others = evidence[rows, within] - own[use] * (within == within[:, best][:, use])
        country, area = others.clip(0) * (within > 0)
        anywhere = np.bincount(found.row, own)[rows] - own[use]

        weights = np.exp(features["prior"]) + _COMPANY * features["company in the corpus"]
        weights += country * features.pop("of its country") + area * features.pop("of its area")
        stated, qualified = np.isin(use, [*found.stated]), np.zeros(len(use), bool)
        qualified[stated] = [
            any(place.key in found.stated[one] for place in candidates[number].lineage)
            for one, number in zip(use[stated].tolist(), at[stated].tolist(), strict=True)
        ]
        long, word = uses.pairs(str.split)
        held = word[~uses.holds(self._toponyms.get, long)]
        usual = [self._statistics.names.get(one.key) for one in found.toponyms]
        usual_context = np.array([one.context if one else np.nan for one in usual])[found.name]
        of_the_use = {
            "mentions": np.log(found.count),
            "only in the headline": (uses.count == uses.in_headline)[found.use],
            "best context": found.best_context,
            "mean context": found.mean_context,
            "context in the corpus": np.where(
                np.isnan(usual_context), found.mean_context / 2, usual_context
            ),
            "titled": (uses.titled | uses.company)[found.use],
            "in a longer name": np.isin(found.use, held),
            "names an accord": found.accord,
        }
        features |= {name: values[use] for name, values in of_the_use.items()} | {
            "its country is named": np.log1p(country),
            "its area is named": np.log1p(area),
            "other countries are named": np.log1p((anywhere - country).clip(0)),
            "posterior": weights / by_use.sum(weights)[use],
            "qualified as this": qualified,
            "qualified as another": stated & ~qualified,
        }
        kept = by_use.ranks(~qualified, -weights) < _MOST_CANDIDATES
        features = {name: values[kept] for name, values in features.items()}
        return Readings(found, use[kept], [candidates[n] for n in at[kept].tolist()], features)

    def dateline(self, document: Document) -> list[Place]:
        """The country and the state in which an article was filed."""
        if not (match := DATELINE_TOWN.match(document.dateline)):
            return []
        gazetteer, keys = self._parser.gazetteer, self._toponyms.areas(match[2] or "")
        if not keys and (not match[2] or match[2].removesuffix(".").title() in _MONTHS):
            # A lesser namesake would have been qualified: "PARIS, Texas".
            keys = set(gazetteer.names.get(self._parser.key(match[1]), ())[:1])
        likeliest = sorted(keys, key=lambda key: (-self._statistics.shares.get(key, 0), key))[:1]
        return [one for key in likeliest for one in gazetteer.lineage(key) if one.level in SETTINGS]

    def _of_a_name(self, name: str) -> Any:
        toponym = self._toponyms.get(name)
        return toponym and np.array(self._toponyms.features(name, toponym, self._statistics))
