import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.contrast import distinctive
from discovery.shifts import Ranking, log_likelihood, shifts


def test_log_likelihood_of_a_worked_example():
    # p1 = 0.4, p2 = 0.1 and p = 0.25, among 100 documents.
    by_hand = (
        40 * math.log(0.4) + 60 * math.log(0.6) + 10 * math.log(0.1) + 90 * math.log(0.9)
    ) - (50 * math.log(0.25) + 150 * math.log(0.75))
    assert log_likelihood(10, 40, 100) == pytest.approx(by_hand) == pytest.approx(12.6576, abs=1e-4)


def test_log_likelihood_at_the_edges():
    assert log_likelihood(0, 10, 10) == pytest.approx(20 * math.log(2))
    assert log_likelihood(0, 0, 10) == log_likelihood(10, 10, 10) == 0


def test_ties_share_a_rank_and_an_absent_term_comes_last():
    ranking = Ranking([9, 5, 5, 5, 1])
    assert [ranking.rank(df) for df in (9, 5, 1, 0)] == [1, 2, 5, 6]
    assert [ranking.bin(df) for df in (9, 5, 1, 0)] == [0, 1, 3, 3]


def test_a_worked_expansion():
    df = {"the": 100, "said": 80, "berlin": 30, "paris": 20, "europe": 2}
    europe, absent, said = shifts(df, {"europe": 48, "said": 5, "continent": 10}, 100)
    assert europe[:5] == ("europe", 2, 50, 48, 1)  # from rank 5 to 3, so from bin 3 to 2
    assert said[:5] == ("said", 80, 85, 5, 0)
    assert absent[:5] == ("continent", 0, 10, 10, 0)  # rank 6 both times
    assert [shift.selected for shift in (europe, absent, said)] == [True, False, False]


@settings(derandomize=True, max_examples=50)
@given(st.integers(1, 200), st.data())
def test_log_likelihood_grows_with_the_shift(n, data):
    df, smaller, larger = sorted(data.draw(st.integers(0, n)) for _ in range(3))
    assert -1e-9 <= log_likelihood(df, smaller, n) <= log_likelihood(df, larger, n) + 1e-9


def test_distinctive_terms_are_commoner_inside_than_outside():
    inside = {"cocoa": 9, "said": 9, "rare": 1, "ghana": 5}
    corpus = {"cocoa": 10, "said": 900, "rare": 60, "ghana": 20}
    assert distinctive(inside, 10, corpus, 1000, 5) == ["cocoa", "ghana"]
    assert distinctive(corpus, 1000, corpus, 1000, 5) == []
