"""Which rows are one article, from files as publishers send them."""

import json
import random
from itertools import permutations

import pytest

from indexer.corpus import decisions
from indexer.corpus.operations import InputError
from indexer.corpus.versions import removals, versions
from indexer.reading import read
from tests.indexer.corpus.library import stories
from tests.indexer.reading.test_wire import newsml_1, newsml_g2, ninjs_3

LINK, DAY = "https://valley.example/dam", "2024-03-05"
SEED = "A seed article."


def prose(seed, words=150):
    chance = random.Random(seed)
    return " ".join(f"w{chance.randrange(5000)}" for _ in range(words)) + "."


def feed(*items):
    def xml(title, text, link=LINK, guid=None, day=DAY):
        guid = f'<guid isPermaLink="false">{guid}</guid>' if guid else ""
        body = f"<title>{title}</title><link>{link}</link><description>{text}</description>"
        return f"<item>{body}{guid}{f'<pubDate>{day}</pubDate>' if day else ''}</item>"

    body = "".join(xml(*item) for item in items)
    return f"<rss version='2.0'><channel><link>https://valley.example/</link>{body}</channel></rss>"


def rows(*records):
    return "\n".join(map(json.dumps, records)) + "\n"


@pytest.fixture
def add(library, tmp_path):
    """Adds each file in a run of its own, and returns the last report."""
    library.index(stories(seed=SEED))

    def add(*contents, name=None, **options):
        for content in contents:
            path = tmp_path / (name or ("today.jsonl" if content[0] == "{" else "feed.xml"))
            path.write_text(content)
            report = library.add(read([str(path)]), **options)
        return report

    return add


def published(library):
    return sorted(text for text in library.texts().values() if text != SEED)


@pytest.mark.parametrize("teaser", [prose(1)[:120] + "…", "A standfirst of its own.", ""])
@pytest.mark.parametrize("order", [1, -1])
def test_a_teaser_never_replaces_the_text_and_erases_nothing(library, add, teaser, order):
    full = {"title": "Dam opens", "text": prose(1), "url": LINK, "date": DAY, "desk": "Home"}
    item = ("Dam opens", teaser, f"{LINK}/?utm_source=rss", "item-77", None)
    add(*[rows(full | {"source": "Valley Post"}), feed(item)][::order])
    (article,) = (row for row in library.exported() if row["text"] != SEED)
    assert (article["text"], article["date"], article["source"]) == (prose(1), DAY, "Valley Post")
    assert article["fields"] == {"desk": "Home"}
    before = library.stored_documents()
    assert add(feed(item)).updated == 0 and library.stored_documents() == before


RESERVES = (
    "The central bank entered the market to arrange two billion in repurchase agreements, its "
    "spokesman said. Dealers said that funds were trading at {} per cent when the bank began its "
    "temporary and indirect supply of reserves to the banking system on the day."
)
APPEAL = "Police are appealing for witnesses to a {}."
UNRELATED = {
    "link": [feed(("Line 4 shut", "Trams stop.")), feed(("Kiosks down", "Cards fail."))],
    "front page": [
        feed((title, text, "https://valley.example/?utm_source=x"))
        for title, text in [("Briefing", "Trams stop."), ("Briefing", "Cards fail.")]
    ],
    "link and headline": [feed(("Briefing", prose(1))), feed(("Briefing", prose(2)))],
    "guid": [feed((f"No {n}", prose(n), f"{LINK}{n}", "slot-one")) for n in (1, 2)],
    "guid and link": [feed((title, prose(title), LINK, "slot-one")) for title in ("Owl", "Fare")],
    "row number": [
        rows({"id": 1, "title": "Police appeal", "text": APPEAL.format(what)})
        for what in ("crash on Mill Road", "theft in High Street")
    ],
    "general link and template": [
        feed(("Police appeal", APPEAL.format(what), "https://valley.example/latest"))
        for what in ("crash on Mill Road", "theft in High Street")
    ],
    "general link and longer template": [
        feed((f"{fund} sets dividend", f"{fund} Fund said so. {prose(3)}", f"{LINK}s"))
        for fund in ("Alder", "Birch")
    ],
    "daily report": [
        rows({"id": 257, "title": "Bank adds reserves", "text": RESERVES.format(n), "date": day})
        for n, day in [(6, "1987-03-19"), (7, "1987-03-31")]
    ],
    "headline alone": [feed(("Weather", "", f"{LINK}{n}", None, f"2024-03-0{n}")) for n in (1, 2)],
}


def test_unrelated_stories_overwrite_nothing(library, add):
    for shared, files in UNRELATED.items():
        library.index(stories(seed=SEED), replace=True)
        assert [add(file).indexed for file in files] == [1, 1], shared
        assert [add(file).unchanged for file in files] == [1, 1], shared


def test_a_new_guid_for_the_same_link_and_text_is_an_update(library, add):
    text = "The council voted to close the pool in May. The roof cannot be mended. It {} in 1962."
    add(feed(("Pool to close", text.format("opend"), LINK, "pool-4411")))
    report = add(feed(("Pool to close in May", text.format("opened"), LINK, "pool-may-4411")))
    assert report.updated == 1 and published(library) == [text.format("opened")]
    mirror = feed(("Pool to close in May", text.format("opened"), LINK, "mirror-4411"))
    assert add(mirror).unchanged == 1


@pytest.mark.parametrize(
    ("column", "old", "new"),
    [("updated", "2024-03-05 09:00", "2024-03-05 11:00"), ("Version", "1.9", "1.10")],
)
def test_a_correction_wins_in_any_order(library, add, column, old, new):
    def row(number, revision):
        text = f"The crash kills {number}, police say."
        return {"id": 4, "title": f"Crash kills {number}", "text": text, column: revision}

    add(rows(row(3, new), row(30, old)))
    assert add(rows(row(30, old))).rejected == 1
    assert published(library) == ["The crash kills 3, police say."]


def test_a_draft_edit_leaves_the_row_and_unpublishing_takes_it_down(library, add):
    row = {"title": "Dam opens", "text": prose(1), "url": LINK, "status": "published"}
    edit = row | {"text": f"{prose(1)} Unchecked.", "status": "draft"}
    assert "stays" in add(rows(row), rows(edit)).left_out[0].cause
    add(rows(row, row | {"status": "draft"}), rows(row | {"status": "draft"}, row))
    assert published(library) == [prose(1)]
    for unpublished in (row | {"status": "draft"}, edit | {"status": "private"}):
        assert add(rows(row), rows(unpublished)).removed == 1
        assert published(library) == []


@pytest.mark.parametrize("slip", [("Monday", "Tuesday"), ("Smith", "Smyth")])
def test_a_corrected_word_is_an_update(library, add, slip):
    title, text = "Smith wins the cup", f"It went to Ann Smith on Monday. {prose(1, 60)}"
    add(feed((title, text)))
    assert add(feed((title.replace(*slip), text.replace(*slip)))).updated == 1


def test_a_notice_takes_a_row_down_without_repeating_it(library, add):
    row = {"id": 5, "title": "Dam opens", "text": prose(1), "date": DAY}
    notices = [
        (row, {"title": "", "text": ""}),
        (row, {"text": "[removed]"}),
        (row | {"url": LINK}, {"text": "", "date": "2024-04-01"}),
        (row | {"url": LINK}, {"text": f"{prose(1)} More.", "date": "2024-04-01"}),
    ]
    for stored, changes in notices:
        assert add(rows(stored), rows(stored | changes | {"status": "deleted"})).removed == 1
    add(rows(row), rows(row | {"title": "Owls", "text": prose(2), "status": "deleted"}))
    assert published(library) == [prose(1)]


def test_a_permalink_is_known_again_under_another_date(library, add):
    title, link = "Baker held over marzipan", f"{LINK}/baker-held-over-marzipan"
    add(rows({"title": title, "text": prose(1), "url": link, "date": DAY}))
    teaser = feed((title, "A standfirst.", link, "item-77", "2024-03-06"))
    assert add(teaser).indexed == 0 and published(library) == [prose(1)]
    library.remove([link])
    retitled = feed(("Arrest at the bakery", "A standfirst.", link))
    syndicated = rows({"title": "Arrest at the bakery", "text": prose(1), "date": "2024-03-09"})
    assert [add(file).rejected for file in (teaser, retitled, syndicated)] == [1, 1, 1]


@pytest.mark.parametrize("wire", [newsml_g2, newsml_1, ninjs_3])
def test_an_embargo_covers_every_version(library, add, wire):
    for number, order in enumerate(permutations([wire(1), wire(2, embargo="2999-01-01")])):
        add(*(item.replace(":7", f":7{number}").replace(">7<", f">7{number}<") for item in order))
        assert published(library) == []
    passed = wire(2, embargo="2020-01-01").replace(":7", ":70").replace(">7<", ">70<")
    assert add(passed).indexed == 1


def test_a_removed_article_does_not_return(library, add, tmp_path):
    text = "The baker was questioned on Monday about the missing marzipan, and then sent home"
    add(rows({"title": "Baker held", "text": "A first flash.", "url": LINK, "version": 1}))
    library.backup(tmp_path / "older")
    add(rows({"title": "Baker held", "text": text, "url": LINK, "version": 2}))
    library.remove([LINK])
    returns = [
        feed(("Baker held", "A teaser.", LINK, "item-77")),
        feed(("Baker held", f"{text}.", f"{LINK}-mirror")),
        rows({"id": 9, "title": "Baker held.", "text": text}),
        rows({"id": 9, "title": "Baker held", "text": "A first flash."}),
    ]
    assert [add(file).rejected for file in returns] == [1] * len(returns)
    assert "Left out 1 article" in library.restore(tmp_path / "older", replace=True).notes[0]
    assert add(returns[1]).rejected == 1 and published(library) == []
    assert "flash" not in str(library.stored_documents())

    assert add(feed(("Owls return", prose(2)))).indexed == 1
    assert removals(library.client, library.corpus) == [LINK]
    library.readmit([LINK])
    assert add(returns[1]).indexed == 1
    library.restore(tmp_path / "older", replace=True)
    assert published(library) == ["A first flash."]


def test_versions_are_kept_listed_restored_and_purged(library, add, run):
    def version(number):
        return rows({"title": "Dam opens", "text": prose(number), "url": LINK, "version": number})

    def listed():
        return versions(library.client, library.corpus, LINK)

    report = add(*map(version, range(1, 9)))
    assert "most of the text" in report.left_out[0].cause
    assert [each.text for each in listed()] == [prose(n) for n in range(8, 2, -1)]
    output = run("versions", LINK, "--json", "--corpus", library.corpus.name).stdout
    assert json.loads(output)[2]["id"] == listed()[2].id
    assert prose(7) not in str(library.exported())

    with pytest.raises(InputError, match="no earlier version"):
        library.restore_version(LINK, "typo")
    library.restore_version(LINK, listed()[2].id)
    assert add(version(8)).rejected == 1 and published(library) == [prose(6)]
    assert add(version(9)).updated == 1
    library.remove([LINK])
    assert listed() == [] and prose(7) not in str(library.stored_documents())


def test_rows_that_share_a_link_and_headline_are_each_compared_with_few(library, add, monkeypatch):
    compared = []
    same = decisions.same_article
    monkeypatch.setattr(decisions, "same_article", lambda *two: compared.append(1) or same(*two))
    many = [{"title": "Live", "text": prose(n, 40), "url": LINK} for n in range(300)]
    assert add(rows(*many)).indexed == 300 and len(compared) < 300 * 10
    assert add(rows(many[200] | {"text": f"{prose(200, 40)} More."})).updated == 1


def test_a_slow_source_holds_up_no_other_writer(library, add):
    def slow():
        yield from stories(a="berlin")
        type(library)(library.client, library.corpus, wait=False).remove(["seed"])
        yield from stories(b="france")

    library.add(slow())
    assert library.texts() == {"a": "berlin", "b": "france"}
