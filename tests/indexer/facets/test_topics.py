"""The shipped embedding, the topics that rest on it, and the hypernyms of things."""

import numpy as np
import pytest

from indexer.annotators.embedding import embed
from indexer.extractors.topics.extractor import choose, narrowest
from indexer.hierarchies.taxonomy import taxonomy
from indexer.resources.wordnet import Hypernyms
from indexer.terms import subject_term
from tests import sample_news


def test_text_in_capitals_has_the_same_embedding():
    plain, shouted, other = embed(["The army won the war", "THE ARMY WON THE WAR", "A lemon cake"])
    assert plain @ shouted > 0.95 > 0.4 > plain @ other


def test_text_with_no_known_word_has_no_embedding():
    assert not embed(["Qzxv 123", ""]).any()


@pytest.mark.parametrize(
    ("chances", "expected"),
    [
        ({"reviews": 0.9, "opera": 0.1, "jazz": 0.05}, {"reviews", "opera"}),
        ({"reviews": 0.3, "opera": 0.9}, {"opera"}),
        ({"opera": 0.9, "jazz": 0.3}, {"opera", "jazz"}),
        ({"arts": 1, "sport": 1, "opera": 1, "golf": 1, "jazz": 0.3}, {"opera", "golf"}),
    ],
)
def test_which_topics_are_likely_enough(lexicon, chances, expected):
    topics = taxonomy(lexicon)
    row = np.array([[chances.get(term.key, 0) for term in topics.terms]], np.float32)
    chosen = np.flatnonzero(narrowest(choose(row, topics), topics))
    assert {topics.terms[at].key for at in chosen} == expected


def test_a_ministers_plan_is_its_field_and_its_countrys_politics(find):
    text = (
        "The education secretary told MPs that Labour would hire {} teachers for England's schools."
        " The Tories said that the prime minister had failed pupils, and the Lib Dems agreed."
    )
    sample = [(row["title"], row["text"]) for row in sample_news.articles(40)]
    found = find(sample + [("Labour vows to hire teachers", text.format(n)) for n in range(4)])
    assert {"Education", "UK politics"} <= found.labels(-1)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("Sea turtles and other reptiles nest on the beach.", [("Nature", "Animals")]),
        ("Shares fell as the bank reported a loss.", []),
    ],
)
def test_a_thing_gets_the_hypernyms_of_the_sense_that_fits_its_articles(lexicon, setting, expected):
    resource, term = Hypernyms(lexicon), subject_term("turtles")
    resource._settings = {term.key: embed([setting])[0]}
    [contexts] = resource.transform([term])
    assert [(one.facet, one.path[0].label) for one in contexts] == expected
