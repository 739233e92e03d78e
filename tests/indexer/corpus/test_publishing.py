import gzip

import pytest

from es_mappings import published
from es_mappings.errors import CorpusNotFoundError, FacetwireError, FormatVersionError
from es_mappings.indices import definition
from indexer.corpus import bulk
from indexer.corpus.backup import BackupError
from indexer.corpus.health import health
from indexer.corpus.indices import ForeignIndexError, Indices, Layout
from indexer.corpus.operations import InputError
from indexer.reading import ReadError, read
from indexer.reading.entries import Rejected
from tests.indexer.corpus.library import MODEL, ByKeyword, Library, stories, story


def test_a_rebuild_switches_and_leaves_one_build(library):
    library.index(stories(a="berlin", b="france"))
    first = library.live
    assert library.live is first
    assert library.corpus in published.corpora(library.client)

    def count_during_rebuild(live):
        if live.build == first.build:
            library.index(stories(c="turkey"), replace=True)
        return library.client.count(index=live.search_index)["count"]

    assert published.using(library.client, library.corpus, count_during_rebuild) == 1
    assert library.builds() == {library.live.build} != {first.build}
    assert library.texts() == {"c": "turkey"} and len(library.stored_documents()) == 1
    assert library.exported()[0]["facets"] == [["Places", "Asia", "Turkey"]]


def test_a_failed_run_changes_nothing(library):
    class Failing(ByKeyword):
        def file(self, model, articles):
            raise KeyboardInterrupt

    def breaking_off():
        yield from (story(str(number), f"{number} " * 900) for number in range(1100))
        raise FacetwireError("The file is cut short.")

    library.index(stories(a="berlin", b="france"))
    before = library.stored_documents(), library.live.build
    failing = Library(library.client, library.corpus, analyst=Failing())
    for attempt, error in [
        (lambda: library.index(breaking_off(), replace=True), FacetwireError),
        (lambda: library.index([], replace=True), InputError),
        (lambda: library.index([Rejected("x", "no text")], replace=True), InputError),
        (lambda: library.index(stories(a="new"), columns=["nowhere"]), InputError),
        (lambda: failing.index(stories(a="new"), replace=True), KeyboardInterrupt),
        (lambda: failing.add(stories(a="new")), KeyboardInterrupt),
    ]:
        with pytest.raises(error):
            attempt()
        assert (library.stored_documents(), *library.builds()) == before
    assert health(library.client, library.corpus).problems == []
    library.reindex()
    assert library.texts() == {"a": "berlin", "b": "france"}


def test_only_named_columns_are_published(library):
    fields = {"Section": ["World", " Home "], "salary": "private"}
    library.index([story("a", "berlin", fields=fields)], columns=["section"])
    library.reindex()
    document = library.client.search(index=library.live.search_index)["hits"]["hits"][0]
    assert document["_source"]["columns"] == ["section=World", "section=Home"]
    assert "private" not in str(document)
    assert library.exported()[0]["fields"] == fields


def test_a_strangers_index_is_never_touched(client, library):
    lookalike, squatter = library.corpus.index("search") + ".1.data", library.corpus.index("terms")
    try:
        client.indices.create(index=lookalike)
        library.index(stories(a="berlin"))
        library.drop()
        assert client.indices.exists(index=lookalike)
        assert Indices(client, library.corpus).owned() == []

        client.indices.create(index=squatter)
        with pytest.raises(ForeignIndexError, match=squatter):
            library.index(stories(a="berlin"))
    finally:
        client.indices.delete(index=[lookalike, squatter], ignore_unavailable=True)


def test_a_later_format_is_refused(client, library):
    library.index(stories(a="berlin"))
    index, meta = library.corpus.index("articles"), definition("articles")["mappings"]["_meta"]
    client.indices.put_mapping(index=index, meta=meta | {"format": 99})
    try:
        for attempt in (library.reindex, library.drop, library.exported):
            with pytest.raises(FormatVersionError, match="format 99"):
                attempt()
    finally:
        client.indices.put_mapping(index=index, meta=meta)


def test_a_missing_corpus_is_not_made_by_accident(library):
    for attempt in (library.reindex, library.drop, library.exported, lambda: library.add([])):
        with pytest.raises(CorpusNotFoundError):
            attempt()
    assert Indices(library.client, library.corpus).owned() == []


def test_bulk_items_are_checked_and_a_full_disk_is_named(client, library):
    library.index(stories(a="berlin"))
    writer = bulk.BulkWriter(client, library.live.terms_index)
    with pytest.raises(bulk.WriteError, match="strict"), writer:
        writer.put("good", {"original": "x"})
        writer.put("bad", {"unknown": "x"})

    # The block that the engine itself sets when its disk is full.
    full = {"index.blocks.read_only_allow_delete": True}
    with pytest.raises(bulk.WriteError, match="disk is full"):
        for text in ("france", "turkey"):  # Twice a minute, it lifts the block if there is room.
            before = library.texts()
            client.indices.put_settings(index=library.corpus.index("articles"), settings=full)
            library.add(stories(**{text: text}))
    assert library.texts() == before
    client.indices.put_settings(index=library.corpus.index("state"), settings=full)
    library.drop()
    assert library.builds() == set()


def test_backup_carries_everything(client, new_corpus, tmp_path):
    analyst, path = ByKeyword(model=MODEL), tmp_path / "news.backup"
    source = Library(client, new_corpus(), analyst=analyst)
    source.index(
        [*stories(a="berlin", b="turkey"), story("c", "x", fields={"k": 1})], columns=["k"]
    )
    source.remove(["a"])
    source.reindex()
    source.edit("move", "turkey", "europe")
    path.write_text("my only copy of the articles")
    with pytest.raises(BackupError, match="is not a backup"):
        source.backup(path)
    source.backup(path, overwrite=True)
    with pytest.raises(ReadError, match="it is a backup"):
        list(read([str(path)]))

    copy = Library(client, new_corpus(), analyst=analyst, layout=Layout(shards=3))
    copy.index(stories(z="france", b="other"))
    copy.remove(["b"])
    with pytest.raises(InputError, match="--replace"):
        copy.restore(path)
    whole = path.read_bytes()
    for damaged in (whole[:-20], gzip.compress(b"[1]\n"), b"", b"title,text\n"):
        (tmp_path / "damaged").write_bytes(damaged)
        with pytest.raises(BackupError):
            copy.restore(tmp_path / "damaged", replace=True)
    assert copy.texts() == {"z": "france"}

    copy.restore(path, replace=True)
    assert copy.exported() == source.exported()
    assert (copy.live.tree.nodes, copy.live.columns) == (source.live.tree.nodes, ("k",))
    assert published.term_scores(client, copy.live) == published.term_scores(client, source.live)
    assert (
        client.count(index=copy.live.terms_index, query={"term": {"original": "x"}})["count"] == 1
    )
    copy.add(stories(a="berlin", d="turkey too"))
    assert copy.counts() == {"places": 2, "europe": 2, "turkey": 2}
    assert copy.undo().description == 'Move "Turkey" under "Europe"'
