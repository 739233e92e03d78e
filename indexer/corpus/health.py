"""Looking at corpora without changing them."""

from elasticsearch import ApiError, Elasticsearch

from es_mappings import published
from es_mappings.administration import Edit, Health
from es_mappings.errors import CorpusNotFoundError, FacetwireError
from es_mappings.indices import PREFIX, Corpus, corpus_of
from indexer.corpus.build import Build
from indexer.corpus.curation import Curated
from indexer.corpus.indices import Indices
from indexer.corpus.lease import builder, is_held
from indexer.corpus.ledger import read_ledger
from indexer.corpus.store import Store


def survey(client: Elasticsearch) -> list[Health]:
    """Every corpus, including one whose first build is running or has failed."""
    names = client.indices.get_alias(index=f"{PREFIX}.*.state.*").body
    found = []
    for corpus in filter(None, dict.fromkeys(map(corpus_of, sorted(names)))):
        try:
            found.append(health(client, corpus))
        except CorpusNotFoundError:
            continue
        except FacetwireError as error:
            found.append(Health(corpus, 0, 0, None, False, None, [str(error)]))
        except ApiError as error:  # as when it is dropped meanwhile
            if Indices(client, corpus).owned():
                problem = f"The engine did not answer for it ({error.error}). Look again shortly."
                found.append(Health(corpus, 0, 0, None, False, None, [problem]))
    return found


def health(client: Elasticsearch, corpus: Corpus) -> Health:
    indices = Indices(client, corpus).require()
    names = [index.name for index in indices]
    # An index that is being created is red for a moment, and one that is being deleted for good.
    settled = [index.name for index in indices if index.live or index.build is None] or names
    status = client.options(ignore_status=408).cluster.health(
        index=settled, wait_for_status="yellow", timeout="1s"
    )["status"]
    if status == "red":
        problem = "Some of its shards are on no running node. Start the missing nodes."
        return Health(corpus, 0, 0, None, False, None, [problem])

    ledger = read_ledger(client, corpus).ledger
    holder = ledger.holder if is_held(ledger) else builder(client, corpus)
    writer = str(holder) if holder else None
    problems = []
    if status == "yellow" and not writer:
        problems.append("Some replicas have no node. Add one, or lower FACETWIRE_REPLICAS.")
    leftovers = any(index.build not in (None, ledger.build) for index in indices)
    if not writer and (ledger.writing or ledger.building or ledger.pending or leftovers):
        problems.append("A run was cut short. The next index, add or reindex clears up after it.")
    try:
        live = published.current(client, corpus)
    except CorpusNotFoundError:
        if not writer:
            problems.append("Nothing has been published. Index some articles, or drop it.")
        return Health(corpus, 0, 0, None, False, writer, problems)
    if not (writer or ledger.pending):
        stored = Store(client, corpus).count(ledger, "stored")
        searchable = client.count(index=live.search_index)["count"]
        if stored != searchable:
            problems.append(
                f"{stored:,} articles are stored but {searchable:,} can be searched. Reindex it."
            )
    if ledger.unfiled:
        problems.append("Some articles of an interrupted run have no facets. Reindex it.")
    nodes = sum(node.count > 0 for node in live.tree.nodes.values())
    return Health(
        corpus,
        live.articles,
        nodes,
        live.built,
        live.needs_reindex,
        writer,
        problems,
        live.outdated,
    )


def edits(client: Elasticsearch, corpus: Corpus) -> list[tuple[Edit, bool]]:
    """The edits, oldest first, each with whether it applies to the present tree."""
    ledger = read_ledger(client, corpus).ledger
    nodes = published.using(
        client, corpus, lambda live: Build(client, corpus, live.build, 0).discovered()
    )
    applied = Curated(nodes, ledger.edits).applied
    return [(edit, edit.id in applied) for edit in ledger.edits]
