"""A rebuild keeps to the last tree, unless it is told to forget."""

import pytest

import facetwire
from discovery.draft import Policy
from indexer.sampling import least_support
from tests import sample_news


class Guess(facetwire.Resource):
    name = "guess"
    policy = Policy(estimated=True)
    group = "Poets"

    def transform(self, terms):
        home = facetwire.Context("broader", (facetwire.Concept(self.group, self.group),), "People")
        return [[home] * (term.kind == "person") for term in terms]


def test_a_guess_that_changes_moves_a_node_only_in_a_fresh_build(corpus):
    guess = Guess()
    news = facetwire.Corpus(corpus.name, components=[guess])

    def groups():
        return [
            one["label"]
            for facet in news.tree
            if facet["id"] == "people"
            for one in facet["children"]
        ]

    news.index(sample_news.articles(20))
    guess.group = "Chefs"
    report = news.reindex()
    assert (groups(), report.nodes_moved, report.nodes_gone) == (["Poets"], [], [])
    news.reindex(fresh=True)
    assert groups() == ["Chefs"]


class Size(facetwire.Extractor):
    """Notes how many articles it was fitted on."""

    name = "size"
    lasts = True
    articles_: int

    def fit(self, sample):
        self.articles_ = sample.size

    def transform(self, batch):
        term = facetwire.Term("person", f"size {self.articles_}", f"Size {self.articles_}")
        return [[facetwire.Mention(term, (), 1.0)] for _ in batch.documents]


@pytest.mark.parametrize("change", ["fresh", "a takedown", "growth in small steps"])
def test_what_was_learnt_lasts_until_the_corpus_has_clearly_changed(corpus, change):
    news, rows = facetwire.Corpus(corpus.name, components=[Size()]), sample_news.articles(43)

    def fitted_on():
        people = next(facet for facet in news.tree if facet["id"] == "people")
        return [one["label"] for one in people["children"] if one["label"].startswith("Size")]

    rows = [*rows]
    news.index(rows[:40])
    news.add(rows[40:42])
    news.reindex()
    assert fitted_on() == ["Size 40"]
    if change == "a takedown":
        news.remove([rows[0]["url"]])
    elif change != "fresh":
        news.add(rows[42:])
    news.reindex(fresh=change == "fresh")
    assert fitted_on() == [{"fresh": "Size 42", "a takedown": "Size 41"}.get(change, "Size 43")]


def test_a_name_stays_when_growth_raises_the_articles_that_a_node_needs(corpus):
    text = "The chancellor, Amara Okonedo, said that she would {}. Ms Okonedo took office in May."
    hers = [
        {"title": f"Amara Okonedo to {plan}", "text": text.format(plan)}
        for plan in ("cut taxes", "visit farms")
    ]
    news, rows = facetwire.Corpus(corpus.name), [*sample_news.articles(400)]
    assert least_support(400) < least_support(402)
    news.index([*hers, *rows[:398]])
    assert news.search(facet="people:amara-okonedo")["total"] == 2
    news.add(rows[398:])
    assert news.reindex().nodes_gone == []
