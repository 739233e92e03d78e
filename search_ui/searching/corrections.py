""" "Did you mean": a search with its misspelt names and words put right."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from es_mappings import dictionary
from search_ui.searching import spelling, syntax
from search_ui.searching.counts import totals
from search_ui.searching.live import LiveCorpus
from search_ui.searching.query import OPTIONAL_WORDS
from search_ui.searching.state import Search

FEW = 3  # results; no more than this may be other people's misspellings
LIKELIER = 5  # how many times commoner a correction must be than what was typed
WORDS_CHECKED = 8
NAME_LENGTHS = (4, 3, 2)  # words


class Alternative(NamedTuple):
    label: str
    search: Search
    total: int


def correction(corpus: LiveCorpus, search: Search, complete: int) -> Alternative | None:
    """The search respelt, if more articles then hold its words. `complete` is how many do now."""
    typed = [word for words in corpus.interpret(search).words for word in words.text.split()]
    typed = [re.sub("['’]s$", "", word) for word in typed if "*" not in word]
    better = dict(_names(corpus, typed))
    if complete <= FEW:
        mended = " ".join(better).split()
        better |= _words(corpus, [word for word in typed if word not in mended])
    q = search.q
    for wrong, right in better.items():
        pattern = r"\s+".join(map(re.escape, wrong.split()))
        q = re.sub(rf"(?<!\w){pattern}(?!\w)", right.replace("\\", r"\\"), q)
    if q == search.q:
        return None
    respelt = search.asking(q)
    (found,) = totals(corpus, [respelt])
    return Alternative(q, respelt, found) if found else None


def _names(corpus: LiveCorpus, typed: list[str]) -> Iterator[tuple[str, str]]:
    """Runs of words that are nearly a name which the corpus uses far more."""
    near: dict[str, str] = {}
    start = 0
    while start < len(typed) - 1 and len(near) < WORDS_CHECKED:
        for length in NAME_LENGTHS:
            words = typed[start : start + length]
            text = " ".join(words)
            if corpus.names.is_label(text):
                break
            if (name := corpus.names.near(words)) and _could_be_misspelt(words, name.text):
                near[text] = name.text
                break
        else:
            words = words[:1]
        start += len(words)
    uses = corpus.uses([*near, *near.values()])
    for text, right in near.items():
        if uses[right] > (LIKELIER if uses[text] > 1 else 1) * uses[text]:
            yield text, right


def _could_be_misspelt(words: list[str], name: str) -> bool:
    """Not if the odd word is an ordinary one: "Trump wins" is no slip for "Trump Wines"."""
    right = spelling.words(name).split()
    odd = [word.lower() for word in words if spelling.words(word).strip() not in right]
    return not any(dictionary.is_common(word) and not dictionary.is_name(word) for word in odd)


def _words(corpus: LiveCorpus, typed: list[str]) -> dict[str, str]:
    """Rare words, each with the closest that the corpus uses far more."""
    words = [word for text in typed for word in syntax.WORD.findall(text) if word.isalpha()]
    words = [word for word in words if 2 < len(word) < 40 and word.lower() not in OPTIONAL_WORDS]
    # A real word is a slip only when it stands alone; in a question it may just be rare.
    if len(words) > 1:
        words = [word for word in words if not dictionary.is_common(word)]
    words = [word for word in words if not corpus.names.named(word)][:WORDS_CHECKED]
    uses = corpus.uses(words, as_written=False)
    rare = [word for word in words if uses[word] <= FEW]
    better = {}
    for word, options in zip(rare, corpus.near_words(rare), strict=True):
        likely = [option for option, count in options.items() if count > LIKELIER * uses[word]]
        if uses[word]:  # A word that an article has is a slip only if it is very near another.
            likely = [one for one in likely if DamerauLevenshtein.distance(one, word.lower()) < 2]
        if likely:
            # Someone who typed a capital meant a name.
            written = [corpus.names.capitalised(option) for option in likely]
            names = [option for option in written if option[0].isupper() and word[0].isupper()]
            best = (names or written)[0]
            better[word] = best[0].upper() + best[1:] if word[0].isupper() else best
    return better
