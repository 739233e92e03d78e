"""A corpus on the engine."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any

from es_mappings import indices, published
from es_mappings.administration import Report
from facetwire.api.articles import Articles, entries, paths
from facetwire.api.model import Components, with_components
from facetwire.api.tree import FacetTree
from facetwire.context import Context
from indexer.progress import silent
from search_ui.searching.state import Search

_SEARCH_OPTIONS = "match facet exclude any from_ to undated sort page size".split()


class Corpus:
    """Uses the same settings as the commands, and starts the local engine if they name no other.

    `components` are extractors and resources of your own. Give them whenever the corpus is to be
    indexed, added to or asked for tags.
    """

    def __init__(
        self, name: str | None = None, *, components: Components = (), progress: bool = False
    ) -> None:
        self._context = Context() if progress else Context(progress=silent)
        self._context.options = with_components(self._context.options, components)
        self._corpus = indices.Corpus(self._context.settings.corpus if name is None else name)

    @property
    def name(self) -> str:
        return self._corpus.name

    @property
    def tree(self) -> FacetTree:
        """As `facetwire facets --json` gives it."""
        return FacetTree.of(published.current(self._context.client, self._corpus).tree)

    def index(
        self,
        articles: Articles,
        *,
        replace: bool = False,
        columns: Mapping[str, str] | None = None,
        origin: str = "python",
    ) -> Report:
        """Add or update articles, then discover the facets afresh. Ids are scoped by `origin`."""
        with entries(articles, columns, origin) as (_, found):
            return self._context.writer(self._corpus).index(found, replace=replace)

    def add(
        self,
        articles: Articles,
        *,
        columns: Mapping[str, str] | None = None,
        origin: str = "python",
    ) -> Report:
        """Add or update articles under the current facets."""
        with entries(articles, columns, origin) as (_, found):
            return self._context.writer(self._corpus).add(found)

    def reindex(self, *, fresh: bool = False) -> Report:
        return self._context.writer(self._corpus).reindex(fresh=fresh)

    def remove(self, keys: Sequence[str]) -> Report:
        """Remove for good the articles with these keys, or these ids from `search`."""
        return self._context.writer(self._corpus).remove([keys] if isinstance(keys, str) else keys)

    def drop(self) -> None:
        self._context.writer(self._corpus).drop()

    def search(
        self, query: str = "", **options: str | int | date | Iterable[str]
    ) -> dict[str, Any]:
        """What /api/search answers. The options are its own, with `from_` for `from`."""
        if unknown := options.keys() - _SEARCH_OPTIONS:
            raise TypeError(
                f"No option is named {min(unknown)!r}. Use: {', '.join(_SEARCH_OPTIONS)}."
            )
        arguments = {name.removesuffix("_"): _argument(value) for name, value in options.items()}
        return self._context.search(self._corpus, Search.parse(arguments | {"q": [query]}))

    def tag(
        self, articles: Articles, *, columns: Mapping[str, str] | None = None
    ) -> list[list[list[str]]]:
        """For each article, the paths that it would get. Nothing is stored."""
        return paths(articles, columns, partial(self._context.tagger.tag, self._corpus))

    def __repr__(self) -> str:
        return f"facetwire.Corpus({self.name!r})"


def _argument(value: str | int | date | Iterable[str]) -> list[str]:
    """As it would stand in an address."""
    if isinstance(value, date):
        return [f"{value:%Y-%m-%d}"]
    if isinstance(value, int):
        return [str(int(value))]  # False is 0.
    return [value] if isinstance(value, str) else [*value]
