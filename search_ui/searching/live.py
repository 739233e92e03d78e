"""A published corpus, with what is worth working out once for each revision of it."""

from collections.abc import Callable, Generator
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import orjson
from elasticsearch import ApiError, Elasticsearch

from es_mappings import paging, published
from es_mappings.indices import Corpus
from es_mappings.published import Published
from search_ui.searching import format1, selection, spelling, timeline
from search_ui.searching.clauses import Clauses
from search_ui.searching.headings import TERM, Headings
from search_ui.searching.names import Names
from search_ui.searching.query import Format1Query, Query
from search_ui.searching.state import Search, SearchError
from search_ui.searching.syntax import Words

Request = dict[str, Any]
Answer = dict[str, Any]
Result = TypeVar("Result")

COMMON_TERMS = 20_000
PAGE_BYTES = 4 << 20  # of articles in one answer
QUERIES_KEPT = 200  # so that a click on a facet need not rank again


class LiveCorpus:
    def __init__(self, client: Elasticsearch, build: Published) -> None:
        self._client = client
        self.name = build.corpus.name
        self.size = build.articles
        self.build, self.built = build.build, build.built
        self.headings = Headings(
            build.tree, build.redirects, build.columns, build.successor, build.outdated
        )
        self._index, self._terms_index = build.search_index, build.terms_index
        self._outdated = build.outdated
        self._queries = lru_cache(QUERIES_KEPT)(self._interpret)

    def ask(self, *requests: Request, ranking: str = "") -> list[Answer]:
        """The engine runs these side by side. Any failure, even of one shard, is raised.

        Replicas can score differently, so requests that name one `ranking` go to the same ones.
        """
        if not requests:
            return []
        header = orjson.dumps({"preference": f"q{ranking}"} if ranking else {}) + b"\n"
        lines = b"".join(header + orjson.dumps(request) + b"\n" for request in requests)
        response = self._client.msearch(index=self._index, body=lines)  # type: ignore[arg-type]
        answers: list[Answer] = response["responses"]
        for answer in answers:
            _refuse_if_too_wide(str(answer.get("error", "")))
            if "error" in answer or answer["timed_out"] or answer["_shards"]["failed"]:
                raise ApiError("A search failed", response.meta, answer)
        return answers

    def query(self, search: Search) -> Request:
        """The engine's query for the articles that a search finds. Every count starts from it."""
        return selection.query(self.headings, search, self.interpret(search).matching)

    def typed_words(self, search: Search) -> list[str]:
        """The words and phrases that a search asks for."""
        return [words.text for words in self.interpret(search).words]

    def interpret(self, search: Search) -> Query:
        return self._queries(search.q, search.match == "all")

    def everything(self, query: Request, fields: list[str]) -> Generator[list[Answer], None, None]:
        """Every article that matches, newest first, in pages."""
        newest = [{"date": {"order": "desc"}}, "_doc"]
        size = paging.page_size(self._client, self._index, query, PAGE_BYTES)
        return paging.pages(
            self._client, self._index, size, query=query, source=fields, sort=newest
        )

    def near_words(self, words: list[str]) -> list[dict[str, int]]:
        """For each word, the corpus's own that are spelt much like it, closest first.

        Each comes with the number of articles that use it.
        """
        if not words:
            return []
        # A search index of format 1 holds only stems.
        index, field = (self._terms_index, "original") if self._outdated else (self._index, "text")
        how = {"field": field, "suggest_mode": "always", "min_word_length": 3, "size": 10}
        wanted = {f"word{n}": {"text": word.lower(), "term": how} for n, word in enumerate(words)}
        found = self._client.search(index=index, size=0, suggest=wanted)["suggest"]
        near = [[o["text"] for entry in found[name] for o in entry["options"]] for name in wanted]
        # The suggester goes on counting deleted documents until the engine merges them away.
        uses = self.uses([word for options in near for word in options if word.isalpha()])
        return [{word: uses[word] for word in options if uses.get(word)} for options in near]

    def uses(self, texts: list[str], as_written: bool = True) -> dict[str, int]:
        """How many articles hold each word or phrase."""
        clauses = Clauses(self.names, shouted=False)
        if self._outdated:
            each = {text: format1.clause(f'"{text}"') for text in texts}
        else:
            each = {text: clauses.of(Words(text.lower(), quoted=as_written)) for text in texts}
        counting = ({"query": c, "size": 0, "track_total_hits": True} for c in each.values())
        totals = (answer["hits"]["total"]["value"] for answer in self.ask(*counting))
        return dict(zip(each, totals, strict=True))

    @cached_property
    def whole_articles(self) -> int:
        """How many a page can hold, were they the longest."""
        return paging.page_size(self._client, self._index, most_bytes=PAGE_BYTES)

    @cached_property
    def months(self) -> timeline.Tally:
        return timeline.tally(self._summarise(timeline.aggregation("month")))

    @cached_property
    def positions(self) -> dict[str, int]:
        """The place of each node when the tree is read from top to bottom."""
        facets = self.headings.tree.children(None)
        nodes = (node for facet in facets for node in self.headings.within(facet.id))
        return {node_id: place for place, node_id in enumerate(nodes)}

    @cached_property
    def names(self) -> Names:
        return Names(self.headings.tree, self._key_terms, self.size)

    @cached_property
    def heading_counts(self) -> dict[str, int]:
        """Articles in the whole corpus, by the id of every node and of the commonest key terms."""
        nodes = {node.id: node.count for node in self.headings.tree.nodes.values() if node.count}
        terms = {TERM.heading_id(term): count for term, count in self._common_terms.items()}
        return nodes | terms

    @cached_property
    def prefixes(self) -> spelling.PrefixIndex:
        counts, names = self.heading_counts, self.names.nodes
        nodes = [(name, node) for name, ids in names.items() for node in ids if node in counts]
        terms = [(name, term) for term in self._common_terms for name in [spelling.words(term)]]
        unlisted = [(name, TERM.heading_id(term)) for name, term in terms if name not in names]
        return spelling.PrefixIndex(nodes + unlisted)

    @cached_property
    def _common_terms(self) -> dict[str, int]:
        return {term: articles for term, articles in self._key_terms.items() if articles > 1}

    @cached_property
    def _key_terms(self) -> dict[str, int]:
        return buckets(self._summarise({"terms": {"field": TERM.name, "size": COMMON_TERMS}}))

    def _interpret(self, q: str, match_all: bool) -> Query:
        kind = Format1Query if self._outdated else Query
        return kind(q, match_all, self.names, partial(self.ask, ranking=q), self.size)

    def _summarise(self, aggregation: Request) -> Answer:
        (answer,) = self.ask({"size": 0, "aggs": {"summary": aggregation}})
        summary: Answer = answer["aggregations"]["summary"]
        return summary


def _refuse_if_too_wide(error: str) -> None:
    if "expanded to too many terms" in error:
        raise SearchError(
            "A wildcard is too wide for quotes or w/: give more letters before the *."
        )
    if "maxClauseCount" in error:
        raise SearchError("The search is too complex for the engine: use fewer words.")


_live: WeakKeyDictionary[Published, LiveCorpus] = WeakKeyDictionary()


def run(
    client: Elasticsearch,
    default_corpus: str,
    search: Search,
    work: Callable[[LiveCorpus, Search], Result],
) -> Result:
    """Does `work` on the search's corpus, and again if a rebuild replaced it meanwhile."""

    def on_build(build: Published) -> Result:
        if build not in _live:
            _live[build] = LiveCorpus(client, build)
        corpus = _live[build]
        return work(corpus, selection.current(corpus.headings, search))

    return published.using(client, Corpus(search.corpus or default_corpus), on_build)


def buckets(aggregation: Answer) -> dict[str, int]:
    return {bucket["key"]: bucket["doc_count"] for bucket in aggregation["buckets"]}
