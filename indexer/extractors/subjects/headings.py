"""The evidence that a phrase makes a heading, as "travel ban" does and "trade sources" does not."""

import math

import numpy as np
from numpy.typing import ArrayLike

from indexer.extractors.subjects.usage import Survey
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.scorer import Features
from indexer.terms import same_name, subject_key
from lexicon.english import English
from lexicon.vectors import Vectors, unit

# WordNet's categories of noun.
_CATEGORIES = {
    "a natural thing": "animal plant food substance",
    "an activity": "act process",
    "a condition": "state phenomenon",
    "a made thing": "artifact",
    "an abstraction": "time quantity relation Tops shape feeling motive attribute cognition",
    "a group": "group",
    "a message or event": "communication event",
}


def eligible(found: Survey, topics: Taxonomy, english: English, support: ArrayLike) -> list[int]:
    """Not the taxonomy's own words, nor the usual part of a longer phrase, nor words for people.

    A word for people would label the person whom a story is about: "illegal immigrants".
    """
    listed = {same_name(cue.phrase) for cue in topics.cues}
    numbers = {subject_key(phrase): at for at, phrase in enumerate(found.phrases)}
    parts = set()
    for key, at in numbers.items():
        for part in map(numbers.get, (key.partition(" ")[2], key.rpartition(" ")[0])):
            if part is not None and found.articles[at] >= 0.7 * found.articles[part]:
                parts.add(part)
    return [
        at
        for at in np.flatnonzero(np.greater_equal(found.stressed, support)).tolist()
        if at not in parts
        and same_name(found.phrases[at]) not in listed
        and _category(found.phrases[at], english) != "person"
    ]


def heading_features(
    found: Survey, meanings: Vectors, topics: Taxonomy, english: English
) -> Features:
    """`meanings` has the phrases' embeddings."""
    cues = {subject_key(cue.phrase.lower()) for cue in topics.cues}
    rows = [_wording(phrase, english, cues) for phrase in found.phrases]
    pairs = np.maximum(found.weights**2 - found.squares, 1e-6)
    shares = found.shares() * ~topics.genres
    return {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]} | {
        "share of the corpus": np.log(found.articles / found.size),
        "articles": np.log(found.stressed),
        "stressed": found.stressed / (found.articles + 1),
        "emphasis": np.log(found.weights / found.articles),
        "headlined": np.sqrt(found.headlines / (found.articles + 2)),
        "coherence": np.sqrt(
            (((found.directions**2).sum(axis=1) - found.squares) / pairs).clip(0, 1)
        ),
        "in one section": shares.max(axis=1),
        "in one topic": (shares * (topics.depths > 1)).max(axis=1),
        "like its articles": (meanings * found.settings()).sum(axis=1),
        "like the corpus": meanings @ unit(found.mean),
        "like a topic": (meanings @ topics.vectors.T).max(axis=1),
        **{f"meaning {number}": column for number, column in enumerate(meanings.T)},
    }


def _category(phrase: str, english: English) -> str:
    entry = english.noun(phrase) or english.entry(phrase.replace("-", " ").split()[-1])
    return "person" if phrase.endswith("people") else entry.category if entry else ""


def _wording(phrase: str, english: English, cues: set[str]) -> dict[str, float]:
    *modifiers, last = words = phrase.replace("-", " ").split()
    head, first = english.entry(last), english.entry(words[0]) if modifiers else None
    category = _category(phrase, english)
    return {name: category in group.split() for name, group in _CATEGORIES.items()} | {
        "one word": not modifiers,
        "three words": len(words) > 2,
        "in the dictionary": bool(modifiers and english.noun(" ".join(words))),
        "unknown word": not all(map(english.lemma, words)),
        "plural": subject_key(last) != last,
        "gerund": last.endswith("ing"),
        "everyday": math.log1p(head.uses) if head else 0,
        "everyday and alone": math.log1p(head.uses) if head and not modifiers else 0,
        "senses": math.log1p(head.senses) if head else 0,
        "noun": head.noun_share if head else 1,
        "everyday modifier": math.log1p(first.uses) if first else 0,
        "noun modifier": first.noun_share if first else 0,
        "starts with a cue": subject_key(" ".join(modifiers)) in cues,
        "ends with a cue": subject_key(last) in cues,
    }
