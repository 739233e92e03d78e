"""Reports of one happening share an event id, which lasts."""

import json

import pytest

import facetwire
from tests import sample_news

FERRY = [
    (
        "Ferry runs aground off Skarvik",
        "The ferry Nordlys ran aground near Skarvik harbour in fog.",
    ),
    ("Passengers saved from Skarvik ferry", "Lifeboats took passengers off the grounded Nordlys."),
    ("Fog blamed as Nordlys grounds", "Skarvik's coastguard said that the ferry hit rocks in fog."),
    ("Tugs reach grounded ferry Nordlys", "Two tugs will pull the ferry off the Skarvik rocks."),
]
OTHER = ("Chess prodigy wins title", "A girl of nine beat three grandmasters to take the title.")


def row(name, story, day):
    return {"url": f"https://news.example/{name}", "title": story[0], "text": story[1], "date": day}


def events(run, corpus):
    rows = map(json.loads, run("export", "--corpus", corpus.name).stdout.splitlines())
    return {one["url"].rpartition("/")[2]: one["event"] for one in rows}


@pytest.fixture
def news(corpus):
    news = facetwire.Corpus(corpus.name)
    first = [row("b", FERRY[1], "2024-01-11"), row("c", FERRY[2], "2024-01-11")]
    news.index([*sample_news.articles(30), *first, row("chess", OTHER, "2024-01-11")])
    return news


def test_reports_join_their_event_and_keep_it(run, news, corpus, new_corpus, tmp_path):
    built = events(run, corpus)
    assert [name for name in built if built[name] == built["b"]] in (["b", "c"], ["c", "b"])

    # The earliest report would give the event another id, were it clustered afresh.
    news.add([row("a", FERRY[0], "2024-01-10"), row("later", FERRY[3], "2024-06-01")])
    added = events(run, corpus)
    assert added == built | {"a": built["b"], "later": added["later"]}
    assert added["later"] not in built.values()
    assert [hit["event"] for hit in news.search("lifeboats")["hits"]] == [built["b"]]
    assert news.search(facet=f"@event={built['b']}")["total"] == 3

    news.reindex()
    assert events(run, corpus) == added
    copy = new_corpus()
    run("backup", tmp_path / "news.gz", "--corpus", corpus.name)
    run("restore", tmp_path / "news.gz", "--corpus", copy.name)
    facetwire.Corpus(copy.name).add([row("d", (FERRY[3][0], FERRY[0][1][4:]), "2024-01-12")])
    assert events(run, copy) == added | {"d": built["b"]}


CHANCELLOR = [
    ("Amara Okonedo sworn in", "Chancellor Amara Okonedo took office. Ms Okonedo thanked voters."),
    ("Cabinet is named", "Chancellor Amara Okonedo named her ministers. Ms Okonedo said little."),
    ("Amara Okonedo flies out", "Chancellor Amara Okonedo left for Paris, Ms Okonedo's aide said."),
    ("First budget passes", "Parliament backed Amara Okonedo, the chancellor, on her tax plans."),
]


def test_a_new_name_has_its_node_as_soon_as_enough_articles_are_about_it(
    run, news, corpus, tmp_path
):
    def add(number):
        news.add([row(f"n{number}", CHANCELLOR[number], f"2024-02-0{number + 1}")])
        people = next(one for one in news.search()["facets"] if one["id"] == "people")
        return [one["count"] for one in people["children"] if one["label"] == "Amara Okonedo"]

    assert [add(number) for number in range(4)] == [[], [], [3], [4]]
    draft = sample_news.write(tmp_path / "draft.jsonl", [row("draft", CHANCELLOR[0], "2024-02-09")])
    assert "Amara Okonedo" in run("tag", draft, "--corpus", corpus.name).stdout
    news.reindex()
    assert news.search(facet="people:amara-okonedo")["total"] >= 3
