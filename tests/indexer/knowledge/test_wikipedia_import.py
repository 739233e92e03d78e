import bz2
import gzip
import json
import lzma
import math
import random
from collections import Counter

import pytest

from indexer.knowledge import KnowledgeSettings
from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.files import sole_use
from indexer.knowledge.wikipedia import dump as dump_module
from indexer.knowledge.wikipedia.importer import import_dumps
from indexer.knowledge.wikipedia.store import Store
from indexer.knowledge.wikipedia.wikitext import WikitextReader
from tests.indexer.knowledge.asking import expand
from tests.indexer.knowledge.wikis import SMALL_WIKI, dump

XML = dump(SMALL_WIKI)
PACKED = bz2.compress(XML)


def build(folder, *contents):
    paths = [folder / f"part{number}" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    settings = KnowledgeSettings(folder)
    import_dumps(paths, settings.wikipedia_store, workers=2)
    return settings


def test_parts_in_any_compression_make_one_wiki(tmp_path, wiki, monkeypatch):
    monkeypatch.setattr(dump_module, "RUN_BYTES", 500)
    parts = [dump(dict(list(SMALL_WIKI.items())[start::4])) for start in range(4)]
    settings = build(
        tmp_path,
        bz2.compress(parts[0][:700]) + bz2.compress(parts[0][700:]),
        gzip.compress(parts[1]),
        lzma.compress(parts[2]),
        parts[3].decode().encode("utf-16"),
    )
    about = Store(settings.wikipedia_store).about
    assert (about["articles"], about["redirects"], about["wikis"]) == (21, 3, ["testwiki"])
    for title in "Jacques Chirac", "France", "G8":
        assert expand(settings, "wikipedia-graph", title) == expand(wiki, "wikipedia-graph", title)


def test_a_repeated_title_keeps_its_last_page(tmp_path):
    settings = build(tmp_path, XML, dump({"Venus": "[[Ankara]]"}))
    assert expand(settings, "wikipedia-graph", "Venus") == ["Ankara"]


def test_an_excerpt_keeps_links_to_pages_that_it_lacks(tmp_path):
    pages = {"Oslo": '[[Norway]] [["Heroes"|a \\ song]] [[Fjord]]s', "UK": "#REDIRECT [[Britain]]"}
    settings = build(tmp_path, dump(pages))
    assert expand(settings, "wikipedia-graph", "Oslo") == ['"Heroes"', "Fjord", "Norway"]
    assert expand(settings, "wikipedia-synonyms", "Britain") == ["UK"]


def test_a_wiki_without_links_imports(tmp_path):
    assert Store(build(tmp_path, dump({"Oslo": ""})).wikipedia_store).about["links"] == 0


def test_graph_scores_equal_brute_force(tmp_path):
    chance = random.Random(1)
    titles = [f"Page {number}" for number in range(150)]
    links = {title: chance.choices(titles, k=chance.randrange(120)) for title in titles}
    pages = {title: " ".join(f"[[{to}]]" for to in links[title]) for title in titles}
    store = Store(build(tmp_path, dump(pages)).wikipedia_store)
    outgoing = {title: set(links[title]) - {title} for title in titles}
    incoming = Counter(to for targets in outgoing.values() for to in targets)
    for title, targets in outgoing.items():
        scores = [(to, math.log(150 / incoming[to]) / len(targets)) for to in targets]
        [sense] = store.senses(title.lower())
        found = [(page.title, score) for page, score in store.scored_links(sense.page, 50)]
        assert found == sorted(scores, key=lambda pair: (-pair[1], pair[0]))[:50]


@pytest.mark.parametrize(
    "content",
    [
        PACKED[:-200],
        PACKED[:500] + bytes([PACKED[500] ^ 1]) + PACKED[501:],
        gzip.compress(XML)[:-100],
        lzma.compress(XML)[:-100],
        XML[: XML.rindex(b"<page>")],
        XML[:-40],
        XML.replace(b"</title>", b"</tile>", 1),
        XML.replace(b"Chirac", b"\xff", 1),
        b"",
        b"<html>Not found</html>",
    ],
    ids=range(10),
)
def test_a_broken_part_is_named_and_the_store_stays(tmp_path, knowledge, content):
    store = KnowledgeSettings(tmp_path / "home").wikipedia_store
    store.parent.mkdir(parents=True)
    store.write_bytes(b"the previous store")
    (tmp_path / "good.xml").write_bytes(XML)
    (tmp_path / "broken.xml").write_bytes(content)
    result = knowledge("import", tmp_path / "good.xml", tmp_path / "broken.xml", ok=False)
    assert "broken.xml" in result.stderr and "good.xml" not in result.stderr
    assert store.read_bytes() == b"the previous store"
    assert not list(store.parent.glob(".*scratch"))


def test_a_dump_without_articles_is_refused(tmp_path):
    with pytest.raises(KnowledgeFileError, match="no articles"):
        build(tmp_path, dump({"Talk:Paris": "Hello"}))


def test_an_endless_page_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(dump_module, "LARGEST_PAGE", 1000)
    with pytest.raises(KnowledgeFileError, match="a page of over"):
        build(tmp_path, b"<mediawiki><page>" + b"x" * 2000)


def test_one_import_runs_at_a_time(tmp_path):
    with (
        sole_use(KnowledgeSettings(tmp_path).wikipedia_store, "import"),
        pytest.raises(KnowledgeFileError, match="Another import"),
    ):
        build(tmp_path, XML)


def test_import_list_and_remove(tmp_path, knowledge):
    (tmp_path / "dump.xml.bz2").write_bytes(PACKED)
    assert "21 articles, 3 redirects" in knowledge("import", tmp_path / "dump.xml.bz2").stdout
    [item] = json.loads(knowledge("list", "--json").stdout)
    store = KnowledgeSettings(tmp_path / "home").wikipedia_store
    assert (item["name"], item["bytes"]) == ("wikipedia", store.stat().st_size)
    assert "CC BY-SA" in item["licence"]
    assert "not in use" in knowledge("list", wikipedia="false").stdout
    store.write_bytes(b"damaged" * 100)
    assert "Cannot read the Wikipedia store" in knowledge("list").stdout
    knowledge("remove", "wikipedia")
    assert knowledge("list", "--json").stdout == "[]\n"
    assert "Nothing named" in knowledge("remove", "wikipedia", ok=False).stderr


@pytest.mark.parametrize(
    ("wikitext", "links"),
    [
        ("[[new_york  City]]", [("New york City", "new york City")]),
        ("[[bus]]es", [("Bus", "buses")]),
        ("[[Jaws (film)|''Jaws'']]", [("Jaws (film)", "Jaws")]),
        ("[[AT&amp;T]] [[Caf%C3%A9|x]]", [("AT&T", "AT&T"), ("Café", "x")]),
        ("[[CSI: Miami]]", [("CSI: Miami", "CSI: Miami")]),
        ("[[Rome#History|then]] [[#Notes]]", [("Rome", "")]),
        ("[[Rome|{{lang|it|Roma}}]]", [("Rome", "")]),
        ("[[Image:a.png|In [[Rome]]]]", [("Rome", "Rome")]),
        ("<nowiki>[[A]]</nowiki> <nowiki /> [[B]] <!-- [[C]]", [("B", "B")]),
        ("[[de:Rom]] [[wikt:rome]] [[User talk:A]] [[:Category:B]] [[Kategorie:C]]", []),
    ],
)
def test_links_are_read_as_mediawiki_reads_them(wikitext, links):
    assert WikitextReader({14: "Kategorie"}).read(wikitext).links == links


def test_categories_are_read_in_the_wikis_language():
    markup = WikitextReader({14: "Kategorie"}).read(
        "{{short description|none}} [[Kategorie:A]] [[category: b_c|key]] [[:Category:D]]"
    )
    assert (markup.categories, markup.description) == (["A", "B c"], "")
