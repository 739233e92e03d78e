"""Which candidate phrases are subjects, and not just frequent: "travel ban", but not "year"."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from indexer.analysis import aboutness
from indexer.analysis.english import English
from indexer.analysis.phrases import PhraseTable
from indexer.analysis.subjects.keyphrases import phrase_emphasis, subject_key
from indexer.analysis.topics.space import Space, Vectors, unit
from indexer.document import Document

# WordNet's categories of noun.
_NEVER_SUBJECTS = {"time", "quantity", "relation", "Tops", "shape", "feeling", "motive"}
_AMOUNTS = {"time", "quantity"}
_CONCRETE = {"animal", "plant", "food", "substance", "artifact"}
_GOODS = {"plant", "food", "substance"}
_MOST_SUBJECTS = 1200
_NOTICED, _STRESSED = 0.85, 1.2  # on the scale of emphasis
_HEADLINED = 0.06  # the share of the articles using a phrase that have it in their headlines
_COHERENT = 0.1
_LIKE_ITS_ARTICLES = 0.33

Counts = NDArray[np.intp]


class Subject(NamedTuple):
    phrase: str
    meaning: Vectors  # the embedding of the phrase
    setting: Vectors  # and of its articles
    direction: Vectors  # of its articles, in the corpus's space


class Uses(NamedTuple):
    """Of the candidate phrases, in a batch of articles."""

    strengths: csr_array  # articles by phrases
    headlines: csr_array  # the same, with ones
    titled: int  # articles that have a headline


def phrase_uses(table: PhraseTable, documents: Sequence[Document]) -> Uses:
    matches = table.find(documents)
    strengths = phrase_emphasis(matches, documents).strengths
    headlines = matches.total(1.0 * (matches.position < 0)).multiply(strengths) > 0
    return Uses(strengths, headlines, sum(bool(document.title) for document in documents))


def choose_subjects(
    phrases: Sequence[str],
    uses: Sequence[Uses],
    vectors: Vectors,
    space: Space,
    english: English,
    cues: Container[str],
    support: int,
    encode: Callable[[Sequence[str]], Vectors],
) -> list[Subject]:
    """`vectors` holds the articles' directions."""
    strengths = vstack([batch.strengths for batch in uses], "csr")
    # The taxonomy vouches for its cues, so they need less proof, and goods need only a mention.
    cued = np.array([subject_key(phrase) in cues for phrase in phrases], bool)
    goods = cued & np.array([is_a_good(phrase, english) for phrase in phrases], bool)
    about = strengths.copy()
    about.data = ((about.data >= _NOTICED) | goods[about.indices]).astype(np.float32)
    about = about.T.tocsr()
    counts, sums = about.sum(axis=1), about @ vectors
    coherence = aboutness.coherence(about, vectors)
    coherent = coherence >= np.where(cued & ~goods, _COHERENT / 3, _COHERENT)
    mentioned = np.bincount(strengths.indices, minlength=len(phrases))
    focus = _focus(phrases, uses, (strengths >= _STRESSED).sum(axis=0), mentioned)
    whole = _whole_phrases(phrases, mentioned.tolist())
    likely = [
        at
        for at in np.flatnonzero(coherent & (counts >= support)).tolist()
        if whole[at] and (goods[at] or _specific(phrases[at], float(focus[at]), english, cued[at]))
    ]
    likely = sorted(likely, key=lambda at: -counts[at] * coherence[at])[:_MOST_SUBJECTS]
    meanings = encode([phrases[at] for at in likely])
    settings = unit(space.mean + 0.7 * (sums[likely] / counts[likely, None]) @ space.basis.T)
    return [
        Subject(phrases[at], meaning, setting, unit(sums[at]))
        for at, meaning, setting in zip(likely, meanings, settings, strict=True)
        if meaning @ setting >= _LIKE_ITS_ARTICLES - 0.13 * cued[at]
    ]


def _focus(
    phrases: Sequence[str], uses: Sequence[Uses], stressed: Counts, mentioned: Counts
) -> Vectors:
    """The share of the articles that use each phrase which are about it."""
    titled = sum(batch.titled for batch in uses) / sum(batch.strengths.shape[0] for batch in uses)
    headlines = sum(batch.headlines.sum(axis=0) for batch in uses)
    # "Trade sources" and "regulatory approval" recur, but nobody writes a headline about them.
    newsworthy = headlines >= titled * np.maximum(_HEADLINED * mentioned, 1)
    newsworthy |= np.array([phrase.startswith("the ") for phrase in phrases], bool)
    return np.asarray(newsworthy * np.maximum(stressed, 2 * headlines) / np.maximum(mentioned, 1))


def is_a_good(phrase: str, english: English) -> bool:
    entry = english.noun(phrase)
    return entry is not None and entry.category in _GOODS and entry.senses < 3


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


def _specific(phrase: str, focus: float, english: English, cue: bool) -> bool:
    *modifiers, last = phrase.replace("-", " ").split()
    if modifiers == ["the"]:
        return focus >= 0.1
    known = english.noun(phrase.replace("-", " "))
    head = known or english.entry(last)
    if last.endswith(("ed", "ics")) or (head and head.category == "person"):
        return False
    if not all(english.lemma(word) or len(word) > 5 for word in (*modifiers, last)):
        return False  # An abbreviation.
    if _is_an_amount([*modifiers, last], english):
        return False
    if cue and modifiers:
        return focus >= 0.1
    if head is None:  # A word newer than WordNet.
        return not modifiers and focus >= (0.1 if cue else 0.25) and len(phrase) > 6
    if not head.senses or head.category in _NEVER_SUBJECTS:
        return False
    if modifiers and known:
        return focus >= 0.1
    if modifiers:
        # "Travel ban" names a thing; "new ban" and "pre-tax" do not.
        return focus >= 0.2 and all(_classifies(word, english) for word in modifiers)
    if not known or (phrase.endswith("ing") and not cue):
        return False
    # WordNet lists "rates" apart, but it is counted with "rate".
    uses = (english.entry(phrase) or head).uses
    if head.category in _CONCRETE:
        return focus >= 0.14 and uses < 15 + 25 * (head.category != "artifact")
    return focus >= 0.15 and head.senses <= 1 + cue and uses < 10


def _is_an_amount(words: list[str], english: English) -> bool:
    """Such as "cubic feet", or what is left of "a ten-year bond"."""
    entries = [english.noun(word) for word in words]
    return (
        len(words) > 1
        and any(entry and entry.category in _AMOUNTS for entry in (entries[0], entries[-1]))
        and not english.noun(" ".join(words))
    )


def _classifies(word: str, english: English) -> bool:
    """Whether a modifier says what kind of thing follows: a noun, or an uncommon adjective."""
    entry = english.entry(word)
    if entry is None or len(word) < 3:
        return False
    return entry.uses < 10 or (
        entry.noun_share >= 0.05 and entry.noun_share + entry.verb_share > 0.7
    )
