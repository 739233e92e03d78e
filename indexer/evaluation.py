"""Scoring facets against labelled articles, whose labels discovery never sees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from elasticsearch import Elasticsearch

from es_mappings import paging, published
from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from es_mappings.records import Article
from es_mappings.tree import Tree
from indexer import pipeline, registry
from indexer.measures import Labels, Measures, measure
from indexer.options import Options
from indexer.progress import Progress
from indexer.steps.counting import count_in_memory

ALL = "all"


class Labelled(NamedTuple):
    article: Article
    labels: Labels


def labelled(articles: Iterable[Article]) -> list[Labelled]:
    """Each distinct article, without its labels or any id, in an order that its text decides."""
    found: dict[str, Labelled] = {}
    for article in articles:
        fields = dict(article.fields)
        given = fields.pop("labels", None) or {}
        labels = {
            str(kind): [
                str(label) for label in (value if isinstance(value, list) else [value]) if label
            ]
            for kind, value in (given if isinstance(given, dict) else {"labels": given}).items()
        }
        key = _fingerprint(article.title, article.text)
        found.setdefault(key, Labelled(replace(article, key=key, id=None, fields=fields), labels))
    if not any(any(entry.labels.values()) for entry in found.values()):
        raise FacetwireError(
            'No article has labels. Give each a field such as "labels": {"topic": ["sport"]}.'
        )
    return [found[key] for key in sorted(found)]


def grid(options: Options) -> dict[tuple[str, str], Options]:
    """The paper's grid: each extractor with each resource, and all of either."""
    extractors = options.extractors or registry.available(registry.EXTRACTORS, options)
    resources = options.resources or registry.available(registry.RESOURCES, options)
    return {
        (extractor, resource): replace(
            options,
            extractors=tuple(extractors) if extractor == ALL else (extractor,),
            resources=tuple(resources) if resource == ALL else (resource,),
        )
        for extractor in (*extractors, ALL)
        for resource in (*resources, ALL)
    }


def evaluate(
    entries: Sequence[Labelled],
    trials: Sequence[Options],
    progress: Progress,
) -> Iterator[Measures]:
    """Discover facets in each of these ways. No engine is needed."""
    articles, labels = zip(*entries, strict=True)
    with pipeline.locally(articles, trials[0], progress) as fitter:
        for options in trials:
            found = pipeline.discover(fitter, options, count_in_memory)
            tree = Tree(found.model.nodes)
            filed = [
                tree.with_ancestors(reason.node for reason in filing.reasons)
                for _, filing in found.assignments()
            ]
            yield measure(tree, articles, filed, labels)


def evaluate_published(
    client: Elasticsearch, corpus: Corpus, entries: Sequence[Labelled]
) -> Measures:
    """Score a corpus as it stands, on those of its articles that have the entries' texts."""
    live = published.current(client, corpus)
    stored = paging.scan(client, live.search_index, source=["title", "text", "facets"])
    facets = {
        _fingerprint(hit["_source"]["title"], hit["_source"]["text"]): hit["_source"]["facets"]
        for hit in stored
    }
    present = [entry for entry in entries if entry.article.key in facets]
    if not present:
        raise FacetwireError(
            f"None of these articles is in the corpus {corpus.name!r}. "
            "Index them first, or leave out --corpus."
        )
    articles, labels = zip(*present, strict=True)
    filed = [live.tree.nodes.keys() & facets[article.key] for article in articles]
    return measure(live.tree, articles, filed, labels)


def _fingerprint(title: str, text: str) -> str:
    return blake2b(f"{title}\n{text}".encode(), digest_size=12).hexdigest()
