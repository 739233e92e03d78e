"""Totals and counts against a brute-force count over the export."""

import re
from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.search_ui import sample
from tests.search_ui.reader import counts

FIELDS = ["@source", "@author", "@column:section"]
HEADINGS = [
    *(node.id for node in sample.nodes() if not node.id.startswith("people:")),
    "people:ada",
    *(f"@source={source}" for source in sample.SOURCES if source),
    *(f"@column:section={section}" for section in sample.SECTIONS),
    "@author=Desk Muñoz",
]

words = st.sampled_from(sample.WORDS)
terms = st.tuples(st.sampled_from(["", "", "-"]), words | words.map('"the {}"'.format))
days = st.none() | st.none() | st.dates(date(2022, 12, 1), date(2024, 6, 1))
searches = st.fixed_dictionaries(
    {
        "groups": st.lists(st.lists(terms, min_size=1, max_size=3), max_size=2),
        "facet": st.lists(st.sampled_from(HEADINGS), max_size=3, unique=True),
        "exclude": st.lists(st.sampled_from(HEADINGS[1:]), max_size=1),
        "any": st.lists(st.sampled_from(["places", "topics", *FIELDS]), unique=True),
        "dates": st.tuples(days, days).filter(lambda d: None in d or d[0] <= d[1]),
    }
)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


@pytest.fixture(scope="module")
def exported(reader):
    articles = reader.export()
    assert len(articles) == len(sample.articles())
    return articles


def url_arguments(search):
    q = " ".join(" OR ".join(map("".join, group)) for group in search["groups"])
    start, end = search["dates"]
    selections = {name: search[name] for name in ("facet", "exclude", "any")}
    return {"q": q, "from": start, "to": end, **selections}


def facet_of(heading):
    return heading.partition("=" if heading.startswith("@") else ":")[0]


def headings_of(article):
    return {
        *article["facet_ids"],
        *([f"@source={article['source']}"] if article["source"] else []),
        *(f"@author={author}" for author in article["authors"]),
        *(f"@column:section={value}" for value in article["columns"].get("section", ())),
    }


def brute_force(articles, search, ignoring=None):
    def says(article, term):
        pattern = r"\b" + term.strip('"') + r"\b"
        return any(re.search(pattern, article[part], re.I) for part in ("title", "text"))

    def matches(article):
        has, day, (start, end) = headings_of(article), article["date"], search["dates"]
        for facet in set(map(facet_of, search["facet"])) - {ignoring}:
            rule = any if facet in search["any"] else all
            if not rule(h in has for h in search["facet"] if facet_of(h) == facet):
                return False
        return (
            not has & set(search["exclude"])
            and (not start or bool(day) and day[:10] >= str(start))
            and (not end or bool(day) and day[:10] <= str(end))
            and all(
                any(says(article, term) != bool(minus) for minus, term in group)
                for group in search["groups"]
            )
        )

    return [article for article in articles if matches(article)]


@seeded(120)
@given(search=searches)
def test_totals_and_counts_equal_a_brute_force_count(reader, exported, search):
    found = reader.search(values=100, **url_arguments(search))
    expected = brute_force(exported, search)
    assert found["total"] == len(expected)
    assert reader.export(**url_arguments(search)) == expected

    wanted = Counter()
    for facet in ["places", "topics", "people", *FIELDS]:
        for article in brute_force(exported, search, facet if facet in search["any"] else None):
            wanted.update(h for h in headings_of(article) if facet_of(h) == facet)
    values = {v["id"]: v["count"] for field in found["fields"] for v in field["values"]}
    assert counts(found["facets"]) | values == wanted

    dated = [article["date"][:10] for article in expected if article["date"]]
    assert found["undated"] == len(expected) - len(dated)
    assert sum(period["count"] for period in found["timeline"]) == len(dated)
    for period in found["timeline"]:
        assert period["count"] == sum(period["from"] <= day <= period["to"] for day in dated)


@seeded(12)
@given(search=searches, data=st.data())
def test_a_count_on_any_page_is_what_its_link_gives(reader, search, data):
    arguments = url_arguments(search)
    axes = st.lists(
        st.sampled_from(["places:europe", "topics", "time", *FIELDS]),
        min_size=2,
        max_size=2,
        unique=True,
    )
    rows, columns = data.draw(axes)
    sidebar = reader.page(open=["places:europe", "topics:sport"], **arguments | {"any": []})
    links = [
        *((a, a.select_one(".count").text) for a in sidebar.select(".pick:not([aria-current])")),
        *((a, a.title.text.rpartition(" ")[2]) for a in sidebar.select(".timeline svg a")),
        *(
            (a, a.select_one(".count").text)
            for a in reader.page("/themes", **arguments).select(".pick")
        ),
        *(
            (a, a.text)
            for a in reader.page("/pivot", rows=rows, columns=columns, **arguments).select("td a")
        ),
    ]
    for link, count in links[::5]:
        assert reader.total_behind(link) == int(count), link["href"]


def test_any_of_these_widens_and_replaces_what_it_contains(reader):
    page = reader.page(facet="places:japan", any="places")

    def behind(node):
        return reader.total_behind(page.find(id=f"f-{node}").select_one(".pick"))

    japan, europe = (set(reader.ids(facet=node)) for node in ("places:japan", "places:europe"))
    assert behind("places:europe") == len(japan | europe) > len(europe)
    assert behind("places:asia") == len(reader.ids(facet="places:asia"))


def test_a_selected_value_is_counted_however_rare(reader):
    found = reader.search(facet="@source=Paper 7", any="@source", values=2)
    source = next(field for field in found["fields"] if field["id"] == "@source")
    assert source["more"]
    assert [value["count"] for value in source["values"] if value["label"] == "Paper 7"] == [1]


def test_an_article_is_under_the_day_that_it_shows(reader):
    assert "berlin" in reader.ids(**{"from": "2024-03-05", "to": "2024-03-05"})
    assert reader.page(q="dawn").select_one(".story time").text == "5 Mar 2024"


def test_undated_articles_stay_undated(reader):
    assert reader.search(q="mañana")["hits"][0]["date"] is None
    assert reader.ids("mañana", undated=1) == ["accent"]
    assert reader.ids("mañana", **{"from": "0001", "to": "9999"}) == []
