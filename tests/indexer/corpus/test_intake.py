import pytest

from es_mappings.indices import article_id
from indexer.corpus.history import reports
from indexer.corpus.operations import InputError
from indexer.reading.entries import Rejected, Withdrawn
from tests.indexer.corpus.library import row, stories, story
from tests.sample_news import STORIES

CUP, SHARES, VOTE, FLU, FLOOD = (text.format(city="Bonn", number=7) for _, text in STORIES[:5])


def outcomes(report):
    names = "indexed", "updated", "unchanged", "duplicates", "rejected", "removed"
    return {name: getattr(report, name) for name in names if getattr(report, name)}


def test_every_row_is_accounted_for(library):
    warned = story("e", "berlin und bonn")
    warned.warning = "its date could not be read"
    entries = [
        *stories(a="berlin", b="france", c="berlin"),
        story("a", "berlin"),
        story("b", "france again"),
        Rejected("wire, line 9", "it has no text"),
        story("k" * 5000, "turkey"),
        story("d", "huge number", fields={"n": 1 << 70}),
        warned,
    ]
    report = library.index(entries)

    assert outcomes(report) == {"indexed": 3, "updated": 1, "duplicates": 2, "rejected": 3}
    assert (report.rows, report.warnings, report.not_english) == (len(entries), 1, 1)
    assert library.texts() == {"a": "berlin", "b": "france again", "e": "berlin und bonn"}
    assert ("wire, c", "duplicate", "the same title and text as a") in report.left_out
    assert reports(library.client, library.corpus) == [report]


def test_reading_again_changes_nothing_and_updates_replace(library):
    library.index(stories(a="berlin", b="france"))
    before = library.stored_documents()
    assert outcomes(library.index(stories(a="berlin", b="france"))) == {"unchanged": 2}
    assert library.stored_documents() == before

    report = library.add(stories(a="turkey", c="france", d="football"))
    assert outcomes(report) == {"indexed": 1, "updated": 1, "duplicates": 1}
    assert report.needs_reindex
    assert library.texts() == {"a": "turkey", "b": "france", "d": "football"}
    assert len(library.stored_documents()) == 3
    assert library.counts() == {
        **{"places": 2, "europe": 1, "france": 1, "asia": 1, "turkey": 1},
        **{"topics": 1, "football": 1},
    }
    assert not library.reindex().needs_reindex


def test_reused_row_numbers_never_overwrite(library):
    def monday():
        return [row(1, "Cup final", CUP), row(2, "Briefing", SHARES)]

    def tuesday():
        return [row(1, "Election", VOTE), row(2, "Briefing", FLU), row(3, "Cup final", CUP)]

    library.index(monday())
    assert outcomes(library.add(tuesday())) == {"indexed": 2, "duplicates": 1}
    assert outcomes(library.add(monday() + tuesday())) == {"unchanged": 4, "duplicates": 1}

    corrections = [row(1, "Polls open", f"{VOTE} More."), row(1, "Cup final", f"Update: {CUP}")]
    assert outcomes(library.add(corrections)) == {"updated": 2}
    assert sorted(library.texts().values()) == sorted(
        [f"{VOTE} More.", f"Update: {CUP}", SHARES, FLU]
    )


def test_a_removed_article_stays_removed(library):
    def feed():
        return [*stories(a="berlin secret", b="france"), row(1, "Cup final", CUP)]

    library.index(feed())
    with pytest.raises(InputError, match="no article 'typo', so nothing was changed"):
        library.remove(["a", "typo"])
    assert outcomes(library.remove([article_id("a"), "today.csv#1"])) == {"removed": 2}
    assert library.counts() == {"places": 1, "europe": 1, "france": 1}
    assert "secret" not in str(library.stored_documents())

    again = [story("mirror", "berlin secret"), row(1, "Cup", f"{CUP} More."), row(1, "Vote", VOTE)]
    assert outcomes(library.index(feed() + again, replace=True)) == {"indexed": 2, "rejected": 4}
    assert sorted(library.texts().values()) == [VOTE, "france"]

    assert outcomes(library.add(feed(), readmit=True)) == {"indexed": 2, "unchanged": 1}
    assert len(library.texts()) == len(library.stored_documents()) == 4


def damaged(rows):
    return [Rejected(f"wire, line {line}", "a cell is missing") for line in range(rows)]


def test_a_damaged_file_does_not_replace_the_corpus(library):
    library.index(stories(a="berlin", b="france", c="turkey"))
    before = library.texts()
    with pytest.raises(InputError, match=r"3 of 4 rows .* 3 articles.* line 0: a cell"):
        library.index([story("d", "bonn"), *damaged(3)], replace=True)
    assert library.texts() == before
    assert reports(library.client, library.corpus)[0].rejected == 3


@pytest.mark.parametrize(
    ("readable", "others"),
    [
        ({"d": "bonn"}, damaged(1)),
        ({"d": "bonn", "e": "paris"}, damaged(9)),
        ({"d": "bonn"}, [Withdrawn(key, "wire", "it is private") for key in "abc"]),
    ],
    ids=["mostly readable", "about as many articles", "withheld rows"],
)
def test_other_rejected_rows_do_not_stop_a_replacement(library, readable, others):
    library.index(stories(a="berlin", b="france", c="turkey"))
    library.index([*stories(**readable), *others], replace=True)
    assert library.texts() == readable


def test_revisions_and_withdrawals(library):
    library.index(
        [story("a", "two", revision="2"), story("a", "one", revision="1"), story("b", "b")]
    )
    assert library.texts() == {"a": "two", "b": "b"}

    library.add([Withdrawn("a", "wire", "killed", "1"), Withdrawn("c", "wire", "killed", "5")])
    assert "a" in library.texts()
    library.add([Withdrawn("a", "wire", "killed", "3"), Withdrawn("b", "blog", "it is a draft")])
    library.add([story("a", "two", revision="2"), story("c", "late", revision="5")])
    assert library.texts() == {}

    library.add([story("a", "four", revision="4"), story("b", "published again")])
    assert library.texts() == {"a": "four", "b": "published again"}


def test_rows_far_apart_in_one_run_meet(library):
    filler = [story(f"n{number}", f"text {number}") for number in range(1200)]
    report = library.index([story("a", "old"), *filler, *stories(a="new", twin="text 3")])
    assert outcomes(report) == {"indexed": 1201, "updated": 1, "duplicates": 1}
    keys = [record["key"] for record in library.exported()]
    assert keys == sorted(keys) and library.texts()["a"] == "new"
