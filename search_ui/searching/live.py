"""A published corpus, with what is worth working out once for each revision of it."""

from collections import defaultdict
from collections.abc import Callable, Generator
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import orjson
from elasticsearch import ApiError, Elasticsearch

from es_mappings import paging, published
from es_mappings.indices import Corpus
from es_mappings.published import Published
from search_ui.searching import selection, spelling, syntax, timeline
from search_ui.searching.headings import TERM, Headings
from search_ui.searching.state import Search

Request = dict[str, Any]
Answer = dict[str, Any]
Result = TypeVar("Result")

COMMON_TERMS = 20_000
EXPORT_PAGE_BYTES = 4 << 20
REPRINTED_STORIES = 50_000


class LiveCorpus:
    def __init__(self, client: Elasticsearch, build: Published) -> None:
        self._client = client
        self.name = build.corpus.name
        self.size = build.articles
        self.build, self.built = build.build, build.built
        self.headings = Headings(build.tree, build.redirects, build.columns)
        self._index, self._terms_index = build.search_index, build.terms_index

    def ask(self, *requests: Request) -> list[Answer]:
        """The engine runs these side by side. Any failure, even of one shard, is raised."""
        if not requests:
            return []
        lines = b"".join(b"{}\n" + orjson.dumps(request) + b"\n" for request in requests)
        response = self._client.msearch(index=self._index, body=lines)  # type: ignore[arg-type]
        answers: list[Answer] = response["responses"]
        for answer in answers:
            if "error" in answer or answer["timed_out"] or answer["_shards"]["failed"]:
                raise ApiError("A search failed", response.meta, answer)
        return answers

    def query(self, search: Search) -> Request:
        """The engine's query for the articles that a search finds. Every count starts from it."""
        return selection.query(self.headings, search)

    def typed_words(self, search: Search) -> list[str]:
        """The words and phrases that a search asks for."""
        return [term.text for group in syntax.parse(search.q) for term in group if not term.negated]

    def everything(self, query: Request, fields: list[str]) -> Generator[list[Answer], None, None]:
        """Every article that matches, newest first, in pages."""
        newest = [{"date": {"order": "desc"}}, "_doc"]
        size = paging.page_size(self._client, self._index, query, EXPORT_PAGE_BYTES)
        return paging.pages(
            self._client, self._index, size, query=query, source=fields, sort=newest
        )

    def near_words(self, words: list[str]) -> list[dict[str, int]]:
        """For each word, the corpus's own that are spelt much like it, closest first.

        Each comes with the number of articles that use it.
        """
        if not words:
            return []
        how = {"field": "original", "suggest_mode": "always", "min_word_length": 3, "size": 10}
        wanted = {f"word{n}": {"text": word, "term": how} for n, word in enumerate(words)}
        found = self._client.search(index=self._terms_index, size=0, suggest=wanted)["suggest"]
        near = [[o["text"] for entry in found[name] for o in entry["options"]] for name in wanted]
        uses = self._uses({word for options in near for word in options})
        return [{word: uses[word] for word in options if uses[word]} for options in near]

    def may_be_reprinted(self, story: str) -> bool:
        return story in self._reprinted or len(self._reprinted) == REPRINTED_STORIES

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
    def node_names(self) -> dict[str, list[str]]:
        """The nodes that go by each label or alias, keyed by its `spelling.words`."""
        names = defaultdict(list)
        for node in self.headings.tree.nodes.values():
            for name in (node.label, *node.aliases):
                names[spelling.words(name)].append(node.id)
        return dict(names)

    @cached_property
    def heading_counts(self) -> dict[str, int]:
        """Articles in the whole corpus, by the id of every node and of the commonest key terms."""
        nodes = {node.id: node.count for node in self.headings.tree.nodes.values() if node.count}
        terms = {TERM.heading_id(term): count for term, count in self._common_terms.items()}
        return nodes | terms

    @cached_property
    def prefixes(self) -> spelling.PrefixIndex:
        counts, names = self.heading_counts, self.node_names
        nodes = [(name, node) for name, ids in names.items() for node in ids if node in counts]
        terms = [(name, term) for term in self._common_terms for name in [spelling.words(term)]]
        unlisted = [(name, TERM.heading_id(term)) for name, term in terms if name not in names]
        return spelling.PrefixIndex(nodes + unlisted)

    @cached_property
    def _common_terms(self) -> dict[str, int]:
        return self._repeated(TERM.name, COMMON_TERMS)

    @cached_property
    def _reprinted(self) -> dict[str, int]:
        return self._repeated("story", REPRINTED_STORIES)

    def _uses(self, words: set[str]) -> dict[str, int]:
        """The suggester goes on counting deleted documents until the engine merges them away."""
        if not words:
            return {}

        def count(index: str, clauses: dict[str, Request]) -> dict[str, int]:
            each = {"words": {"filters": {"filters": clauses}}}
            any_word = {"bool": {"should": [*clauses.values()]}}
            answer = self._client.search(index=index, size=0, query=any_word, aggs=each)
            found = answer["aggregations"]["words"]["buckets"]
            return {word: found[word]["doc_count"] for word in words}

        written = count(self._terms_index, {word: {"term": {"original": word}} for word in words})
        # A terms index with numbered documents still has those of removed articles.
        phrase = {"type": "phrase", "fields": ["title", "text"]}
        stemmed = count(self._index, {w: {"multi_match": {"query": w, **phrase}} for w in words})
        return {word: min(written[word], stemmed[word]) for word in words}

    def _repeated(self, field: str, limit: int) -> dict[str, int]:
        terms = {"field": field, "size": limit, "min_doc_count": 2}
        return buckets(self._summarise({"terms": terms}))

    def _summarise(self, aggregation: Request) -> Answer:
        (answer,) = self.ask({"size": 0, "aggs": {"summary": aggregation}})
        summary: Answer = answer["aggregations"]["summary"]
        return summary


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
