"""df, df_C, both shifts and the log-likelihood, against a count that shares no code with them."""

import math
import random
import re

import pytest

from indexer.corpus import counting
from indexer.steps.counting import counted_form
from tests import sample_news

ABOVE = {
    "Berlin": ["Germany", "Western Europe", "Europe"],
    "Madrid": ["Spain", "Southern Europe", "Europe"],
    "Tokyo": ["Japan", "East Asia", "Asia"],
    "Nairobi": ["Kenya", "East Africa", "Africa"],
}
FILLER = "rain markets schools trains bridges prices farmers doctors harbours concerts".split()


def stories():
    chance = random.Random(7)
    for number in range(80):
        city = chance.choices(list(ABOVE), (5, 3, 2, 1))[0]
        things = " and ".join(chance.sample(FILLER, 3))
        # Naming a place above the city moves it from the added terms to the original ones.
        aside = chance.choice(["", "", "", *(f", like all of {name}" for name in ABOVE[city][1:])])
        yield (
            city,
            (
                f"Report {number}",
                f"People in {city}, the capital, talk of {things}{aside} ({number}).",
            ),
        )


def brute_force():
    places = {name.lower() for city, above in ABOVE.items() for name in (city, *above)}
    original, expanded = [], []
    for city, (title, text) in stories():
        lower = f"{title} {text}".lower()
        terms = set(re.findall(r"\w+", lower)) | {name for name in places if name in lower}
        original.append(terms)
        expanded.append(terms | {broader.lower() for broader in ABOVE[city]})

    def frequencies(documents):
        return {term: sum(term in one for one in documents) for term in set().union(*documents)}

    def rank_bin(counts, term):
        rank = 1 + sum(count > counts.get(term, 0) for count in counts.values())
        return math.ceil(math.log2(rank))

    def log_l(p, k, n):
        return math.log(p**k * (1 - p) ** (n - k))

    df, df_c, n = frequencies(original), frequencies(expanded), len(original)
    for term, after in df_c.items():
        before = df.get(term, 0)
        if after > before:
            p1, p2 = after / n, before / n
            p = (p1 + p2) / 2
            statistic = log_l(p1, after, n) + log_l(p2, before, n)
            statistic -= log_l(p, before, n) + log_l(p, after, n)
            shift_r = rank_bin(df, term) - rank_bin(df_c, term)
            yield term, (before, after, after - before, shift_r, pytest.approx(statistic))


@pytest.mark.parametrize(("shards", "buckets"), [(None, 16), (1, 60_000), (3, 16)])
def test_the_engines_counts_and_the_statistics_are_exact(find, monkeypatch, shards, buckets):
    monkeypatch.setattr(counting, "_MOST_BUCKETS", buckets)  # Small enough to split partitions.
    found = find([story for *_, story in stories()], shards, extractors=("names",))
    expected = dict(brute_force())
    assert {"europe", "germany", "east asia"} <= expected.keys()
    assert {score.term: tuple(score[1:6]) for score in found.scores} == expected
    selected = {score.term for score in found.scores if score.selected}
    assert selected == {
        term
        for term, (*_, shift_r, statistic) in expected.items()
        if shift_r > 0 and statistic.expected >= 1.92
    }


def test_the_papers_method_keeps_only_selected_terms(find):
    found = find([(row["title"], row["text"]) for row in sample_news.articles()], method="paper")
    selected = {score.term for score in found.scores if score.selected}
    labels = {node.label.lower() for node in found.tree.nodes.values() if node.parent}
    assert {counted_form(label) for label in labels} == selected
    assert {"europe", "entity"} <= labels
    assert "Europe" in found.labels(0)
