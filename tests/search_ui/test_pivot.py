"""Slice and dice, against counts over the export."""

import csv
import io

import pytest

from es_mappings.records import Node, Reason
from lexicon.places.gazetteer import gazetteer
from search_ui.searching import kinds
from tests.search_ui import sample
from tests.search_ui.reader import Reader, site_app


def values(table, axis, field="id"):
    return [value[field] for value in table[axis]["values"]]


def spreadsheet(reader, **arguments):
    text = reader.ok("/pivot.csv", **arguments).data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize(
    ("interval", "period"),
    [
        ("day", "2024-03-05/2024-03-05"),
        ("week", "2024-03-04/2024-03-10"),
        ("month", "2024-03-01/2024-03-31"),
        ("year", "2024-01-01/2024-12-31"),
    ],
)
def test_countries_by_each_interval(reader, interval, period):
    table = reader.ok("/api/pivot", rows="@countries", columns="time", interval=interval).json
    countries = ["Brazil", "France", "Germany", "India", "Japan"]
    assert sorted(values(table, "rows", "label")) == countries
    assert period in values(table, "columns")

    def falls_in(article, column):
        start, _, end = column.partition("/")
        return start <= article["date"][:10] <= end if article["date"] else column == "undated"

    for row, cells in zip(values(table, "rows"), table["cells"], strict=True):
        articles = reader.export(facet=row)
        assert cells == [sum(falls_in(a, c) for a in articles) for c in values(table, "columns")]
    swapped = reader.ok("/api/pivot", rows="time", columns="@countries", interval=interval).json
    assert swapped["cells"] == [list(column) for column in zip(*table["cells"], strict=True)]


def test_only_undated_articles(reader):
    table = reader.ok("/api/pivot", rows="@countries", undated=1, interval="week").json
    assert table["cells"] == [[count] for count in values(table, "rows", "count")]


def test_every_country_of_the_gazetteer_is_known(lexicon):
    keys = gazetteer(lexicon).countries
    assert {"places:" + key.replace(" ", "-") for key in keys} <= kinds.country_ids()


def test_names_are_listed_whatever_their_groups(client, publish):
    parents = {"Bodies": None, "Senate": "Bodies", "Budget Panel": "Senate", "Acme": None}
    ids = {label: sample.node_id(f"Organisations/{label}") for label in parents}
    nodes = [Node("organisations", "Organisations", None)]
    nodes += [Node(ids[name], name, ids.get(up, "organisations")) for name, up in parents.items()]
    articles = [sample.filed(name, name, "News.", under=[ids[name]]) for name in list(parents)[1:]]
    articles.append(sample.filed("rare", "A name too rare for a node", "News."))
    articles[-1][1].reasons.append(Reason(ids["Bodies"], ["Moor Council"], "roles"))
    reader = Reader(site_app(client, publish(nodes, articles)))
    table = reader.ok("/api/pivot", rows="@organisations", columns="@people").json
    assert values(table, "rows", "label") == ["Senate", "Acme", "Budget Panel"]
    assert values(table, "columns") == []


@pytest.mark.parametrize("rows", ["places", "places:europe", "@countries"])
def test_alternatives_stay_picked(reader, rows):
    picks = {"facet": ["places:france", "places:germany"], "any": "places"}
    page = reader.page("/pivot", rows=rows, columns="topics:sport", **picks)
    assert page.h1.text == f"{reader.search(**picks)['total']} articles"
    assert len(page.select(".chip")) == 2
    links = page.select("td a")
    assert links
    assert [reader.total_behind(link) for link in links] == [int(link.text) for link in links]


def test_a_drilled_tables_totals_are_of_its_node(reader):
    table = reader.ok("/api/pivot", rows="places:asia", columns="topics").json
    assert table["total"] == reader.search()["total"]
    assert table["within"] == reader.search(facet="places:asia")["total"]
    for column in table["columns"]["values"]:
        assert column["count"] == reader.search(facet=["places:asia", column["id"]])["total"]


def test_the_file_holds_counts_or_shares_of_each_period(reader):
    layout = {"rows": "@countries", "columns": "time", "interval": "year"}
    header, *rows, totals = spreadsheet(reader, **layout)
    assert header == ["Countries", "2023", "2024", "Undated", "All"]
    year = {"from": "2023", "to": "2023"}
    japan, everything = (reader.search(facet=f, **year)["total"] for f in ("places:japan", ""))
    assert ["Japan", str(japan)] in [row[:2] for row in rows]
    assert totals[:2] == ["All", str(everything)]
    shares = spreadsheet(reader, show="shares", **layout)
    assert ["Japan", f"{japan / everything:.2%}"] in [row[:2] for row in shares]
    assert shares[-1] == totals
    swapped = spreadsheet(reader, rows="time", columns="@countries", interval="year", show="shares")
    assert [row[1:] for row in swapped[1:]] == [list(c[1:]) for c in zip(*shares, strict=True)][1:]


def test_the_file_runs_no_formula(reader):
    assert spreadsheet(reader, q="zebra", rows="@source")[1][0] == f"'+{sample.MARKUP}"


def test_an_unknown_interval_is_refused(reader):
    assert "day, week, month, year" in reader.get("/api/pivot", interval="hour").json["error"]


def test_themes_within_a_period_are_what_is_new(client, publish):
    def article(number, day, terms):
        return sample.filed(f"{day}-{number}", "Siege", f"{day} {number}", terms=terms, date=day)

    articles = [article(n, "2024-01-10", ["Ruritania"] * (n > 2)) for n in range(12)]
    articles += [
        article(n, "2024-02-10", ["Ruritania"] * (n > 0) + ["Truce"] * (n > 4)) for n in range(9)
    ]
    articles += [
        sample.filed(f"other-{n}", "Fete", f"Cake {n}", date="2024-01-05") for n in range(40)
    ]
    reader = Reader(site_app(client, publish(sample.nodes(), articles)))

    def themes(start):
        found = reader.ok("/api/themes", q="siege", **{"from": start}).json
        return found["earlier"], [theme["label"] for theme in found["facets"]]

    assert themes("2024-02") == (12, ["Truce"])
    assert themes("2024-01") == (0, ["Ruritania"])
    against = reader.page("/themes", q="siege", **{"from": "2024-02"}).select_one(".against a")
    assert reader.total_behind(against) == 12
