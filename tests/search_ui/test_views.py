"""The sidebar, themes, the pivot, the article page and the command."""

import json

from werkzeug.datastructures import MultiDict

import search_ui
from tests.search_ui import sample
from tests.search_ui.reader import counts, flatten


def labels(page, facet):
    return [pick.span.contents[0].strip() for pick in page.find(id=f"f-{facet}").select(".pick")]


def test_long_lists_grow(reader):
    for facet, everything in (("people", len(sample.NAMES)), ("@author", len(sample.NAMES) + 2)):
        page = reader.page()
        assert len(labels(page, facet)) == 6
        longer = reader.page(page.find(id=f"f-{facet}").select_one(".more")["href"])
        assert len(labels(longer, facet)) == everything


def test_a_search_within_a_facet_ignores_case_and_accents(reader):
    def found(facet, text):
        return labels(reader.page(find=text, **{"in": facet}), facet)

    assert found("places", "SAO") == ["São Paulo"]
    assert found("places", "deutsch") == ["Germany"]
    assert found("@author", "munoz desk") == ["Desk Muñoz"]
    assert found("@source", "even") == ["Évening Post"]
    assert found("@column:section", "mon") == ["Money"]
    assert found("@column:section", "section") == []


def test_the_tree_opens_down_to_a_selection(reader):
    page = reader.page(facet="places:berlin", any="places")
    assert labels(page, "places:europe")[0] == "Europe"
    assert page.select_one(".pick[aria-current] span").text == "Berlin"


def test_themes_set_the_results_apart_in_a_hierarchy(reader):
    themes = reader.ok("/api/themes", q="harbour").json["facets"]
    assert themes[0]["label"] == "Dock Union"
    assert "Night Shift" in [child["label"] for child in themes[0]["children"]]
    for theme in flatten(themes):
        assert theme["count"] == reader.search(q="harbour", facet=theme["id"])["total"]
    assert reader.ok("/api/themes").json["facets"] == []


def test_a_search_in_a_few_words(reader):
    def summary(**arguments):
        with reader.http.application.test_request_context():
            return search_ui.summarise(MultiDict(arguments))

    asked, terms, headlines = summary(q='harbour NOT trams -"general election"')
    assert asked == ["harbour"]
    assert "Dock Union" in terms
    assert 0 < len(headlines) <= 5
    assert summary(q="dawn", facet="places:europe").asked == ["dawn", "Europe"]
    assert summary().terms[0] == "Dock Union"
    assert summary(q="nowhere").headlines == []


def test_the_pivot_counts_every_pair(reader):
    table = reader.ok("/api/pivot", q="budget", rows="places", columns="topics:sport").json
    filed = [set(article["facet_ids"]) for article in reader.export(q="budget")]
    rows, columns = ([v["id"] for v in table[axis]["values"]] for axis in ("rows", "columns"))
    assert sorted(rows) == ["places:americas", "places:asia", "places:europe"]
    assert sorted(columns) == ["topics:rowing", "topics:tennis"]
    assert table["cells"] == [[sum({r, c} <= ids for ids in filed) for c in columns] for r in rows]


def test_time_in_the_pivot_accounts_for_every_article(reader):
    table = reader.ok("/api/pivot", rows="places", columns="time").json
    assert table["columns"]["values"][-1]["label"] == "Undated"
    assert list(map(sum, table["cells"])) == [row["count"] for row in table["rows"]["values"]]


def test_the_article_page(reader):
    page = reader.page(reader.page(q="dawn").select_one(".story h3 a")["href"])
    assert [p.text for p in page.select(".text p")] == [
        "The mayor of Berlin opened the line.",
        "Queues formed at dawn.",
    ]
    assert page.select_one(".path").text == "Europe › Germany › Berlin"
    assert page.select_one(".why q").text == "Berlin"
    assert page.select_one(".original")["href"] == "https://news.example/trams"
    assert page.select_one(".related a").text == "A long week"


def test_a_text_without_line_breaks_is_shown_in_paragraphs(reader):
    (article,) = reader.export(q='"long week"')
    paragraphs = [p.text for p in reader.page(f"/article/{article['article']}").select(".text p")]
    assert len(paragraphs) > 3
    assert all(paragraph.endswith(".") for paragraph in paragraphs)
    assert "".join(paragraphs) == article["text"]


def test_the_command_gives_what_the_api_does(reader, run, sample_corpus):
    options = ["--corpus", sample_corpus.name, "--facet", "places:europe", "--from", "2023-06"]
    printed = json.loads(run("search", "harbour OR dawn", "--json", *options).stdout)
    arguments = {"q": "harbour OR dawn", "facet": "places:europe", "from": "2023-06"}
    assert printed == reader.search(**arguments)
    assert counts(printed["facets"])["places:europe"] == printed["total"] > 1
    text = run("search", "dawn", *options).stdout
    assert "1. Trams return to the old town" in text
    assert "places:europe" in text
    assert "no facet" in run("search", *options, "--facet", "gone", ok=False).stderr
