import json
import math

import pytest

from tests.search_ui.sample import filed


def test_evaluate_scores_judged_queries(run, publish, tmp_path):
    corpus = publish([], [filed("tram", "Trams", "A tram ran."), filed("bus", "Bus", "A bus ran.")])
    judged = {"why do trams run": ["tram"], "bus": ["bus", "tram"], "zeppelin": ["bus"]}
    queries = tmp_path / "queries.jsonl"
    queries.write_text(
        "\n".join(json.dumps({"query": q, "relevant": r}) for q, r in judged.items())
    )
    scored = json.loads(
        run("evaluate", "--corpus", corpus.name, "--queries", queries, "--json").stdout
    )
    assert scored["ndcg_at_10"] == pytest.approx((1 + 1 / (1 + 1 / math.log2(3))) / 3)
    assert (scored["queries"], scored["without_results"]) == (3, pytest.approx(1 / 3))


def test_a_bad_judgment_is_named_by_its_line(run, tmp_path):
    queries = tmp_path / "queries.jsonl"
    queries.write_text('{"query": "a", "relevant": [1]}\n\n{"query": "b"}\n')
    assert "line 3" in run("evaluate", "--corpus", "any", "--queries", queries, ok=False).output
