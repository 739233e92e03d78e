"""Which candidate phrases are subjects, and not just frequent: "travel ban", but not "year"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from indexer.analysis.english import English
from indexer.analysis.subjects.keyphrases import subject_key
from indexer.analysis.topics.space import Space, Vectors, unit

# WordNet's categories of noun.
_NEVER_SUBJECTS = {"time", "quantity", "relation", "Tops", "shape", "feeling", "motive"}
_CONCRETE = {"animal", "plant", "food", "substance", "artifact"}
_MOST_SUBJECTS = 1500
_LIKE_ITS_ARTICLES = 0.30


class Subject(NamedTuple):
    phrase: str
    meaning: Vectors  # the embedding of the phrase
    setting: Vectors  # and of its articles


def choose_subjects(
    phrases: Sequence[str],
    prominence: csr_array,
    vectors: Vectors,
    space: Space,
    english: English,
    support: int,
    encode: Callable[[Sequence[str]], Vectors],
) -> list[Subject]:
    """`prominence` is articles by phrases, and `vectors` holds the articles' directions."""
    about = (prominence >= 1).astype(np.float32).T.tocsr()
    counts = np.diff(about.indptr)
    mentioned = np.bincount(prominence.indices, minlength=len(phrases))
    sums = about @ vectors
    # The mean cosine between two of a phrase's articles.
    coherence = ((sums**2).sum(axis=1) - counts) / np.maximum(counts * (counts - 1), 1)
    focus = counts / np.maximum(mentioned, 1)
    whole = _whole_phrases(phrases, mentioned.tolist())
    likely = [
        at
        for at, phrase in enumerate(phrases)
        if counts[at] >= support
        and whole[at]
        and coherence[at] >= 0.12
        and _specific(phrase, float(focus[at]), english)
    ]
    likely = sorted(likely, key=lambda at: -counts[at] * coherence[at])[:_MOST_SUBJECTS]
    meanings = encode([phrases[at] for at in likely])
    settings = unit(space.mean + 0.7 * (sums[likely] / counts[likely, None]) @ space.basis.T)
    return [
        Subject(phrases[at], meaning, setting)
        for at, meaning, setting in zip(likely, meanings, settings, strict=True)
        if meaning @ setting >= _LIKE_ITS_ARTICLES
    ]


def _whole_phrases(phrases: Sequence[str], mentioned: list[int]) -> list[bool]:
    """Not "care act", if it is mostly part of a longer phrase; nor a chance meeting of two words."""
    places = {subject_key(phrase): at for at, phrase in enumerate(phrases)}
    whole = [True] * len(phrases)
    for key, at in places.items():
        words = key.split()
        if len(words) == 1:
            continue
        parts = [places.get(" ".join(part)) for part in (words[1:], words[:-1])]
        for part in parts:
            if part is not None and mentioned[at] >= 0.7 * mentioned[part]:
                whole[part] = False
    return whole


def _specific(phrase: str, focus: float, english: English) -> bool:
    """`focus` is the share of the articles that use the phrase which are about it."""
    words = phrase.split()
    head = english.noun(phrase) or english.entry(words[-1])
    if head and head.category in _NEVER_SUBJECTS:
        return False
    if len(words) > 1:
        return focus >= (0.1 if english.noun(phrase) else 0.2)
    if head is None:
        return focus >= 0.2 and len(phrase) > 4
    if not english.noun(phrase):
        return False
    if head.category in _CONCRETE:
        return focus >= 0.12 and head.uses < 40
    return focus >= 0.15 and head.senses <= 2 and head.uses < 10
