import pytest

from benchmarks import formats as write
from indexer.reading import ReadError
from indexer.reading.entries import Accepted, Rejected

LONG = "Drivers crossed the river again on Tuesday, when the council’s engineers let them. " * 3
STORIES = [
    ("Bridge reopens", [LONG.strip(), "SMITH: It cost £2m.", "TD Bank lent the money."]),
    ("Café wins a prize", ["The judges came twice.", "Location: by the mill.", "It opens at ten."]),
]
LAYOUTS = [write.nexis, write.nexis_uni, write.factiva, write.factiva_coded, write.proquest]
CONTAINERS = {
    "a.txt": write.as_text,
    "a.html": write.as_html,
    "a.doc": write.as_rtf,
    "a.DOCX": write.as_docx,
}


def assert_right(found):
    assert [(a.title, a.text.split("\n\n")) for a in found] == STORIES
    assert {(a.date[:10], a.source) for a in found} == {(write.DAY, write.SOURCE)}


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_kind_of_file(articles, layout, name):
    found = articles(name, CONTAINERS[name](layout(STORIES)))
    assert_right(found)
    assert [a.authors for a in found] == [[write.AUTHOR]] * 2


@pytest.mark.parametrize("name", write.WRITERS)
def test_the_benchmarks_files(articles, name):
    assert_right(articles(name, write.WRITERS[name](STORIES)))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_export_as_windows_saves_it(articles, layout, encoding):
    assert_right(articles("export", write.as_text(layout(STORIES)).decode().encode(encoding)))


def test_an_article_has_one_key_in_all_of_factivas_layouts(articles):
    files = {"a.rtf": write.factiva, "b.rtf": write.factiva_coded}
    keys = {articles(name, write.as_rtf(each(STORIES)))[0].key for name, each in files.items()}
    assert keys == {"factiva#VALPO00020240305e00000000"}


def test_nexis_editions_captions_and_other_languages(articles):
    [article] = articles(
        "a.txt",
        "  Dokument 1 von 1\n\n  Talbote\n\n  27. Februar 2012 Montag 9:50 PM GMT+1\n  Nord\n\n"
        "Brücke offen;\nEndlich\n\nAUTOR: Eva Lind;\nJo Dam\n\nLÄNGE: 9 Wörter\n\nSie steht.\n\n"
        "UPDATE: 28. Februar 2012\n\nGRAFIK: Ein Bild\nNoch eins\n\n  Copyright 2012 Talbote\n",
    )
    assert (article.title, article.text) == ("Brücke offen; Endlich", "Sie steht.")
    assert (article.date, article.authors) == ("2012-02-27T21:50:00+01:00", ["Eva Lind", "Jo Dam"])
    assert article.fields["graphic"] == "Ein Bild\nNoch eins"


def test_factivas_page_without_codes(articles):
    [article] = articles(
        "Factiva.htm",
        f"<html><head><style>{'a{b:c}' * 30_000}</style></head><body><h1>Factiva</h1>"
        '<div class="article enArticle"><div>Around the county today</div><div id="hd">'
        '<span>Bridge <b>Opens</b></span></div><div class="author">Ann Reed</div>'
        "<div>1,204 words</div><div>5 March 2024</div><div>Valley Post</div><div>VALPO</div>"
        '<div>English</div><div>Copyright 2024</div><p class="articleParagraph">It is open.</p>'
        "<p>Valley Press</p><p>Document VALPO00020240305e00000001</p></div></body></html>",
    )
    assert (article.title, article.text) == ("Bridge Opens", "It is open.")
    assert (article.source, article.authors) == ("Valley Post", ["Ann Reed"])


def test_a_proquest_record_with_only_a_citation_and_an_abstract(articles):
    rule = "_" * 60
    [article] = articles(
        "a.txt",
        f"{rule}\n\nBridge reopens\n\nAuthor: van Dam, Jo; Reed, Ann\n\nPublication info: Valley "
        f"Post ; Leeds [Leeds]05 Mar 2024: 3.\n\nAbstract: It is open.\n\n"
        f"Full text: Not available.\n\n{rule}\n",
    )
    assert (article.text, article.date, article.source) == ("It is open.", write.DAY, write.SOURCE)
    assert article.authors == ["van Dam, Jo", "Reed, Ann"]


@pytest.mark.parametrize("layout", [write.nexis_uni, write.factiva_coded])
def test_an_export_that_is_cut_short(entries, layout):
    first, last = entries("a.txt", write.as_text(layout(STORIES)[:-4]))
    assert isinstance(first, Accepted) and "cut short" in last.cause


def test_a_record_in_no_known_layout_is_rejected_alone(entries):
    lines = ["1 of 3 DOCUMENTS", "This document cannot be shown.", *write.nexis(STORIES)[3:]]
    assert [type(each) for each in entries("a.txt", write.as_text(lines))] == [
        Rejected,
        Accepted,
        Accepted,
    ]


UNKNOWN = [
    "Title: Story {n}\nSource: Valley Post\nText: It happened.",
    "TY  - NEWS\nTI  - Story {n}\nER  -",
    "Story {n}\nValley Post (Leeds) - March {n}, 2024\nIt happened.",
    "Story {n}\n2024-03-0{n}\nBy Ann Reed\nIt happened.",
    "Story {n}\nIt happened.\nRecord Number: 10{n}",
    "Story {n}\nIt happened.\nEnd of Document",
    "Story {n}\nBy Ann Reed\nIt happened.",
    "Story {n}\nLEEDS, March {n} (Wire) - It happened.",
    "Story {n}\nIt happened.\nnews·2024030{n}·VP·1",
]


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize("record", UNKNOWN)
def test_many_articles_in_an_unknown_layout_are_refused(entries, record, name):
    lines = [line for n in (1, 2, 3) for line in record.format(n=n).split("\n")]
    with pytest.raises(ReadError, match="seems to hold many articles.*--format"):
        entries(name, CONTAINERS[name](lines))


def test_many_articles_in_markdown_or_between_rules_are_refused(entries):
    for name, record in [
        ("a.md", "# Story {n}\n\nMarch {n}, 2024\n\nIt happened.\n\n"),
        ("a.txt", "Story {n}\n\nIt happened.\n\n==========\n\n"),
    ]:
        with pytest.raises(ReadError, match="seems to hold many articles"):
            entries(name, "".join(record.format(n=n) for n in range(1, 5)))


def test_one_article_with_a_timeline_or_a_named_format_is_read(articles):
    days = "".join(f"March {n}, 2024\n\nThe work went on.\n\n" for n in range(1, 6))
    assert len(articles("a.txt", f"The repairs\n\nHow it went.\n\n{days}")) == 1
    assert len(articles("a.txt", f"{UNKNOWN[0]}\n" * 3, format="text")) == 1
