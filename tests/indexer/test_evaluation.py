import json

import pytest

from indexer.measures import label_f1
from tests import sample_news

KINDS = ["sport", "business", "politics", "health", "floods", "crime"]


def test_label_f1_of_a_worked_example():
    gold = [["a"]] * 20 + [["b"]] * 30 + [["rare"]] * 10 + [[]] * 40
    filed = [{"x"}] * 10 + [{"y"}] * 90
    # a: x has precision 1 and recall 1/2. b: y has precision 30/50 and recall 1.
    assert label_f1(["x", "y"], filed, gold) == pytest.approx((2 / 3 + 3 / 4) / 2)
    assert label_f1(["x"], filed[:19], gold[:19]) is None


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    rows = [
        row | {"labels": {"desk": KINDS[number % len(KINDS)], "noise": [f"n{number // 24 % 2}"]}}
        for number, row in enumerate(sample_news.articles(144))
    ]
    return sample_news.write(tmp_path_factory.mktemp("labelled") / "news.jsonl", rows)


def test_evaluate_scores_each_kind_and_leaves_no_index(run, client, labelled):
    before = set(client.indices.get(index="facetwire.evaluation-*").body)
    result = json.loads(run("evaluate", labelled, "--json").stdout)
    assert result["label_f1"]["desk"] > 0.95
    assert result["recall"] == {"desk": pytest.approx(4 / 6), "noise": 0}
    assert result["coverage"]["Topics"] == 1
    assert 0.3 < result["absent_from_text"] < 1
    assert set(client.indices.get(index="facetwire.evaluation-*").body) <= before


def test_the_grid_shows_what_each_pair_adds(run, labelled):
    env = {"FACETWIRE_EXTRACTORS": "names,topics", "FACETWIRE_RESOURCES": "topics"}
    grid = json.loads(run("evaluate", labelled, "--grid", "--json", env=env).stdout)["grid"]
    scores = {(cell["extractor"], cell["resource"]): cell["label_f1"]["desk"] for cell in grid}
    assert len(scores) == 6
    assert scores["names", "topics"] < 0.8 < 0.95 < scores["topics", "topics"]


def test_a_published_corpus_is_scored_as_it_stands(run, news, labelled):
    assert run("evaluate", labelled, "--corpus", news.name).stdout.startswith("96 articles")


def test_articles_without_labels_are_refused(run, news_file):
    assert "No article has labels" in run("evaluate", news_file, ok=False).stderr
