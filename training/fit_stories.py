"""Fit the scorer of running stories' labels.

Each row of `labels/story-labels.tsv` names an article, and the labels that would do for its story.
The story's other candidates would not.
"""

from dataclasses import replace

import numpy as np

from facetwire.context import Context
from indexer import pipeline, registry
from indexer.components import Sample
from indexer.extractors.stories.chaining import Chain
from indexer.extractors.stories.extractor import StoryExtractor
from indexer.extractors.stories.labels import WEIGHTS, Coverage, Label, columns
from indexer.progress import silent
from indexer.terms import has_node
from training.corpora import Corpora, labels
from training.scorers import Examples, fit_and_save

# With the days taken from each.
CORPORA = {"demo": ("", "9"), "guardian-2025-07": ("", "9"), "allsides": ("2018-03", "2019")}


class Unlabelled(StoryExtractor):
    def fit(self, sample: Sample) -> None:
        self.found = self.coverage(sample)


def fit(corpora: Corpora) -> None:
    by_corpus = {}
    for name in CORPORA:
        extractor = unlabelled(corpora, name)
        by_corpus[name] = examples(name, extractor, *extractor.found)
    fit_and_save(by_corpus, WEIGHTS, penalty=3)


def unlabelled(corpora: Corpora, name: str) -> Unlabelled:
    first, end = CORPORA[name]
    articles = [one for one in corpora.articles(name) if first <= (one.date or "") < end]
    extractor = Unlabelled(corpora.lexicon)
    options = replace(Context().options, extractors=(), resources=(), components=(extractor,))
    with pipeline.locally(articles, options, silent) as fitter:
        fitted = fitter.fit(registry.components(options).annotators, has_node(()))[extractor.name]
    assert isinstance(fitted, Unlabelled)
    return fitted


def examples(
    name: str, extractor: StoryExtractor, found: list[Chain], coverage: list[Coverage]
) -> Examples:
    good = {row["row"]: row["labels"] for row in labels("story-labels") if row["corpus"] == name}
    candidates: list[Label] = []
    truth: list[bool] = []
    for chain, story in zip(found, coverage, strict=True):
        if judged := [good[one.key] for one in chain.reports if one.key in good]:
            own = extractor.labeller.candidates(story).labels
            candidates += own
            truth += [label.text in "; ".join(judged).split("; ") for label in own]
    return Examples(columns(candidates), np.array(truth))
