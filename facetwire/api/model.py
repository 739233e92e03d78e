"""Discovering facets with no engine."""

import os
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from es_mappings.errors import FacetwireError
from es_mappings.records import Article
from es_mappings.tree import Tree
from facetwire.api.articles import Articles, entries, paths
from facetwire.api.tree import FacetTree
from facetwire.context import Context
from indexer import model as models
from indexer import pipeline, tagging
from indexer.components import Annotator, Resource
from indexer.corpus.identity import digest, second_key
from indexer.options import Options
from indexer.progress import silent
from indexer.reading.entries import Accepted, Entry
from indexer.steps.counting import count_in_memory

Components = Iterable[Annotator | Resource]


class Model:
    """A facet tree, with the fitted pipeline that assigns articles to it."""

    def __init__(self, fitted: models.FittedPipeline) -> None:
        self._fitted, self._tree = fitted, Tree(fitted.nodes)

    @property
    def tree(self) -> FacetTree:
        """As `facetwire facets --json` gives it."""
        return FacetTree.of(self._tree)

    def tag(
        self, articles: Articles, *, columns: Mapping[str, str] | None = None
    ) -> list[list[list[str]]]:
        """For each article, its paths, each a list of labels. An empty article has none."""
        return paths(articles, columns, self._tag)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file of JSON and arrays, which `facetwire.load` reads."""
        target = Path(path)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(self._fitted.dumps())
            draft.replace(target)

    def _tag(self, articles: list[Article]) -> list[dict[str, Any]]:
        tree = self._tree
        return tagging.tag(self._fitted, articles, tree, lambda node: tree.with_ancestors([node]))

    def __repr__(self) -> str:
        return f"<facetwire.Model with {len(self._tree.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        return self.tree._repr_html_()


def discover(
    articles: Articles,
    *,
    components: Components = (),
    columns: Mapping[str, str] | None = None,
    progress: bool = False,
) -> Model:
    """Find the facets of strings, dictionaries or a DataFrame.

    `components` are extractors and resources of your own. `columns` names the column of a field
    where that is not plain, as in {"text": "story"}.
    """
    context = Context() if progress else Context(progress=silent)
    options = with_components(context.options, components)
    with entries(articles, columns) as (_, found):
        distinct = _distinct(found)
    with pipeline.locally(distinct, options, context.progress) as fitter:
        return Model(pipeline.discover(fitter, options, count_in_memory).model)


def load(path: str | os.PathLike[str], *, components: Components = ()) -> Model:
    """Read a saved model. The file holds no code, so give your own `components` again."""
    options = with_components(Context().options, components)
    return Model(models.loads(Path(path).read_bytes(), options))


def with_components(options: Options, components: Components) -> Options:
    own = tuple(components)
    for one in own:
        if not isinstance(one, Annotator | Resource) or not getattr(one, "name", None):
            raise TypeError(
                f"{one!r} must be an instance of a subclass of facetwire.Extractor or "
                "facetwire.Resource, with a `name`."
            )
    return replace(options, components=own)


def _distinct(found: Iterable[Entry]) -> list[Article]:
    """Without exact duplicates and in key order, as a corpus holds them."""
    articles: dict[str, Article] = {}
    seen, causes = set[str](), []
    for entry in found:
        if not isinstance(entry, Accepted):
            causes.append(f"{entry.where}: {entry.cause}")
        elif (text := digest(entry.article)) not in seen:
            seen.add(text)
            key = entry.article.key
            articles[second_key(key, text) if key in articles else key] = entry.article
    if not articles:
        raise FacetwireError(" ".join(["There is no article to find facets in.", *causes[:1]]))
    if causes:
        warnings.warn(f"{len(causes):,} left out. The first is {causes[0]}", stacklevel=3)
    return [articles[key] for key in sorted(articles)]
