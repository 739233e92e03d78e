"""English words and their forms. The search index holds words as written, so queries add these."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache

from breame.data.spelling_constants import AMERICAN_ENGLISH_SPELLINGS, BRITISH_ENGLISH_SPELLINGS


def is_common(word: str) -> bool:
    """Whether English has this word in lower case: "who" and "aids", but not "nato"."""
    return _lemmas().get(word.lower(), "").islower()


def is_name(word: str) -> bool:
    """Whether English has this word as a proper name: "Gates" and "Harris"."""
    return _lemmas().get(word.capitalize(), "")[:1].isupper()


@lru_cache(20_000)
def forms(word: str) -> tuple[str, ...]:
    """A lower-case word, then its inflections and their British or American spellings."""
    inflected = _inflections()
    found = {word, *inflected.get(word, ())}
    if is_common(word):  # "building" is both a form of "build" and a word with its own forms
        lemma = _lemmas()[word]
        found.update([lemma], inflected.get(lemma, ()))
    for spellings in (BRITISH_ENGLISH_SPELLINGS, AMERICAN_ENGLISH_SPELLINGS):
        found.update([spellings[form] for form in found if form in spellings])
    return word, *sorted(form for form in found - {word} if form.isalpha() and form.isascii())


@cache
def _lemmas() -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


@cache
def _inflections() -> dict[str, list[str]]:
    inflections = defaultdict(list)
    for form, lemma in _lemmas().items():
        # Two-letter forms are mostly abbreviations.
        if form != lemma and form.islower() and len(form) > 2:
            inflections[lemma].append(form)
    return dict(inflections)
