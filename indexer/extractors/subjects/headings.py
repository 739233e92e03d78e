"""The evidence that a phrase makes a heading, as "travel ban" does and "trade sources" does not."""

import numpy as np
from numpy.typing import ArrayLike

from indexer.extractors.subjects.usage import Survey
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.scorer import Features
from indexer.terms import same_name, subject_key
from lexicon.english import English
from lexicon.vectors import Vectors, unit


def eligible(found: Survey, topics: Taxonomy, english: English, support: ArrayLike) -> list[int]:
    """Not the taxonomy's own words, nor words for people.

    A word for people would label the person whom a story is about: "illegal immigrants".
    """
    listed = {same_name(cue.phrase) for cue in topics.cues}
    return [
        at
        for at in np.flatnonzero(np.greater_equal(found.stressed, support)).tolist()
        if same_name(found.phrases[at]) not in listed
        and not _is_for_people(found.phrases[at], english)
    ]


def heading_features(
    found: Survey, meanings: Vectors, topics: Taxonomy, english: English
) -> Features:
    """`meanings` has the phrases' embeddings."""
    cues = {subject_key(cue.phrase.lower()) for cue in topics.cues}
    phrases, pairs = found.phrases, np.maximum(found.weights**2 - found.squares, 1e-6)
    heads = [phrase.replace("-", " ").split()[-1] for phrase in phrases]
    alone = np.equal(heads, phrases)
    uses = [entry.uses if entry else 0 for entry in map(english.entry, heads)]
    return {
        "one word": alone,
        "everyday and alone": np.log1p(uses) * alone,
        "plural": [subject_key(head) != head for head in heads],
        "ends with a cue": [subject_key(head) in cues for head in heads],
        "articles": np.log(found.stressed),
        "coherence": np.sqrt(
            (((found.directions**2).sum(axis=1) - found.squares) / pairs).clip(0, 1)
        ),
        "like its articles": (meanings * found.settings()).sum(axis=1),
        "like the corpus": meanings @ unit(found.mean),
        **{f"meaning {number}": column for number, column in enumerate(meanings.T)},
    }


def _is_for_people(phrase: str, english: English) -> bool:
    entry = english.noun(phrase) or english.entry(phrase.replace("-", " ").split()[-1])
    return phrase.endswith("people") or bool(entry and entry.category == "person")
