"""“Name a series on these stories” uses the query, the picked heading and the stories."""

import html
import re

import pytest

from es_mappings.records import Article, Node, Reason
from indexer.results import Filing

HEADLINES = {
    "topics:immigration": [
        "Judge blocks the president's travel ban",
        "Families stranded at airports by travel ban on six countries",
    ],
    "topics:space": ["Nasa picks a crew for the Moon", "Nasa capsule docks at the space station"],
    "topics:abortion": ["Senate debates limits on clinics", "Court hears challenge to state law"],
    "places:oceania": ["Cyclone nears the Queensland coast", "New Zealand names its new cabinet"],
    "places:syria": ["Syria's war enters a seventh year", "Dozens killed as war reaches Idlib"],
}


@pytest.fixture(scope="module")
def desk(publish):
    nodes = [Node("topics", "Topics", None), Node("places", "Places", None)]
    filed = []
    for heading, titles in HEADLINES.items():
        facet, label = heading.split(":")
        nodes.append(Node(heading, label.title(), facet))
        for title in titles:
            article = Article(f"story:{len(filed)}", "test", None, title, f"{title}.", "2020-01-01")
            reasons = [Reason(heading, [label], "test")]
            filed.append((article, Filing(reasons, [], [], f"story{len(filed)}", True)))
    return publish(nodes, filed)


@pytest.mark.parametrize(
    "search, meant, not_meant",
    [
        ("q=travel+ban", "Turned Away", "Wanderlust"),
        ("q=nasa", "Mission Control", "Rain Check"),
        ("facet=topics:abortion", "A Matter of Conscience", "Baby Steps"),
        ("facet=places:oceania", "Southern Cross", "Looking East"),
        ("facet=places:syria", "The Human Cost", "Wanderlust"),
    ],
)
def test_the_names_suit_the_stories(app, desk, search, meant, not_meant):
    site = app.test_client()
    results = site.get(f"/?{search}&corpus={desk.name}").text
    [link] = re.findall(r'href="(/names\?[^"]*series=[^"]*)"', results)
    names = re.findall(r"<h2>(.*?)</h2>", site.get(html.unescape(link)).text)
    assert meant in names
    assert not_meant not in names
