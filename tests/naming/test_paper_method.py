from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from naming import scoring
from naming.paper_method import PaperMethod
from naming.request import Request
from naming.usage import UsageLookup

EXAMPLE = Request("Creating an application to split expense wisely.", method="paper")


no_news = UsageLookup(None, None)


@pytest.fixture(scope="module")
def paper(namer):
    return namer.methods["paper"]


def test_the_papers_example_has_the_papers_candidates(paper):
    names = {candidate.name for candidate in paper.candidates(EXAMPLE, no_news)}
    assert {"SplitWise", "WiseSplit", "BreakOwl"} <= names
    assert "SplitBreak" not in names  # verb and verb


def test_a_large_count_shows_those_candidates(suggest):
    names = {c.name for c in suggest(EXAMPLE.description, method="paper", count=20_000)}
    assert {"SplitWise", "BreakOwl"} <= names


def test_blends_have_two_or_three_syllables_under_table_1(paper):
    tags = {}
    for syllable in paper.syllables(EXAMPLE, no_news):
        tags.setdefault(syllable.text, set()).add(syllable.pos)
    candidates = list(paper.candidates(EXAMPLE, no_news))
    assert {len(candidate.parts) for candidate in candidates} == {2, 3}
    for candidate in candidates:
        for one, other in pairwise(candidate.parts):
            assert tags[one] | tags[other] not in ({"v"}, {"r"})


def test_similes_from_the_news_become_metaphors(paper):
    request = Request("a brave newspaper", method="paper")
    syllables = paper.syllables(request, SimpleNamespace(vehicles=lambda _: {"brave": ["tiger"]}))
    assert ("tiger", "a") in {(syllable.word, syllable.pos) for syllable in syllables}


@pytest.mark.parametrize("name, expected", [("facebook", 1), ("facebookxq", 0.8), ("xqzt", 0)])
def test_memorability_is_the_share_of_letters_in_words(dictionary, name, expected):
    assert scoring.memorability([name], dictionary) == expected


def test_the_published_weights_give_the_published_appeal():
    scores = {"readability": 0.77, "pronounceability": 0.04, "memorability": 1, "uniqueness": 1}
    assert scoring.appeal(scores, PaperMethod.weights) == pytest.approx(3.70, abs=0.005)


def test_pronounceability_follows_equations_2_and_3(paper, dictionary):
    def frequency(gram):
        return sum(
            word[at:].startswith(gram)
            for word in dictionary.words
            if gram in word
            for at in range(len(word))
        )

    expected = sum(
        size / 9 * np.mean([frequency("book"[at : at + size]) for at in range(5 - size)])
        for size in (2, 3, 4)
    )
    assert paper._familiarity(["book", "a"]) == pytest.approx([expected, 0])


def test_equation_7_divides_by_shared_and_own_syllables():
    left = PaperMethod.discount(np.array([0, 1, 2]), np.array([2, 2, 3]), np.ones(3))
    assert left == pytest.approx([1, 1 / 2, 1 / 6])


def test_later_periods_count_for_more():
    totals = {0: 10, 1: 10, 2: 10}
    assert scoring.recent_share({0: 10}, totals) == pytest.approx(1 / 6)
    assert scoring.recent_share({2: 10}, totals) == pytest.approx(3 / 6)
    assert scoring.recent_share({0: 2}, {0: 10}) == pytest.approx(0.2)
