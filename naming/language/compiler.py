"""Turns the downloaded word lists and WordNet into the files that `Dictionary` opens."""

import logging
from pathlib import Path

import numpy as np
import orjson

from lexicon import Lexicon
from naming.language.letters import compile_letters
from naming.language.sources import WordLists
from naming.language.wordnet import WordNetFacts

_RAREST_WORD = 2.0  # Zipf: once in ten million words
_LONGEST_KEY = 24
# The word lists give phrases no frequency on the Zipf scale, so they count as rare words.
_PHRASE_FREQUENCY = 1.0


def compile_dictionary(lexicon: Lexicon, folder: Path) -> None:
    from spacy.lang.en.stop_words import STOP_WORDS

    logging.getLogger(__name__).warning("Preparing the name generator. This takes 25 s, once.")
    lists, wordnet = WordLists(lexicon), WordNetFacts(lexicon)
    frequencies = lists.frequencies()
    words: dict[str, str] = {}
    for word, frequency in frequencies.items():
        if frequency >= _RAREST_WORD:
            base = wordnet.base(word)
            if word in wordnet.common or base or word in STOP_WORDS:
                pos = wordnet.parts_of_speech(word) if word in wordnet.common else ""
                words[word] = f"{frequency} {pos} {base or ''}"

    contents = {
        "words": words,
        "sounds": {w: phones for w, phones in lists.pronunciations().items() if w in frequencies},
        "synonyms": {
            f"{word} {pos}": " ".join(wordnet.synonyms(word, pos))
            for word in words
            if word in wordnet.common
            for pos in wordnet.parts_of_speech(word)
        },
        "foreign": lists.foreign_frequencies(),
        "similes": wordnet.similes(),
        "stop_words": sorted(STOP_WORDS),
        "unpleasant": lists.unpleasant(),
        "insults": sorted(word for word in wordnet.insults() if word.isalpha()),
    }
    for name, content in contents.items():
        (folder / f"{name}.json").write_bytes(orjson.dumps(content))
    compile_letters(list(words), folder)

    # A phrase keeps its spaces unless it is an entry of WordNet: "a part" is not "apart".
    entries = ("".join(filter(str.isalpha, lemma)) for lemma in wordnet.entries)
    known = dict.fromkeys([*lists.word_pairs(), *entries], _PHRASE_FREQUENCY) | frequencies
    _save_sorted(known, folder / "known")
    weights = {word: frequencies[word] - 1 for word in words}
    _save_sorted(weights, folder / "beginnings", cumulative=True)
    _save_sorted({w[::-1]: weights[w] for w in weights}, folder / "endings", cumulative=True)


def _save_sorted(values: dict[str, float], path: Path, cumulative: bool = False) -> None:
    keys = sorted(key for key in values if key.isascii() and len(key) <= _LONGEST_KEY)
    column = np.array([values[key] for key in keys])
    np.save(f"{path}-keys.npy", np.array(keys, "S"))
    np.save(f"{path}-values.npy", np.cumsum([0, *column]) if cumulative else column)
