"""How some articles use the names that may be places'."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Uses
from indexer.document import Document
from indexer.extractors.places import contexts
from indexer.extractors.places.statistics import PlaceCounts
from indexer.extractors.places.toponyms import Toponym, toponyms_for
from lexicon.arrays import Groups, column

_MOST_CONTEXTS = 6  # of one name in one article


class ToponymUses:
    """Parallel arrays, with an entry for each article's use of each such name."""

    def __init__(self, documents: Sequence[Document], uses: Uses, parser: Parser) -> None:
        table, weight = toponyms_for(parser), contexts.context_weights().get
        toponyms = [*map(table.get, uses.names)]
        at = np.flatnonzero(column(bool, toponyms)[uses.name[uses.groups.of]])
        at = at[Groups(uses.groups.of[at]).ranks(uses.offsets[at]) < _MOST_CONTEXTS]
        use = uses.groups.of[at]
        scores, accords = np.full(len(at), np.nan), np.zeros(len(at), bool)
        stated: dict[int, set[str]] = defaultdict(set)
        columns = use, uses.row[use], uses.name[use], uses.written[at], uses.offsets[at]
        for n, (one, row, name, written, start) in enumerate(np.transpose(columns).tolist()):
            text, toponym = documents[row].text, cast(Toponym, toponyms[name])
            after = cast(Any, contexts.AFTER.match(text, start + len(uses.names[written])))
            if toponym.key in parser.gazetteer.definite and not contexts.is_definite(text, start):
                continue  # The Channel, but not Channel 4.
            if after["money"] and (toponym.adjective or uses.names[name].isupper()):
                continue
            a, b, c = contexts.neighbours(text, start, after["word"])
            scores[n] = weight(a, 0) + weight(b, 0) + weight(c, 0)
            if toponym.towns and after.lastgroup != "word":
                accords[n] = bool(after["accord"])
                if area := after["qualifier"] or after["state"] and uses.names[name]:
                    stated[one] |= table.areas(area)

        kept = ~np.isnan(scores)
        groups = Groups(use[kept])
        self.use = use[kept][groups.first]
        self.row = uses.row[self.use]
        self.count = uses.count[self.use] * groups.sum() / np.bincount(use)[self.use]
        self.first = groups.min(uses.offsets[at[kept]])
        self.best_context = groups.max(scores[kept])
        self.mean_context = groups.sum(scores[kept]) / groups.sum()
        self.accord = groups.any(accords[kept])
        # The states and countries that qualify it, for the few that have any.
        self.stated = {n: stated[one] for n, one in enumerate(self.use.tolist()) if stated.get(one)}
        numbers, self.name = np.unique(uses.name[self.use], return_inverse=True)
        # For each distinct `name`.
        self.names = [uses.names[number] for number in numbers.tolist()]
        self.toponyms = [cast(Toponym, toponyms[number]) for number in numbers.tolist()]

    def counts(self) -> PlaceCounts:
        rows, toponyms = self.row.tolist(), [self.toponyms[name] for name in self.name.tolist()]
        evident = Counter(
            (row, key) for row, one in zip(rows, toponyms, strict=True) for key in one.evident
        )
        settings = Counter(key for (_, key), count in evident.items() for _ in range(count))
        company = Counter(
            (one.key, key)
            for at, (row, one) in enumerate(zip(rows, toponyms, strict=True))
            for key in one.towns
            if evident.get((row, key), 0) > (key in one.evident) or key in self.stated.get(at, ())
        )
        scores = Counter[str]()
        for one, score in zip(toponyms, self.mean_context.tolist(), strict=True):
            scores[one.key] += round(100 * score)
        return PlaceCounts(settings, Counter(one.key for one in toponyms), scores, company)
