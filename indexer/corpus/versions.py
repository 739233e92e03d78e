"""Looking at what is stored of single articles, for admins. Waits for no writer."""

from collections.abc import Iterator, Sequence

from elasticsearch import Elasticsearch

from es_mappings.administration import ArticleVersion
from es_mappings.errors import InputError
from es_mappings.indices import Corpus, article_id
from indexer.corpus import migrations
from indexer.corpus.batches import batches
from indexer.corpus.indices import Indices
from indexer.corpus.ledger import Ledger, read_ledger
from indexer.corpus.revisions import Edition
from indexer.corpus.store import Store, Version, record_of


def versions(client: Elasticsearch, corpus: Corpus, name: str) -> list[ArticleVersion]:
    """The published version of an article, then those that are kept. None if it was taken down."""
    Indices(client, corpus).require()
    (stored,) = find(Store(client, corpus), read_ledger(client, corpus).ledger, [name])
    record = record_of(migrations.Upgrade().version(stored))
    return [
        ArticleVersion(
            version_name(edition),
            edition is record.published,
            edition.article.title,
            edition.article.text,
            edition.article.date,
            edition.article.origin,
            edition.revision,
        )
        for edition in ((record.published, *record.earlier) if record.published else ())
    ]


def removals(client: Elasticsearch, corpus: Corpus) -> list[str]:
    """The keys of the articles that an admin has removed."""
    Indices(client, corpus).require()
    ledger = read_ledger(client, corpus).ledger
    return sorted(version["key"] for version in Store(client, corpus).having(ledger, "removed"))


def find(store: Store, ledger: Ledger, names: Sequence[str]) -> Iterator[Version]:
    """What is stored under each of these keys, or ids from the site."""
    if "" in names:
        raise InputError("An article's key cannot be empty.")
    done = set()
    for batch in batches(dict.fromkeys(names), 500):
        keys = _keys_of_ids(store, ledger, batch)
        missing = {keys.get(name, name): name for name in batch}
        for version in store.matching(ledger, key=list(missing)):
            missing.pop(version["key"], None)
            if version["key"] not in done:
                done.add(version["key"])
                yield version
        if missing:
            raise InputError(
                f"The corpus {store.corpus.name!r} has no article {min(missing.values())!r}, so "
                "nothing was changed. Give the `key` that `facetwire export` shows, "
                "or the id at the end of the article's address on the site."
            )


def version_name(edition: Edition) -> str:
    return edition.digest[:8]


def _keys_of_ids(store: Store, ledger: Ledger, names: list[str]) -> dict[str, str]:
    ids = [name for name in names if len(name) == len(article_id("")) and name.isalnum()]
    if not ids:
        return {}
    hits = store.client.search(
        index=store.corpus.index("search"),
        query={"ids": {"values": ids}},
        size=len(ids),
        source=False,
        docvalue_fields=["key"],  # type: ignore[list-item]
    )["hits"]["hits"]
    keys = {hit["_id"]: hit["fields"]["key"][0] for hit in hits}
    if len(keys) < len(ids):
        keys |= {article_id(v["key"]): v["key"] for v in store.having(ledger, "removed")}
    return keys
