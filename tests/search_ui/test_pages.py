"""What the readers' pages share: dates, titles, links and narrowing."""

from itertools import product
from xml.etree import ElementTree

import pytest

from es_mappings.tree import Tree
from search_ui.searching import selection
from search_ui.searching.headings import Headings
from search_ui.searching.state import Search, query_string
from tests.search_ui import sample


@pytest.mark.parametrize("path", ["/", "/themes", "/pivot"])
def test_a_page_puts_reversed_dates_in_order(reader, path):
    page = reader.page(path, **{"from": "2024-02", "to": "2023"})
    assert "1 Jan 2023 to 29 Feb 2024" in page.select_one(".chip").text
    total = reader.search(**{"from": "2023", "to": "2024-02"})["total"]
    assert page.h1.text == f"{total} articles"


def test_the_api_refuses_reversed_dates(reader):
    refusal = reader.get("/api/search", **{"from": "2024", "to": "2023"})
    assert refusal.status_code == 400
    assert "wrong way round" in refusal.json["error"]


def test_the_feeds_title_holds_the_whole_search(reader):
    picks = {"facet": ["places:france", "places:germany"], "any": "places"}
    feed = reader.ok("/feed.atom", q="strike", exclude="topics:sport", to="2023", **picks)
    assert ElementTree.fromstring(feed.data).findtext("{*}title") == (
        "strike · France or Germany · not Sport · Until 31 Dec 2023 · Facetwire"
    )


def test_narrowing_never_widens(reader):
    headings = Headings(Tree(sample.nodes()), {}, ())
    picks = [[], ["france"], ["france", "germany"], ["berlin", "asia"]]
    for picked, target in product(picks, ["europe", "germany", "berlin", "japan"]):
        search = Search(selected=tuple(f"places:{place}" for place in picked), any_of=("places",))
        narrower = selection.narrowing(headings, search, headings[f"places:{target}"])
        found = reader.ok("/api/search?size=100&" + query_string(narrower.arguments())).json
        under = {article["id"] for article in reader.export(facet=f"places:{target}")}
        before = {article["id"] for article in reader.export(facet=search.selected, any="places")}
        assert {hit["id"] for hit in found["hits"]} == before & under
