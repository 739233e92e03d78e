import gzip
import random
import re
import socket

import pytest

from es_mappings.indices import Corpus
from facetwire.engine.connection import connect
from naming.errors import NamingError
from naming.namer import Namer
from naming.news import IndexedNews, impatient
from naming.ngrams import Ngrams
from naming.request import Request
from tests import sample_news


@pytest.fixture
def indexed(client, stories):
    return IndexedNews(client, stories)


@pytest.mark.parametrize(
    "name, articles",
    [
        ("Newbeam", 1),  # with a possessive
        ("SeaChange", 1),  # with a hyphen
        ("Tide Watch", 1),  # closed up, and undated
        ("Cafe Lumo", 1),
        ("Housing Files", 1),  # not "house filed"
        ("Universe", 0),  # not "university"
        ("Councils", 0),
        ("Council", 12),
        ("Quillomat", 0),
        ("Fox & Friends", 1),
        ("McDonald's", 1),
        ("60 Minutes", 1),  # not "ten minutes"
        ('"M*A*S*H"', 1),
    ],
)
def test_usage_is_of_the_name_itself(indexed, name, articles):
    [usage] = indexed.usage([name])
    assert usage.articles == articles
    assert (usage.share > 0) == (articles > 0)


def test_a_common_word_is_counted_exactly(client, news):
    texts = [f"{a['title']} {a['text']}".lower() for a in sample_news.articles()]
    expected = sum("said" in text.replace(".", " ").replace(",", " ").split() for text in texts)
    assert expected > 10
    assert IndexedNews(client, news).usage(["said"])[0].articles == expected


def test_each_count_is_its_links_total_and_a_brute_force_count(app, news):
    def words(text):
        return f" {' '.join(re.findall(r'[a-z0-9]+', text.lower()))} "

    texts = [[article["title"], article["text"]] for article in sample_news.articles()]
    runs = sorted(
        {
            run.title()
            for _, text in texts
            for run in re.findall(r" (?=(\w+[,.]? \w+[,.]? \w+) )", text, re.ASCII)
        }
    )
    chance, names = random.Random(0), []
    for pattern, count in [(r"\d", 50), (r"[,.]", 30), (r"^[A-Za-z ]+$", 80)]:
        names += chance.sample([r for r in runs if re.search(pattern, r) and r not in names], count)
    # The same stems in another form, which a stemmed search would count.
    names += [name[:-1] if name.endswith("s") else f"{name}s" for name in names[-40:]]
    assert len(set(names)) == 200
    site = app.test_client()
    for name in site.post("/api/scores", json={"name": names, "corpus": news.name}).json["names"]:
        expected = sum(any(words(name["name"]) in words(part) for part in own) for own in texts)
        assert name["articles"] == expected
        if expected:
            assert (
                site.get(name["articles_url"].replace("/?", "/api/search?")).json["total"]
                == expected
            )
        else:
            assert name["articles_url"] is None


def test_recent_use_costs_more_uniqueness(namer, indexed):
    answer = namer.score(["Oldbeam", "Newbeam", "Quillomat"], news=indexed)
    unique = {name.candidate.name: name.scores["uniqueness"] for name in answer.names}
    assert unique["Newbeam"] < unique["Oldbeam"] < unique["Quillomat"] == 1
    assert answer.notice is None


def test_many_names_fit_the_engines_clause_limit(indexed):
    names = [f"name {a}{b}" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    assert [usage.articles for usage in indexed.usage([*names, "newbeam"])] == [0] * 400 + [1]


def test_related_words_and_similes_come_from_the_corpus(namer, indexed):
    assert "trout" in indexed.terms(["angler"])
    assert indexed.vehicles(["brave"]) == {"brave": ["lion"]}
    names = namer.names(Request("a podcast for anglers", count=100), indexed).names
    assert any("trout" in name.candidate.words for name in names)


@pytest.fixture
def dead():
    """A client of a port that is ours and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield impatient(connect([f"http://127.0.0.1:{held.getsockname()[1]}"]))


def test_naming_goes_on_without_news(namer, client, dead):
    for news, cause in [
        (None, "no search engine is running"),
        (IndexedNews(client, Corpus("test-absent")), "no corpus named 'test-absent'"),
        (IndexedNews(dead, Corpus("news")), "not answering"),
    ]:
        answer = namer.names(Request("a podcast about tea"), news)
        assert len(answer.names) >= 5
        assert "wasn't checked" in answer.notice
        assert cause in answer.notice


@pytest.fixture
def books(tmp_path):
    return Ngrams(tmp_path / "home" / "ngrams.sqlite")


def test_books_lower_uniqueness_most_when_recent(lexicon, books, tmp_path):
    file = tmp_path / "1-00000-of-00024.gz"
    lines = "Oldbeam\t1975,900,9\nNewbeam\t1800,1,1\t2019,900,9\nQuillomat_NOUN\t2019,900,9\n"
    file.write_bytes(gzip.compress(lines.encode()))
    assert books.add(file) == books.add(file) == books.size() == 2
    names = Namer(lexicon, books).score(["oldbeam", "NewBeam", "Quillomat"]).names
    unique = {name.candidate.name: name.scores["uniqueness"] for name in names}
    assert unique["NewBeam"] < unique["oldbeam"] < unique["Quillomat"] == 1


def test_both_versions_of_the_format_agree(books, tmp_path):
    file = tmp_path / "ngrams.txt"
    file.write_bytes(
        b"\xef\xbb\xbftwo\t2000\t50\t1\r\ntwo\t2001\t70\t1\r\n\r\nthree\t2000,50,1\t2001,70,1\r\n"
    )
    books.add(file)
    two, three = books.usage([["two"], ["three"]])
    assert two == three > 0


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("notes.txt", b"fine\t2019,5,1\nfair\t2019,5,1\nhello there\n", "line 3"),
        ("cut.gz", gzip.compress(b"fine\t2019,5,1\n" * 99)[:-9], "Could not read"),
    ],
    ids=["other text", "cut short"],
)
def test_a_bad_file_imports_nothing(books, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(NamingError, match=message):
        books.add(tmp_path / name)
    assert books.size() == 0
