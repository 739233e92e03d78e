"""Text that has been removed, withdrawn or replaced, in a corpus that was really analysed."""

import pytest

from es_mappings.indices import article_id
from indexer.corpus.export import export
from indexer.reading.entries import Withdrawn
from tests import sample_news
from tests.indexer.corpus.library import ByKeyword, stories, story
from tests.residue import backup_lines, places_holding, suggestion

GONE = {
    "removed": "A baker hid marzipan in the shed.",
    "withdrawn": "A teacher sold the harpsichord.",
    "replaced": "The captain blamed a walrus.",
    # Its stem is in articles that stay, so a search for it finds them.
    "stem": "The council is evacuating the hamlet.",
}


@pytest.fixture
def writer(context, corpus):
    # With so many that stay, the engine does not merge the deleted documents away.
    news = [story(row["url"], row["text"], row["title"]) for row in sample_news.articles(96)]
    writer = context.writer(corpus)
    writer.index([*news, *(story(key, text, "In brief") for key, text in GONE.items())])
    return writer


def test_it_is_neither_offered_nor_backed_up(client, corpus, writer, tmp_path):
    def backup():
        writer.backup(tmp_path / "backup.gz")
        return backup_lines(tmp_path / "backup.gz")

    slips = "marzipen OR harpsicord OR wallrus OR porpoyse OR goalkeper"
    assert suggestion(client, corpus, slips) == (
        "marzipan OR harpsichord OR walrus OR porpoyse OR goalkeeper"
    )
    assert suggestion(client, corpus, "evacuatinq") == "evacuating"

    writer.remove(["removed", "stem"])
    correction = story("replaced", "The captain blamed a porpoise.", "In brief")
    writer.add([Withdrawn("withdrawn", "wire", "it was withdrawn"), correction])
    assert suggestion(client, corpus, slips) == (
        "marzipen OR harpsicord OR wallrus OR porpoise OR goalkeeper"
    )
    assert suggestion(client, corpus, "evacuatinq") is None

    lines = backup()
    for word in ("marzipan", "harpsichord", "walrus"):
        assert places_holding(lines, word) == ({"articles"} if word == "walrus" else set())
    assert places_holding(lines, "porpoise") == {"articles", "search"}

    exported = list(export(client, corpus))
    writer.restore(tmp_path / "backup.gz", replace=True)
    assert list(export(client, corpus)) == exported
    assert "rebuilt" in writer.add([story("new", "The ferry sailed on time.")]).notes[0]
    lines = backup()
    assert "learnt model" in places_holding(lines, "election")
    assert places_holding(lines, "marzipan") == set()


def test_a_full_name_from_a_removed_article_is_not_given_to_a_later_one(library):
    class KnowsFullNames(ByKeyword):
        def _filing(self, words):
            names = ["Odile Quill", "Piet Marsh", "Germany"]
            return super()._filing(words)._replace(terms=names, context=names)

    library.analyst = KnowsFullNames()
    library.index(stories(a="Odile Quill was held", b="Piet Marsh was not"))
    library.remove(["a"])
    library.add(stories(c="Quill met Marsh"))
    document = library.client.get(index=library.live.search_index, id=article_id("c"))["_source"]
    assert document["terms"] == ["Piet Marsh", "Germany"] and "Odile" not in str(document)
