"""How words are read, which articles a question finds, and what is offered for a misspelling."""

import re

import numpy as np
import pytest
from flask import Flask

import search_ui
from es_mappings import phrases, published
from es_mappings.records import Node
from tests.search_ui.reader import Reader, counts, site_app
from tests.search_ui.sample import filed

TEXTS = {
    "died": "The novelist died at home in Oslo.",
    "dying": "Coral is dying off the coast.",
    "novelist": "A novelist won the prize.",
    "harris": "Harris toured a university.",
    "harry": "Harry wrote about the universe.",
    "colour": "Organised colours of the harbour.",
    "color": "The color of the harbor.",
    "who": "The WHO's report on AIDS is out.",
    "pronoun": "Tell us who sent hearing aids.",
    "telex": "NOBODY KNOWS WHO SENT THE TELEX.",
    "dots": "The U.S. and the C.I.A. paid $2,500 to Walmart.com.",
    "undotted": "US agents of the CIA spent 2500 at Walmart.",
    "nato": "Nato shares rose 5%, as did Procter & Gamble.",
    "spelt": "Procter and Gamble fell 5 per cent after the cease-fire.",
    "glued": "It is big in the U.K.The Łódź office got a 3.5 😀 on X.com.",
    "code": "She teaches C++ at AT&T.",
    "rare": "Thereon sailed.",
    "sky": "Kowalsky spoke.",
    "skyy": "Kowalskyy replied.",
    "initials": "The DFT cut fares.",
    "in-full": "The Department for Transport raised fares.",
}
PEOPLE = {"Sean Tully": 6, "Theresa Oakes": 6, "Kim Jong Pak": 6, "Enda Kenny": 6}


@pytest.fixture(scope="module")
def words_corpus(publish):
    body = Node("bodies:dft", "Department for Transport", "bodies", aliases=["DFT"])
    nodes = [Node("people", "People", None), Node("bodies", "Bodies", None), body]
    nodes += [Node(f"people:{name}", name, "people") for name in PEOPLE]
    articles = [
        filed(
            key,
            "",
            text,
            under=[body.id] if "fares" in text else [],
            terms=re.findall(r"Kowal\w+", text),
            source="Evening Post" if key == "died" else None,
            authors=["Ola Nilsen"] if key == "dying" else [],
        )
        for key, text in TEXTS.items()
    ]
    articles += [
        filed(f"{name}-{n}", "", f"{name} has shown it on {n} June.", under=[f"people:{name}"])
        for name, number in PEOPLE.items()
        for n in range(number)
    ]
    return publish(nodes, articles)


@pytest.fixture(scope="module")
def box(client, words_corpus):
    return Reader(site_app(client, words_corpus))


@pytest.mark.parametrize(
    ("q", "expected"),
    [
        ("die", "died dying"),
        ('"died"', "died"),
        ("Harris", "harris"),
        ("universe", "harry"),
        ("colors", "colour color"),
        ("organize", "colour"),
        ('"color"', "color"),
        ("WHO", "who telex"),
        ("who", "who pronoun telex"),
        ('"WHO SENT"', "pronoun telex"),
        ("AIDS OR US", "who dots undotted"),
        ("u.s.", "dots undotted"),
        ("NATO", "nato"),
        ("AIDS", "who"),
        ("HOME", "died"),
        ("CIA", "dots undotted"),
        ('"C.I.A."', "dots undotted"),
        ("Walmart", "dots undotted"),
        ("walmart.com", "dots"),
        ("2500", "dots undotted"),
        ("$2,500", "dots undotted"),
        ('"Procter & Gamble"', "nato spelt"),
        ("5%", "nato spelt"),
        ("C++", "code"),
        ('"U.K. the Lodz"', "glued"),
        ('"3.5 😀 on x.com"', "glued"),
        ('"3 5"', ""),
        ("AT&T", "code"),
        ("Kowalsky", "sky skyy"),
        ('"Kowalsky"', "sky"),
        ("DFT", "initials in-full"),
        ("department for transport", "initials in-full"),
        ('"DFT"', "initials"),
        ("source:post", "died"),
        ('author:"ola nilsen"', "dying"),
        ("???", ""),
    ],
)
def test_words_are_read_as_a_reader_would(box, q, expected):
    assert set(box.ids(q)) == set(expected.split())


@pytest.mark.parametrize("name", ["WHO", "who sent", "Procter & Gamble", "U.S.", "died", "a_b"])
def test_the_shared_phrase_query_counts_what_quotes_find(client, words_corpus, box, name):
    index = published.current(client, words_corpus).search_index
    counted = client.count(index=index, query=phrases.phrase(name))["count"]
    assert counted == box.search(q=f'"{name}"')["total"]


def test_a_question_needs_no_question_word_and_says_what_it_left_out(box):
    found = box.search(q="How did the novelist die?")
    assert found["hits"][0]["id"] == "died"
    assert (found["read_as"], found["strict"]) == ("novelist die", False)
    assert (found["total"], found["with_every_word"]) == (len(found["hits"]), 0)
    link = box.page(q="novelist die").select_one(".reading a")
    assert "match=all" in link["href"]
    assert box.total_behind(link) == 1
    assert not box.page(q="Sean Tully").select(".reading")
    assert "counting “How”" in box.page(q="How did the novelist die?").select_one(".reading").text


def test_a_question_with_a_quotation_needs_no_question_word(box):
    found = box.search(q='Who has "won the prize"?')
    assert (found["read_as"], found["total"]) == ('"won the prize"', 1)
    assert box.search(q='who has "won the prize"')["total"] == 0


def test_the_articles_found_do_not_depend_on_the_picks(box):
    q = "Tully Oakes fares zeppelin"
    whole = box.search(q=q, size=100)
    assert whole["total"] > whole["with_every_word"]
    for node, count in counts(whole["facets"]).items():
        picked = box.ids(q, facet=node)
        assert len(picked) == count
        assert picked == [hit["id"] for hit in whole["hits"] if hit["id"] in picked]


def test_meaning_orders_articles_that_words_cannot(client, publish):
    def article(key, direction):
        record, filing = filed(key, "", f"The bank was busy on day {key[0]}.")
        return record, filing._replace(embedding=(127 * direction).astype(np.int8).tobytes())

    river, money = np.eye(384, dtype=np.float32)[:2]
    corpus = publish([], [article("river", river), article("money", money)])
    app = Flask("facetwire", static_folder=None)
    search_ui.register(app, client, corpus.name, lambda q: river if "muddy" in q else money)
    assert Reader(app).ids("muddy bank") == ["river", "money"]
    assert Reader(app).ids("solvent bank") == ["money", "river"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Shawn Tully", "Sean Tully"),
        ("kim jung pak", "Kim Jong Pak"),
        ("what did Enda Kenney say", "what did Enda Kenny say"),
        ("Teresa Oakes's plan", "Theresa Oakes's plan"),
        ("thersa", "Theresa"),
        ("Sean Tully", None),
        ("Thereon", None),
    ],
)
def test_a_correction_prefers_the_corpus_s_names(box, typed, meant):
    assert box.search(q=typed)["did_you_mean"] == meant


@pytest.mark.parametrize("typed", ["budget Teresa Oakes", "budget teresa oa"])
def test_a_suggestion_replaces_the_whole_misspelt_name(box, typed):
    found = box.ok("/api/suggest", q=typed).json
    assert found["before"] == "budget"
    assert [node["label"] for node in found["facets"]] == ["Theresa Oakes"]


@pytest.mark.parametrize(
    ("q", "marks"),
    [
        ("CIA 2500 walmart.com", ["C.I.A", "2,500", "Walmart.com"]),
        ('"Procter and Gamble" shar*', ["shares", "Procter &amp; Gamble"]),
        ("WHO report -zeppelin", ["WHO&#39;s", "report"]),
        ("when is coral dying", ["Coral", "dying"]),
    ],
)
def test_what_matched_is_marked(box, q, marks):
    assert re.findall("<mark>(.*?)</mark>", box.search(q=q)["hits"][0]["snippet"]) == marks


def test_a_snippet_is_whole_sentences_and_bounded(client, publish):
    filler = "The inquiry heard more evidence. "
    sentence = "Mr. Lee told the U.S. Senate that he wants a vote on U.S. Immigration."
    texts = {"passage": filler * 20 + sentence, "endless": "inquiry " * 100_000}
    reader = Reader(site_app(client, publish([], [filed(k, "", t) for k, t in texts.items()])))
    (hit,) = reader.search(q="immigration")["hits"]
    assert hit["snippet"] == filler * 2 + sentence.replace(
        "Immigration", "<mark>Immigration</mark>"
    )
    for hit in reader.search(q="inquiry")["hits"]:
        assert 120 < len(re.sub("</?mark>", "", hit["snippet"])) < 350
