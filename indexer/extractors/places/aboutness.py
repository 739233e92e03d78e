"""The evidence that an article is about a place, and does not only mention it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from indexer.document import Document
from indexer.extractors.places.resolution import Readings
from indexer.text.cleaning import DATELINE_TOWN
from lexicon.arrays import Flags, Groups, Ints, joined, numbered
from lexicon.places.gazetteer import Place


class ArticlePlaces(NamedTuple):
    """Each article's places. A town's mentions count for its state and its country too."""

    rows: Ints
    places: list[Place]
    words: list[list[str]]
    meant: Any  # the probability that any of those words means it
    named: Flags  # itself, and not only by its parts
    features: dict[str, Any]


def article_places(
    documents: Sequence[Document],
    readings: Readings,
    chosen: Ints,
    probabilities: Any,
    datelines: Sequence[Sequence[Place]],
    shares: Mapping[str, float],
) -> ArticlePlaces:
    """`chosen` are the readings that are meant. A dateline is a mention of its country."""
    found, use = readings.found, readings.use[chosen]
    filed = [(row, places[0]) for row, places in enumerate(datelines) if places]
    lineages = [readings.candidates[at].lineage for at in chosen.tolist()]
    lineages = [[p for p in one[:-1] if p.level != "region"] + [one[-1]] for one in lineages]
    lineages += [[country] for _, country in filed]
    listed, entry, _ = joined(lineages, np.arange(len(lineages)))
    places, place = numbered(listed)

    def spread(values: Any, of_a_dateline: Any) -> Any:
        return np.append(values, np.broadcast_to(of_a_dateline, len(filed)))[entry]

    row = spread(found.row[use], np.array([row for row, _ in filed], int))
    length = np.array([len(document.text) for document in documents])
    outright = np.array([not (one.adjective or one.inside) for one in found.toponyms], bool)
    mentions, outright = spread(found.count[use], 0), spread(outright[found.name[use]], False)
    offsets = np.minimum(spread(found.first[use], np.inf), length[row])
    groups, is_own = Groups(row, place), np.diff(entry, append=-1) != 0
    rows, place = row[groups.first], place[groups.first]
    count, own, first = groups.sum(mentions), groups.sum(mentions * is_own), groups.min(offsets)
    first_name = groups.min(np.where(outright, offsets, length[row]))

    level = np.array([one.level for one in places], str)[place]
    body = np.array([document.body_start for document in documents])[rows]
    article = Groups(rows)
    pairs = [*zip(rows.tolist(), (places[number] for number in place.tolist()), strict=True)]
    features = {
        **{name: level == name for name in ("region", "country", "city")},
        "mentions": np.log1p(count),
        "own mentions": np.log1p(own),
        "headline": first < body,
        "named in the headline": first_name < body,
        "first mention": np.log(first + 100),
        "share of the mentions": count / (article.sum(own)[article.of] + 1),
        "dateline": [one in datelines[row] for row, one in pairs],
        "share of the corpus": np.sqrt([shares.get(one.key, 0) for one in places])[place],
        "length": np.log(length[rows]),
    }
    names = [found.names[name] for name in found.name[use].tolist()]
    names += [DATELINE_TOWN.findall(documents[row].dateline)[0][0].title() for row, _ in filed]
    words: list[list[str]] = [[] for _ in pairs]
    for group, at in zip(groups.of.tolist(), entry.tolist(), strict=True):
        words[group].append(names[at])
    meant = 1 - np.exp(groups.sum(np.log((1 - spread(probabilities[chosen], 1)).clip(1e-9))))
    return ArticlePlaces(rows, [one for _, one in pairs], words, meant, own > 0, features)
