"""Word codes, against a tokeniser that shares no code with them."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon.codes import CAPITALISED, WORD, CodeIndex, codes, document_frequencies
from lexicon.words import singular

WORDS = "cat Cats cities city US us AIDS aid News boxes movie A 3rd Zürich zürich ties".split()
GAPS = [" ", "\n", "-", ", ", ". ", "'s ", "’s ", " “", "/", " \U0001f600 ", "\uffff"]
texts = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS))).map(
    lambda pairs: "".join(word + gap for word, gap in pairs)
)


def tokens(text):
    for token in re.findall(r"\w+|[,.“]", re.sub("['’]s ", " ", text)):
        acronym = 1 < len(token) <= 4 and token.isupper()
        yield "" if not token.isalnum() else token if acronym else singular(token.lower())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(texts, max_size=4))
def test_two_words_have_one_code_exactly_if_they_are_one_word(some):
    found, expected = codes(some), [[*tokens(text)] for text in some]
    assert [*map(len, found)] == [*map(len, expected)]
    pairs = {
        pair
        for one, words in zip(found, expected, strict=True)
        for pair in zip((one & WORD).tolist(), words, strict=True)
    }
    assert len(pairs) == len({code for code, _ in pairs}) == len({word for _, word in pairs})
    assert all((code == 0) == (word == "") for code, word in pairs)
    assert document_frequencies(found) == {
        code: sum(word in words for words in expected) for code, word in pairs if word
    }


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("U.S.A", "USA", True),
        ("don't", "dont", True),
        ("internationalisations", "internationalisation", True),
        ("internationalisation", "internationalization", False),
        ("Élysée", "élysée", True),
        ("résumé", "resume", False),
    ],
)
def test_spellings(one, other, same):
    assert np.array_equal(*(found & WORD for found in codes([one, other]))) == same


def test_a_code_says_whether_its_word_has_a_capital():
    assert (codes(["iPod, Élan élan"])[0] & CAPITALISED).tolist() == [1, 0, 1, 0]


def test_an_index_finds_codes_that_share_their_first_bits():
    index = CodeIndex([2, 4, 6, 1 << 63])
    wanted = np.array([6, 5, 2, 1 << 63, 8, 0], np.uint64)
    assert index.find(wanted).tolist() == [2, -1, 0, 3, -1, -1]
