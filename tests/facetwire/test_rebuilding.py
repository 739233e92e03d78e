"""A rebuild keeps to the last tree, unless it is told to forget."""

import facetwire
from discovery.draft import Policy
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
