"""The live build of a corpus, as its readers see it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from elasticsearch import ApiError, Elasticsearch, NotFoundError

from es_mappings.errors import CorpusNotFoundError, FormatVersionError
from es_mappings.indices import FORMAT_VERSION, PREFIX, Corpus, corpus_of
from es_mappings.records import Node, TermScore
from es_mappings.tree import Tree

# Ids of documents in a build's model index.
VIEW, SCORES = "view", "scores"

Result = TypeVar("Result")


class Gone(NamedTuple):
    """A node that an earlier build had."""

    label: str  # empty if it may not be shown
    parent: str | None


@dataclass(frozen=True, eq=False)
class Published:
    """Compared by identity: `current` returns a new object exactly when something has changed."""

    corpus: Corpus
    build: str
    built: str  # ISO 8601
    tree: Tree  # after curation, without hidden nodes
    whole_tree: Tree  # the same with them; their ids stay in the articles' `facets`
    redirects: Mapping[str, str]  # the id of a merged or renamed concept, to the present one
    columns: tuple[str, ...]  # the input's columns that the admin named as facets
    articles: int
    added: int  # articles added or updated since the facets were discovered
    format: int = FORMAT_VERSION  # of the build, which decides the fields of its indices
    gone: Mapping[str, Gone] = field(default_factory=dict)

    @property
    def search_index(self) -> str:
        return self.corpus.build_index("search", self.build)

    @property
    def terms_index(self) -> str:
        return self.corpus.build_index("terms", self.build)

    @property
    def model_index(self) -> str:
        return self.corpus.build_index("model", self.build)

    @property
    def needs_reindex(self) -> bool:
        """Whether a fifth of the articles had no say in the facets."""
        return self.added > 0 and self.added * 5 >= self.articles

    @property
    def outdated(self) -> bool:
        """Whether an earlier release made the build."""
        return self.format < FORMAT_VERSION

    def successor(self, node_id: str) -> Gone | None:
        """For a node that has gone, its label and the nearest node above it that is still shown."""
        if node_id not in self.gone:
            return None
        label, parent = self.gone[node_id]
        passed = {node_id}
        while parent and parent in self.gone and parent not in passed:
            passed.add(parent)
            parent = self.gone[parent].parent
        return Gone(label, parent and self.resolve(parent))

    def resolve(self, node_id: str) -> str | None:
        """The visible node that an id in a link or a `Reason` now means, if any."""
        node_id = self.redirects.get(node_id, node_id)
        return node_id if node_id in self.tree.nodes else None


_Version = tuple[str, int, int]
_seen: WeakKeyDictionary[Elasticsearch, dict[Corpus, tuple[_Version, Published]]]
_seen = WeakKeyDictionary()


def current(client: Elasticsearch, corpus: Corpus) -> Published:
    """The live build. Costs one tiny request while nothing has changed."""
    seen = _seen.setdefault(client, {})
    if corpus in seen:
        version, published = seen[corpus]
        if version == _version(_get_view(client, corpus, source=False)):
            return published
    answer = _get_view(client, corpus, source=True)
    published = from_view(corpus, answer["_source"]["body"])
    seen[corpus] = _version(answer), published
    return published


def using(client: Elasticsearch, corpus: Corpus, work: Callable[[Published], Result]) -> Result:
    """Run `work` on the live build, and again if that build was deleted under it."""
    published = current(client, corpus)
    try:
        return work(published)
    except ApiError:
        newer = current(client, corpus)
        if newer.build == published.build:
            raise
        return work(newer)


def term_scores(client: Elasticsearch, published: Published) -> list[TermScore]:
    """The context terms with their evidence, by falling log-likelihood."""
    rows = client.get(index=published.model_index, id=SCORES)["_source"]["body"]["rows"]
    return [TermScore(*row) for row in rows]


def corpora(client: Elasticsearch) -> list[Corpus]:
    """The published corpora, by name."""
    indices = client.indices.get_alias(index=f"{PREFIX}.*.model.*").body
    aliases = {alias for index in indices.values() for alias in index["aliases"]}
    found = (corpus_of(alias) for alias in sorted(aliases) if alias.endswith(".model"))
    return [corpus for corpus in found if corpus and corpus.index("model") in aliases]


def from_view(corpus: Corpus, view: Mapping[str, Any]) -> Published:
    if view["format"] > FORMAT_VERSION:
        raise FormatVersionError(corpus.name, view["format"])
    nodes, hidden = [Node(**node) for node in view["nodes"]], set(view["hidden"])
    return Published(
        corpus=corpus,
        build=view["build"],
        built=view["built"],
        tree=Tree(node for node in nodes if node.id not in hidden),
        whole_tree=Tree(nodes),
        redirects=view["redirects"],
        columns=tuple(view["columns"]),
        articles=view["articles"],
        added=view["added"],
        format=view["format"],
        gone={node_id: Gone(*went) for node_id, went in view.get("gone", {}).items()},
    )


def _get_view(client: Elasticsearch, corpus: Corpus, *, source: bool) -> Any:
    try:
        return client.get(index=corpus.index("model"), id=VIEW, source=source)
    except NotFoundError:
        _seen[client].pop(corpus, None)
        raise CorpusNotFoundError(corpus.name) from None


def _version(answer: Any) -> _Version:
    return answer["_index"], answer["_primary_term"], answer["_seq_no"]
