import csv
import io
import random
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from es_mappings.records import Article
from indexer.reading import ReadError, limits
from indexer.reading.entries import Withdrawn

HEADER = ["id", "title", "date", "author", "text", "desk"]
ROWS = [
    [
        "1",
        "Strike ends in Málaga",
        "2019-03-04",
        "Ana Muñoz",
        'It ended; "all" agreed, at last.',
        "A",
    ],
    ["2", "Bridge reopens", "2019-03-25", "", "Repairs cost £2m.\n\nTraffic was light.", ""],
]
CLEAN = [
    Article(
        "n#1",
        "n",
        "1",
        ROWS[0][1],
        ROWS[0][4],
        "2019-03-04",
        None,
        None,
        ["Ana Muñoz"],
        {"desk": "A"},
    ),
    Article("n#2", "n", "2", ROWS[1][1], ROWS[1][4], "2019-03-25"),
]


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, saved = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


AS_SAVED = {
    "commas": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "old Mac line ends": table(lineterminator="\n").replace("\n", "\r"),
    "Windows encoding": table().encode("cp1252"),
    "byte-order mark": table().encode("utf-8-sig"),
    "UTF-16": table(delimiter="\t").encode("utf-16"),
    "separator line": "sep=;\r\n" + table(delimiter=";"),
    "title above": table([["Title", "Spring archive"], [], HEADER, *ROWS]),
    "empty rows": table([HEADER, [], ROWS[0], [""] * 6, [" "], ROWS[1], []]),
    "header repeated": table([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "other names": table(
        [["Article ID", " HEADLINE ", "pubDate", "Byline", "Body", "desk"], *ROWS]
    ),
    "trailing separator": table([[*row, ""] for row in (HEADER, *ROWS)]),
    "ids as floats": table().replace("\n1,", "\n1.0,"),
    "day first": table().replace("2019-03-04", "04/03/2019").replace("2019-03-25", "25/03/2019"),
    "month first": table().replace("2019-03-04", "3/4/19").replace("2019-03-25", "3/25/19"),
    "HTML": table().replace("Repairs cost £2m.\n\n", "<p>Repairs <b>cost</b> &pound;2m.</p><p>"),
    "missing values": table().replace("2019-03-25,,", "2019-03-25,N/A,"),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_table_as_really_saved_gives_the_clean_result(articles, way):
    assert articles("news.csv", AS_SAVED[way], origin="n") == CLEAN


@pytest.mark.parametrize(
    "tally",
    [
        ["Total: 2"],
        ["Total", 2],
        ["", "Grand Total", "", "", "", "1,250.5"],
        ["TOTAL ARTICLES = 2"],
        ["Total: 2 records"],
        ["Count", "2"],
        ["(2 rows)"],
        ["2 rows selected."],
    ],
    ids=str,
)
def test_a_row_of_totals_is_no_article(articles, tally):
    assert articles("news.csv", table([HEADER, *ROWS, tally]), origin="n") == CLEAN
    assert articles("news.xlsx", workbook([HEADER, *ROWS, tally]), origin="n") == CLEAN
    headlines = table([["title", "text"], ["Pool to close", "It leaks."], tally])
    assert [one.title for one in articles("news.csv", headlines)] == ["Pool to close"]


@pytest.mark.parametrize(
    "row", [["Total", "The oil firm has a new name."], ["Total cuts 300 jobs"], ["3 records fall"]]
)
def test_a_headline_like_a_total_is_an_article(articles, row):
    [article] = articles("news.csv", table([["title", "text"], [*row, ""][:2]]))
    assert article.title == row[0]


@pytest.mark.parametrize("name", ["news.txt", "news", "NEWS.CSV", "news.dat"])
def test_a_table_is_known_by_its_header(articles, name):
    assert articles(name, table(delimiter="\t"), origin="n") == CLEAN


def test_windows_text_is_found_after_a_long_ascii_start(articles):
    rows = [["title", "text"], *[[f"Story {n}", "word " * 200] for n in range(200)], ["Muñoz", "’"]]
    last = articles("news.csv", table(rows).encode("cp1252"))[-1]
    assert (last.title, last.text) == ("Muñoz", "’")


def test_any_short_text_is_read_in_its_own_encoding(articles):
    chance = random.Random(1)
    for _ in range(60):
        title = (
            "".join(chance.choices(["a", "n ", "The ", "é", "ñ", "’s", "£5", "–", "ü"], k=6)) + "é."
        )
        for encoding in ("utf-8", "cp1252"):
            content = f"title\n{title}\n".encode(encoding)
            assert articles("news.csv", content)[0].title == title


def test_another_encoding_can_be_named(articles, entries):
    content = "title\n東京の天気\n".encode("shift_jis")
    assert articles("news.csv", content, encoding="shift_jis")[0].title == "東京の天気"
    assert "--encoding" in entries("news.csv", content, encoding="utf-8")[0].warning


def test_unusual_columns_are_refused_until_mapped(articles):
    content = "Kopf;Inhalt;title\nHallo;Welt;Dr\n"
    with pytest.raises(ReadError, match=r"found: Kopf, Inhalt\).*--map title="):
        articles("news.csv", "Kopf;Inhalt\nHallo;Welt\n")
    [article] = articles("news.csv", content, columns={"title": "kopf", "text": "Inhalt"})
    assert (article.title, article.text, article.fields) == ("Hallo", "Welt", {"title": "Dr"})
    with pytest.raises(ReadError, match="no column is named 'Titel'"):
        articles("news.csv", content, columns={"title": "Titel"})


def test_a_summary_stands_in_for_a_missing_text(articles):
    first, second = articles("news.csv", "headline,body,snippet\nA,,Short.\nB,Long.,Short.\n")
    assert (first.text, first.fields) == ("Short.", {})
    assert (second.text, second.fields) == ("Long.", {"snippet": "Short."})


def test_a_bad_row_is_named_and_takes_no_other_with_it(entries):
    found = entries(
        "news.csv",
        'id,title,text\n1,"Never closed,One\n2,B,Two\n3,C,"Three,\nfour"\n'
        "4,D,Five,six\n5\n6,,\n7,G,End",
    )
    assert [(entry.where[-6:], type(entry).__name__[0]) for entry in found] == [
        ("line 2", "R"), ("line 3", "A"), ("line 4", "A"), ("line 6", "R"),
        ("line 7", "R"), ("line 8", "R"), ("line 9", "A"),
    ]  # fmt: skip
    assert "quotation mark" in found[0].cause
    assert found[2].article.text == "Three,\nfour"
    assert found[5].cause == "it has neither a title nor a text"


def test_tabs_need_no_quoting(articles):
    found = articles("news.tsv", 'title\ttext\n"No," he said\tOne\n"Open\tTwo\nC\tThree\n')
    assert [article.title for article in found] == ['"No," he said', '"Open', "C"]


def test_drafts_in_a_table_are_not_published(entries):
    found = entries(
        "posts.csv",
        "post_title,url,post_status,post_password\nA,https://example.org/a,Draft,\n"
        "B,,private,\nC,,publish,sesame\nD,,publish,\n",
    )
    assert (found[0].key, found[0].cause) == ("https://example.org/a", "its status is 'draft'")
    assert [type(entry) for entry in found[:3]] == [Withdrawn] * 3
    assert [entry.draft for entry in found[:3]] == [True, False, False]
    assert found[3].article.title == "D"


def test_the_admin_can_say_which_column_is_the_status_or_that_none_is(entries, articles):
    table = "title,Status,Stage\nThe bill,Pending,publish\nThe appeal,Decided,draft\n"
    bill, _ = articles("cases.csv", table, columns={"status": "none"})
    assert (bill.title, bill.fields["Status"]) == ("The bill", "Pending")
    bill, appeal = entries("cases.csv", table, columns={"status": "stage"})
    assert (bill.article.title, appeal.cause) == ("The bill", "its status is 'draft'")


def test_an_article_past_the_limit_is_rejected_alone(entries):
    long, short = entries("news.csv", f"title,text\nA,{'x' * (limits.TEXT_CHARACTERS + 1)}\nB,y\n")
    assert long.cause == "its text has 1,000,001 characters, and the limit is 1,000,000"
    assert short.article.title == "B"


def test_a_workbook_gives_the_clean_result(articles):
    rows = [["Spring archive"], [], HEADER, [1, *ROWS[0][1:]], [], [2.0, *ROWS[1][1:]]]
    rows[3][2], rows[5][2] = date(2019, 3, 4), datetime(2019, 3, 25)
    assert articles("news.xlsx", workbook(rows), origin="n") == CLEAN


def test_every_sheet_of_articles_is_read(entries):
    found = entries(
        "news.xlsx", workbook([["Notes"], ["Mine"]], [HEADER, ROWS[0]], [HEADER, ROWS[1]])
    )
    assert "sheet lacks" in found[0].cause
    assert [entry.article.id for entry in found[1:]] == ["1", "2"]
    assert found[2].where.endswith("news.xlsx, sheet Sheet3, row 2")


def test_a_sheet_too_wide_to_read_whole_is_refused(entries):
    header = ["title", "text", *(f"c{n}" for n in range(500)), "status"]
    with pytest.raises(ReadError, match="over 500 columns"):
        entries("wide.xlsx", workbook([header, ["Lock", "Mended.", *[1] * 500, "draft"]]))


HEADLINES = [
    "Rates rise, again",
    '"No deal" says minister',
    "Ports shut; fleet waits",
    "Pool opens",
]


@pytest.mark.parametrize("top", ["headline\n", "Headlines\n\nHeadline\n", "Our week\ntitle\n"])
def test_a_list_of_headlines_needs_no_quoting(articles, top):
    found = articles("list.csv", top + "\n".join([*HEADLINES, '"Quoted, as Excel does"']))
    assert [one.title for one in found] == [*HEADLINES, "Quoted, as Excel does"]


@pytest.mark.parametrize("separator", ",;\t")
def test_a_title_that_is_a_columns_name_is_no_header(articles, separator):
    [found] = articles("n.csv", "Headlines\nheadline,desk\nPool opens,A\n".replace(",", separator))
    assert (found.title, found.fields) == ("Pool opens", {"desk": "A"})


def test_bare_headlines_are_not_taken_for_one_article(articles):
    lines = "\n".join(f"Council votes on plan number {n}" for n in range(30))
    with pytest.raises(ReadError, match="all headlines"):
        articles("list.txt", lines)
    assert len(articles("list.txt", f"headline\n{lines}", format="csv")) == 30
    assert len(articles("list.txt", lines, format="text")) == 1


def test_a_first_row_may_hold_a_columns_name(articles):
    [found] = articles("n.csv", "headline,type\nPool opens,article\n")
    assert (found.title, found.fields) == ("Pool opens", {"type": "article"})
