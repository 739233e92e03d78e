"""Which candidate phrases are subjects, and not just frequent: "travel ban", but not "year"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from indexer.analysis import aboutness
from indexer.analysis.english import English
from indexer.analysis.matrices import incidence
from indexer.analysis.phrases import PhraseTable
from indexer.analysis.subjects.keyphrases import phrase_emphasis, subject_key, subject_term
from indexer.analysis.subjects.wording import is_a_good, wording_odds
from indexer.analysis.topics.space import Space, Vectors, unit
from indexer.analysis.topics.taxonomy import Heading, Taxonomy
from indexer.analysis.words import FUNCTION_WORDS, singular
from indexer.document import Document

_MOST_ENCODED = 1500
_RARE = 6.5  # the idf of a word that the space lacks
_IN_ITS_FIELD = 0.15  # a cosine
_NOTICED = 0.55  # on the scale of emphasis: twice in a long article
# The weights of the evidence, in log odds. Those of a phrase's wording are added to them.
_REPEATED, _HEADLINED, _WIDESPREAD, _BONDED = 1.4, 1.9, 0.2, 1.6
_LIKE_ITS_ARTICLES, _LIKE_A_TOPIC, _ENOUGH = 5.0, 1.6, 4.7
_COHERENT, _SCATTERED = 0.08, -20  # the weight is of the shortfall
_USUALLY_HEADLINED = 0.06  # stands in for the articles that have no headline
_BEST_MEANING = 0.6 * _LIKE_ITS_ARTICLES + 0.7 * _LIKE_A_TOPIC


class Subject(NamedTuple):
    phrase: str
    meaning: Vectors  # the embedding of the phrase
    setting: Vectors  # and of its articles
    direction: Vectors  # of its articles, in the corpus's space


class Uses(NamedTuple):
    """Of the candidate phrases, in a batch of articles."""

    strengths: csr_array  # articles by phrases
    headlines: Vectors  # how many have each phrase
    mentions: Vectors  # in the bodies


def phrase_uses(table: PhraseTable, documents: Sequence[Document]) -> Uses:
    matches = table.find(documents)
    strengths = phrase_emphasis(matches, documents).strengths
    headlines = matches.total(1.0 * (matches.position < 0)).multiply(strengths) > 0
    untitled = np.array([not document.title for document in documents], np.float32)
    return Uses(
        strengths,
        headlines.sum(axis=0) + _USUALLY_HEADLINED * untitled @ (strengths > 0),
        matches.total(1.0 * (matches.position >= 0) * ~matches.capitalised).sum(axis=0),
    )


def choose_subjects(
    phrases: Sequence[str],
    uses: Sequence[Uses],
    vectors: Vectors,
    space: Space,
    english: English,
    topics: Taxonomy,
    support: int,
    encode: Callable[[Sequence[str]], Vectors],
) -> list[Subject]:
    """`vectors` holds the articles' directions."""
    strengths = vstack([batch.strengths for batch in uses], "csr").T.tocsr()
    odds = _odds(phrases, uses, strengths, vectors, space, english, topics)
    headings = [topics.headings.get(subject_term(phrase).key) for phrase in phrases]
    # The phrases of one heading have their articles in common.
    places: dict[Heading | int, int] = {}
    pool = incidence(([places.setdefault(h or at, at)] for at, h in enumerate(headings)), len(odds))
    pooled = pool @ (pool.T @ strengths)
    # Goods are news wherever they are named: the oats in a table of exports.
    least = np.array([0 if h and is_a_good(h.phrases[0], english) else _NOTICED for h in headings])
    noticed = pooled.copy()
    noticed.data = noticed.data >= np.repeat(least, np.diff(noticed.indptr))
    possible = (noticed.sum(axis=1) >= support) & (np.diff(strengths.indptr) > 0)
    listed = np.array([heading is not None for heading in headings], bool)
    own = np.flatnonzero(possible & ~listed & (odds + _BEST_MEANING >= _ENOUGH)).tolist()
    likely = sorted(own, key=lambda at: -odds[at])[:_MOST_ENCODED]
    likely += np.flatnonzero(possible & listed).tolist()

    meanings, members = encode([phrases[at] for at in likely]), pooled[likely].power(2)
    means = members @ vectors / members.sum(axis=1)[:, None]
    settings = unit(space.mean + 0.7 * means @ space.basis.T)

    def is_a_subject(at: int, meaning: Vectors, setting: Vectors) -> bool:
        if heading := headings[at]:  # In the taxonomy's sense: no "black box" of finance.
            return bool(setting @ topics.vectors[heading.topic] >= _IN_ITS_FIELD)
        fit, like_a_topic = meaning @ setting, (topics.label_vectors @ meaning).max()
        return bool(odds[at] + _LIKE_ITS_ARTICLES * fit + _LIKE_A_TOPIC * like_a_topic >= _ENOUGH)

    return [
        Subject(phrases[at], meaning, setting, unit(mean))
        for at, meaning, setting, mean in zip(likely, meanings, settings, means, strict=True)
        if is_a_subject(at, meaning, setting)
    ]


def _odds(
    phrases: Sequence[str],
    uses: Sequence[Uses],
    strengths: csr_array,
    vectors: Vectors,
    space: Space,
    english: English,
    topics: Taxonomy,
) -> Vectors:
    """That each phrase is a subject, before the encoder has read it."""
    articles = np.maximum(np.diff(strengths.indptr), 1)
    shares, coherence = articles / len(vectors), aboutness.coherence(strengths.power(2), vectors)
    odds = (
        np.array([wording_odds(phrase, english, topics.cue_owners) for phrase in phrases])
        + _REPEATED * np.log((sum(one.mentions for one in uses) + 1) / articles)
        + _HEADLINED * np.sqrt(sum(one.headlines for one in uses) / (articles + 2))
        + _WIDESPREAD * np.log(shares)
        + _BONDED * np.sqrt(_bonds(phrases, shares, space))
        + _SCATTERED * np.maximum(_COHERENT - coherence, 0)
    )
    return np.where(_whole_phrases(phrases, articles.tolist()), odds, -np.inf)


def _bonds(phrases: Sequence[str], shares: Vectors, space: Space) -> Vectors:
    """Of the articles with a phrase's rarest word, the share that have the phrase."""
    idf = {singular(word): value for word, value in zip(space.words, space.idf, strict=True)}
    idf |= dict.fromkeys(FUNCTION_WORDS, 0)
    rarest = [
        max(idf.get(word, _RARE) for word in key.split()) if " " in key else -np.inf
        for key in map(subject_key, phrases)
    ]
    return np.asarray(np.minimum(shares * np.exp(rarest), 1))


def _whole_phrases(phrases: Sequence[str], mentioned: list[int]) -> list[bool]:
    """Not "care act", which is nearly always part of a longer phrase."""
    places = {subject_key(phrase): at for at, phrase in enumerate(phrases)}
    whole = [True] * len(phrases)
    for key, at in places.items():
        words = key.split()
        for part in (places.get(" ".join(words[1:])), places.get(" ".join(words[:-1]))):
            if part is not None and mentioned[at] >= 0.7 * mentioned[part]:
                whole[part] = False
    return whole
