"""Which candidate phrases are subjects, and not just frequent: "travel ban", but not "year"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from discovery.matrices import incidence
from indexer.annotators.embedding import Space
from indexer.document import Document
from indexer.extractors.subjects.keyphrases import phrase_emphasis
from indexer.extractors.subjects.wording import wording_odds
from indexer.hierarchies.taxonomy import Heading, Taxonomy
from indexer.terms import subject_key, subject_term
from indexer.text import aboutness
from indexer.text.phrases import PhraseTable
from lexicon.english import English, is_a_good
from lexicon.vectors import Vectors, unit
from lexicon.words import FUNCTION_WORDS, singular

_MOST_ENCODED = 1500
_RARE = 6.5  # the idf of a word that the space lacks
_IN_ITS_FIELD, _WORD_IN_ITS_FIELD = 0.15, 0.27  # cosines; one word has more senses than two
_NOTICED = 0.55  # on the scale of emphasis: twice in a long article
# The weights of the evidence, in log odds. Those of a phrase's wording are added to them.
_REPEATED, _HEADLINED, _WIDESPREAD, _BONDED = 1.55, 2.4, 0.17, 1.1
_LIKE_ITS_ARTICLES, _LIKE_A_TOPIC, _ENOUGH = 7.1, 1.85, 5.15
_LIKE_ALL_ARTICLES = -4.3  # In news of oil, any phrase with "oil" is like its articles.
_COHERENT, _SCATTERED = 0.08, -20  # the weight is of the shortfall
_USUALLY_HEADLINED = 0.06  # stands in for the articles that have no headline
_BEST_MEANING = 5.0  # what the encoder's evidence can add, at most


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


class Chooser:
    """Phrases are known by their place in `phrases`, which includes the taxonomy's."""

    def __init__(
        self,
        phrases: Sequence[str],
        uses: Sequence[Uses],
        vectors: Vectors,
        space: Space,
        topics: Taxonomy,
        english: English,
    ) -> None:
        """`vectors` holds the articles' directions."""
        self._phrases, self._uses, self._vectors, self._space = phrases, uses, vectors, space
        self._topics, self._english = topics, english
        self._strengths = vstack([batch.strengths for batch in uses], "csr").T.tocsr()
        self._articles = np.diff(self._strengths.indptr)
        self._headings = [topics.headings.get(subject_term(phrase).key) for phrase in phrases]

    def subjects(self, support: int, encode: Callable[[Sequence[str]], Vectors]) -> list[Subject]:
        odds, (listed, pooled) = self._odds(), self._listed(support)
        noticed = (self._strengths >= _NOTICED).sum(axis=1)
        possible = np.flatnonzero((noticed >= support) & (odds + _BEST_MEANING >= _ENOUGH))
        unlisted = (at for at in possible.tolist() if not self._headings[at])
        own = sorted(unlisted, key=lambda at: -odds[at])[:_MOST_ENCODED]

        phrases = [self._phrases[at] for at in listed + own]
        members = vstack([pooled, self._strengths[own]], "csr").power(2)
        means = members @ self._vectors / members.sum(axis=1)[:, None]
        settings = unit(self._space.mean + 0.7 * means @ self._space.basis.T)
        subjects = map(Subject, phrases, encode(phrases), settings, unit(means))
        return [
            subject
            for at, subject in zip(listed + own, subjects, strict=True)
            if self._is_borne_out(subject, self._headings[at], odds[at])
        ]

    def _listed(self, support: int) -> tuple[list[int], csr_array]:
        """The taxonomy's phrases that are in the news, and the strengths of each one's heading."""
        used = {
            at: heading
            for at, heading in enumerate(self._headings)
            if heading and self._articles[at] and self._phrases[at] in heading.phrases
        }
        places = {heading: place for place, heading in enumerate(used.values())}
        pool = incidence(([places[heading]] for heading in used.values()), len(used))
        pooled = pool @ (pool.T @ self._strengths[[*used]])
        # Goods are news wherever they are named: the oats in a table of exports.
        goods = [is_a_good(heading.phrases[0], self._english) for heading in used.values()]
        counts = np.where(goods, np.diff(pooled.indptr), (pooled >= _NOTICED).sum(axis=1))
        rows = np.flatnonzero(counts >= support)
        return np.array([*used], int)[rows].tolist(), pooled[rows]

    def _is_borne_out(self, subject: Subject, heading: Heading | None, odds: float) -> bool:
        if heading:  # The taxonomy vouches for it, if the corpus uses it in that sense.
            least = _IN_ITS_FIELD if " " in heading.concept.key else _WORD_IN_ITS_FIELD
            return bool(subject.setting @ self._topics.vectors[heading.topic] >= least)
        odds += (
            _LIKE_ITS_ARTICLES * subject.meaning @ subject.setting
            + _LIKE_ALL_ARTICLES * subject.meaning @ unit(self._space.mean)
            + _LIKE_A_TOPIC * (self._topics.label_vectors @ subject.meaning).max()
        )
        return bool(odds >= _ENOUGH)

    def _odds(self) -> Vectors:
        """That each phrase is a subject, before the encoder has read it."""
        articles, cues = np.maximum(self._articles, 1), self._topics.cue_owners
        shares = articles / len(self._vectors)
        coherence = aboutness.coherence(self._strengths.power(2), self._vectors)
        odds = (
            np.array([wording_odds(phrase, self._english, cues) for phrase in self._phrases])
            + _REPEATED * np.log((sum(one.mentions for one in self._uses) + 1) / articles)
            + _HEADLINED * np.sqrt(sum(one.headlines for one in self._uses) / (articles + 2))
            + _WIDESPREAD * np.log(shares)
            + _BONDED * np.sqrt(_bonds(self._phrases, shares, self._space))
            + _SCATTERED * np.maximum(_COHERENT - coherence, 0)
        )
        return np.where(_whole_phrases(self._phrases, articles.tolist()), odds, -np.inf)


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
