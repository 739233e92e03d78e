"""What the search box finds, and in what order."""

import pytest

from tests.search_ui.reader import Reader, site_app


@pytest.mark.parametrize(
    ("q", "expected"),
    [
        ("interest rate", {"order", "phrase"}),
        ('"interest rate"', {"phrase"}),
        ("“interest rate”", {"phrase"}),
        ('"interest rate', {"order", "phrase"}),
        ('interest -"interest rate"', {"order"}),
        ("interest -bank", {"order"}),
        ("interest AND NOT bank", {"order"}),
        ("glacier OR bank", {"headline", "body", "phrase"}),
        ("(glacier OR bank) low", {"phrase"}),
        ("OR glacier OR", {"headline", "body"}),
        ("glacier & ice.", {"headline", "body"}),
        ("vote", {"accent"}),
        ("MANANA cafe", {"accent"}),
        ("man\u0303ana", {"accent"}),
        ("covid-19", {"accent"}),
        ("1,200", {"accent"}),
        ("glacier,ice", {"headline", "body"}),
        ("19-covid", set()),
        ("mayor's", {"berlin", "europe"}),
        ("rate AND news", set()),
        ("confidential", set()),
    ],
)
def test_the_language_of_the_box(reader, q, expected):
    assert set(reader.ids(q)) == expected


def test_a_headline_outranks_the_body(reader):
    assert reader.ids("glacier") == ["headline", "body"]
    assert reader.ids("glacier", sort="newest") == ["body", "headline"]


def test_context_terms_and_nodes_find_more_but_rank_below_the_word_itself(reader):
    assert reader.ids("Europe")[:2] == ["europe", "berlin"]
    assert set(reader.ids("Europe")) == set(reader.ids(facet="places:europe"))
    assert reader.ids('"Europe"') == ["europe"]


def test_undated_articles_come_last_in_either_order(reader):
    for sort in ("newest", "oldest"):
        dates = [hit["date"] for hit in reader.search(q="harbour", sort=sort, size=100)["hits"]]
        known = sorted(filter(None, dates), reverse=sort == "newest")
        assert dates == known + [None] * (len(dates) - len(known))
        assert None in dates


def test_pages_hold_each_article_once(reader):
    seen, page = [], 1
    while page:
        found = reader.search(q="report", size=30, page=page)
        seen, page = seen + [hit["id"] for hit in found["hits"]], found["next_page"]
    assert len(seen) == len(set(seen)) == found["total"] == 140


def test_the_snippet_marks_the_match(reader):
    assert "<mark>Europe</mark>" in reader.search(q="europe")["hits"][0]["snippet"]


def test_matches_are_marked_at_the_very_start_and_end(reader):
    story = reader.page(q="title:glacier retreats ice").select_one(".story")
    assert [mark.text for mark in story.select("mark")] == ["Glacier", "retreats", "Ice"]


def test_reprints_fold_on_the_page_but_count_as_articles(reader):
    page = reader.page(q="comet")
    assert page.h1.text.startswith("12 articles")
    assert len(page.select(".story")) == 1
    assert page.select_one(".folded summary").text == "and 11 more reports"
    assert len(page.select(".folded li")) == 11
    assert not page.select("a[rel~=next]")
    assert len(reader.ids("comet")) == 12
    narrowed = reader.page(q="comet", to="2024-01-11")
    assert narrowed.select_one(".folded summary").text == "and 1 more report"


@pytest.mark.parametrize(("size", "stories"), [(1, [1, 1, 1]), (2, [2, 1]), (3, [3])])
def test_the_last_page_of_folded_results_has_no_next(reader, size, stories):
    pages = [reader.page(q="comet OR glacier", size=size, sort="oldest")]
    while link := pages[-1].select_one("a[rel~=next]"):
        pages.append(reader.page(link["href"]))
    assert [len(page.select(".story")) for page in pages] == stories


@pytest.mark.parametrize(
    ("typed", "label", "path"),
    [
        ("ber", "Berlin", ["Places", "Europe", "Germany"]),
        ("DEUTSCH", "Germany", ["Places", "Europe"]),
        ("sao p", "São Paulo", ["Places", "Americas", "Brazil"]),
        ("paul", "São Paulo", ["Places", "Americas", "Brazil"]),
    ],
)
def test_suggestions_include_facet_nodes(reader, typed, label, path):
    (node,) = reader.ok("/api/suggest", q=typed).json["facets"]
    assert (node["label"], node["path"]) == (label, path)
    assert node["count"] == reader.search(facet=node["id"])["total"]


def test_suggestions_include_key_terms(reader):
    found = reader.ok("/api/suggest", q="strike dock u").json
    assert found == {"before": "strike", "facets": [], "terms": ["Dock Union"]}


@pytest.mark.parametrize("typed", ["strike -ber", "strike OR ber", "strike w/3 ber", "-(a ber"])
def test_no_node_is_suggested_for_a_word_that_is_not_required(reader, typed):
    assert reader.ok("/api/suggest", q=typed).json["facets"] == []


def test_a_misspelling_gets_did_you_mean(client, news):
    reader = Reader(site_app(client, news))
    texts = [set(article["text"].split()) for article in reader.export()]
    words = sorted(w for w in set().union(*texts) if len(w) > 7 and w.isalpha() and w.islower())
    word = max(words, key=lambda word: sum(word in text for text in texts))
    slip = word[:3] + "q" + word[4:]
    assert reader.search(q=slip)["did_you_mean"] == word
    assert reader.search(q=word)["did_you_mean"] is None
    assert reader.total_behind(reader.page(q=slip).select_one(".correction a")) > 0


def test_an_empty_result_offers_ways_out_that_work(reader):
    page = reader.page(q="glacier", facet="places:asia")
    ways = {link.text: link for link in page.select(".ways-out a[rel]")}
    assert list(ways) == ["Remove “Asia”", "Leave out glacier"]
    assert reader.total_behind(ways["Remove “Asia”"]) == 2
    assert "Search without the quotes" in reader.page(q='"rate interest"').text
