"""Word, RTF, PDF, e-mail and Parquet."""

import io
from dataclasses import asdict
from email.message import EmailMessage

import docx
import duckdb
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from benchmarks import formats as write
from indexer.reading import ReadError, ReadOptions, read

BODY = ["The bridge reopened on Tuesday, and Ana Muñoz was the first to drive across it. " * 3]
BODY = [BODY[0].strip(), "Repairs cost £2m."]
DOCUMENTS = {"a.docx": write.as_docx, "a.rtf": write.as_rtf, "a.pdf": write.as_pdf}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_press_release(articles, name):
    lines = ["FOR IMMEDIATE RELEASE", "5 March 2024", "Bridge reopens", "By Ann Reed", *BODY]
    [article] = articles(name, DOCUMENTS[name](lines))
    assert (article.title, article.text.split("\n\n")) == ("Bridge reopens", BODY)
    assert (article.date, article.authors) == ("2024-03-05", ["Ann Reed"])


@pytest.mark.parametrize(
    ("line", "title", "date"),
    [
        ("Monday, 4 March 2019 at 10:30 a.m.", "Bridge reopens", "2019-03-04"),
        ("4 March 2019: a year on", "4 March 2019: a year on", None),
    ],
)
def test_a_headline_that_starts_with_a_date_is_no_date(articles, line, title, date):
    [article] = articles("a.rtf", write.as_rtf([line, "Bridge reopens", *BODY]))
    assert (article.title, article.date) == (title, date)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_damaged_document_is_refused(entries, name):
    content = DOCUMENTS[name](["Bridge reopens", *BODY])
    with pytest.raises(ReadError, match="damaged|cut short|could not be unpacked"):
        entries(name, content[: len(content) // 2].rstrip(b"}"))


def test_a_pdf_without_text_is_refused_as_a_scan(entries):
    with pytest.raises(ReadError, match="scanned PDF"):
        entries("a.pdf", write.as_pdf([]))


def test_an_old_word_file_is_refused_with_the_remedy(entries):
    with pytest.raises(ReadError, match="Save it as .docx"):
        entries("a.doc", b"\xd0\xcf\x11\xe0" + bytes(600))


def test_word_is_read_with_its_changes_accepted(articles):
    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph("Bridge reopens")
    paragraph = document.add_paragraph("It cost ")
    paragraph.add_run("a secret sum ").font.hidden = True
    for change in ("del", "delText", "£9m."), ("ins", "t", "£2m."):
        xml = "<w:{0} {3}><w:r><w:{1}>{2}</w:{1}></w:r></w:{0}>".format(*change, nsdecls("w"))
        paragraph._p.append(parse_xml(xml))
    document.add_table(1, 1).cell(0, 0).text = "In a table."
    document.save(saved)
    assert articles("a.docx", saved.getvalue())[0].text == "It cost £2m.\n\nIn a table."


def test_rtf_links_keep_their_words_and_all_between_them(articles):
    link = r'{\field{\*\fldinst{HYPERLINK "https://a.example/"}}{\fldrslt {\ul %s}}}'
    rtf = rf"{{\rtf1 Title\par {link % 'One'} and caf\'e9 {link % 'two'} \u-10179?\u-8704?.\par}}"
    assert articles("a.rtf", rtf)[0].text == "One and café two 😀."


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_a_newsletter_keeps_no_trace_of_its_recipient(articles, subtype):
    message = EmailMessage()
    message["From"], message["To"] = "Valley Post <news@valley.example>", "jo.kim@home.example"
    message["Subject"], message["Date"] = "Fwd: Café news", "Tue, 05 Mar 2024 09:00:00 +0100"
    message["Message-ID"] = "<1.jo.kim=home.example@valley.example>"
    lines = [
        "To: Jo Kim <jo.kim@home.example>",
        "Dear Ms. Jo Kim,",
        "The café is open. https://valley.example/?u=am8ua2lt",
        "This e-mail was sent to hidden.copy@home.example.",
        "Unsubscribe jo.kim%40home.example",
    ]
    body = (
        "\n\n".join(lines) if subtype == "plain" else "<p>".join(lines).replace(" <jo", " &lt;jo")
    )
    message.set_content(body, subtype=subtype, charset="iso-8859-15")
    [article] = articles("a.eml", message.as_bytes())
    assert (article.title, article.text) == ("Café news", "The café is open.")
    assert (article.source, article.date) == ("Valley Post", "2024-03-05T09:00:00+01:00")
    assert "home.example" not in str(asdict(article))


def test_a_mailbox_leaves_out_drafts(entries):
    box = write.mbox([("One", ["Text."]), ("Two", ["Text."])])
    first, second = entries("a", box.replace(b"Subject: Two", b"X-Gmail-Labels: Drafts"))
    assert first.article.title == "One" and "draft" in second.cause


def test_a_message_loses_its_footer_but_not_a_report_on_unsubscribing(articles):
    report = "The regulator fined the gym for making it hard for members to unsubscribe."
    footer = "You get this letter because of an order with the shop. Unsubscribe at any time."
    [article] = articles("a.eml", f"From: a@example.org\nSubject: Fine\n\n{report}\n\n{footer}\n")
    assert article.text == report


def test_parquet_with_typed_columns_and_a_name_like_a_pattern(tmp_path):
    path = tmp_path / "news[1].parquet"
    duckdb.sql(
        "SELECT 7 AS id, 'Bridge'::BLOB AS title, 'It is open.' AS text, ['A B', 'C D'] AS authors,"
        "TIMESTAMPTZ '2024-03-05 09:00:00+01' AS date, '\\x00\\xFF'::BLOB AS picture"
    ).write_parquet(str(path))
    [entry] = read([str(path)], ReadOptions())
    article = entry.article
    assert (article.title, article.id, article.authors) == ("Bridge", "7", ["A B", "C D"])
    assert (article.date, article.fields) == ("2024-03-05T08:00:00+00:00", {"picture": None})
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ReadError, match="not a sound Parquet"):
        list(read([str(path)]))
