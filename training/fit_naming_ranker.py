"""Naming's ranker, and the weights of appeal, from model-labelled pairs of brief and name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import GroupKFold, cross_val_predict

from naming import ranker
from naming.default_method import DefaultMethod, as_candidate
from naming.embeddings import Vector
from naming.language.dictionary import Dictionary
from naming.request import Request
from naming.styles.context import Draft
from training.corpora import Corpora, labels
from training.naming_weights import save_array, save_weights

GRADES = {"bad": 0.0, "fair": 0.5, "good": 1.0}
_DEPTH = 4
_PRIOR_STRENGTH = 2  # labels
# Every score keeps a little weight, so that ties break on it and taste can raise it.
_LEAST_WEIGHT = 0.01


@dataclass(frozen=True)
class RecordedNews:
    """The terms that the demo corpus gave for a brief when its names were labelled."""

    recorded: Sequence[str]

    def terms(self, keywords: Sequence[str]) -> Sequence[str]:
        return self.recorded

    def vehicles(self, qualities: Sequence[str]) -> Mapping[str, Sequence[str]]:
        return {}


def fit(corpora: Corpora) -> None:
    method = DefaultMethod(corpora.lexicon, Dictionary(corpora.lexicon))
    briefs, drafts, rows, grades = map(list, zip(*_examples(method), strict=True))
    table, wanted, groups = np.array(rows), np.array(grades), np.array(briefs)
    keys = np.array([ranker.key(draft) for draft in drafts])
    usual = {
        p: np.mean(wanted[[d.pattern == p for d in drafts]]) for p in {d.pattern for d in drafts}
    }
    surplus = wanted - np.array([usual[draft.pattern] for draft in drafts])
    # A row's prior comes from other briefs only, as it will for a new brief.
    column = np.zeros(len(wanted))
    for others, own in GroupKFold(10).split(table, groups=groups):
        priors = _priors(keys[others], surplus[others])
        column[own] = [priors.get(key, 0.0) for key in keys[own]]
    priors = _priors(keys, surplus)
    save_weights("priors", priors, np.array([*priors.values()]))
    table = np.column_stack([table, column])

    model = GradientBoostingRegressor(
        n_estimators=250,
        learning_rate=0.04,
        max_depth=_DEPTH,
        min_samples_leaf=20,
        subsample=0.7,
        max_features=0.2,
        init="zero",
        random_state=0,
    )
    held_out = cross_val_predict(model, table, wanted, groups=groups, cv=GroupKFold(5)).clip(0, 1)
    save_array("ranker", _complete_trees(model.fit(table, wanted)))

    scores = method.scores([*map(as_candidate, drafts, held_out.tolist())])
    weights, _ = nnls(np.array([list(own.values()) for own in scores]), wanted)
    weights = np.maximum(weights, _LEAST_WEIGHT)
    save_weights("appeal", scores[0], weights / weights.sum())

    print(f"{len(wanted):,} names for {len(set(briefs))} briefs, each brief left out")
    print(f"correlation with the label: {np.corrcoef(held_out, wanted)[0, 1]:.2f}")
    own_rows = (np.flatnonzero(groups == brief) for brief in sorted(set(briefs)))
    top = np.concatenate([wanted[own[np.argsort(-held_out[own])[:10]]] for own in own_rows])
    for name, grade in GRADES.items():
        print(
            f"{name}: {np.mean(wanted == grade):.0%} of all, {np.mean(top == grade):.0%} of top 10"
        )


def _priors(keys: NDArray[np.str_], surplus: Vector) -> dict[str, float]:
    """By key, how far its grades exceed those of its pattern, shrunk towards zero."""
    names, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    means = np.bincount(places, surplus) / (counts + _PRIOR_STRENGTH)
    return {name: mean for name, mean in zip(names.tolist(), means.tolist(), strict=True) if name}


def _examples(method: DefaultMethod) -> Iterator[tuple[str, Draft, Vector, float]]:
    """A labelled name that the generator no longer makes is skipped."""
    for row in labels("naming-names"):
        grades: dict[str, float] = {}
        for label, grade in GRADES.items():
            grades |= dict.fromkeys(row[label].split("; "), grade)
        request = Request(row["brief"])
        context = method.context(request, RecordedNews(row["news terms"].split("; ")))
        drafts = [draft for draft in method.drafts(request, context) if draft.name in grades]
        if drafts:
            for draft, features in zip(drafts, ranker.features(drafts, context), strict=True):
                yield row["brief"], draft, features, grades[draft.name]


def _complete_trees(model: GradientBoostingRegressor) -> Vector:
    """In the layout of `ranker.predict`. A leaf above the last level is repeated down to it."""
    trees = np.zeros((len(model.estimators_), 2 ** (_DEPTH + 1) - 1, 2), np.float32)
    for nodes, [estimator] in zip(trees, model.estimators_, strict=True):
        tree, sources = estimator.tree_, [0]
        for place, node in enumerate(nodes):
            source = sources[place]
            if tree.children_left[source] < 0:
                node[1] = model.learning_rate * tree.value[source].item()
                sources += [source, source]
            else:
                node[:] = tree.feature[source], tree.threshold[source]
                sources += [tree.children_left[source], tree.children_right[source]]
    return trees
