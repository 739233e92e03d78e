"""What WordNet knows about single words, compiled once into a form that loads quickly."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from lexicon import Lexicon

_ENDINGS = (
    ("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("men", "man"),
    ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"), ("er", ""), ("est", ""),
)  # fmt: skip


class Entry(NamedTuple):
    uses: int  # in WordNet's sense-tagged texts: how everyday the word is
    noun_share: float
    senses: int  # as a noun
    category: str  # of its first noun sense, such as "animal"; empty if it is no noun
    verb_share: float  # of its uses as a verb or an adverb


class English:
    def __init__(self, compiled: dict[str, Any]) -> None:
        self._entries: dict[str, list[Any]] = compiled["entries"]
        self._irregular: dict[str, str] = compiled["irregular"]
        self.given_names = frozenset(compiled["given_names"])
        self.peoples = frozenset(compiled["peoples"])  # Democrat, Muslim, Briton
        self.lemma = lru_cache(1 << 16)(self._lemma)

    def _lemma(self, word: str) -> str | None:
        """The dictionary form of a lower-case word or phrase that is not a proper name."""
        forms = [word.removesuffix(end) + base for end, base in _ENDINGS if word.endswith(end)]
        forms.append(self._irregular.get(word, ""))
        known = [form for form in forms if form in self._entries and len(form) > 2 - (form == word)]
        return max(known, key=lambda form: self._entries[form][0], default=None)

    def entry(self, word: str) -> Entry | None:
        lemma = self.lemma(word)
        return Entry(*self._entries[lemma]) if lemma else None

    def inflects_a_verb(self, word: str) -> bool:
        """Such as "rose" and "fell", which are nouns too, but seldom."""
        entry = self.entry(word)
        return self.lemma(word) == self._irregular.get(word) and bool(
            entry and entry.verb_share > 0.5
        )

    def noun(self, word: str) -> Entry | None:
        """The entry of a word or phrase, singular or plural, that is mostly used as a noun."""
        for end, base in _ENDINGS[:5]:
            found = self._entries.get(word.removesuffix(end) + base) if word.endswith(end) else None
            if found:
                return Entry(*found) if found[1] >= 0.5 else None
        return None


@cache
def english(lexicon: Lexicon) -> English:
    folder = lexicon.folder("english-5", lambda folder: _compile(lexicon, folder))
    return English(orjson.loads((folder / "english.json").read_bytes()))


def _compile(lexicon: Lexicon, folder: Path) -> None:
    wordnet = lexicon.wordnet()
    categories: dict[tuple[str, int], str] = {}
    first_words: set[str] = set()
    peoples: set[str] = set()
    for synset in wordnet.all_synsets("n"):
        category = synset.lexname().removeprefix("noun.")
        names = [name.replace("_", " ") for name in synset.lemma_names()]
        categories.update({(name, synset.offset()): category for name in names if name.islower()})
        proper = [name for name in names if name[0].isupper()]
        if category == "person" and synset.instance_hypernyms():
            first_words.update(name.split()[0] for name in proper if " " in name)
        elif category == "person":
            peoples.update(name for name in proper if " " not in name)

    senses = defaultdict(list)
    for key, offset, number, tagged in lexicon.sense_index():
        word, _, rest = key.replace("_", " ").partition("%")
        category = categories.get((word, offset), "") if rest[0] == "1" else ""
        if category or rest[0] != "1":
            senses[word].append((number, tagged, category, rest[0] in "24"))
    entries = {}
    for word, found in senses.items():
        nouns = sorted(sense for sense in found if sense[2])
        if nouns or " " not in word:
            uses = sum(sense[1] for sense in found)
            shares = [
                round(sum(sense[1] + 1 for sense in found if sense[part]) / (uses + len(found)), 2)
                for part in (2, 3)
            ]
            entries[word] = (uses, shares[0], len(nouns), nouns[0][2] if nouns else "", shares[1])
    irregular = {
        form: bases[0] for part in "nva" for form, bases in wordnet._exception_map[part].items()
    }
    compiled = {
        "entries": entries,
        "irregular": irregular,
        "given_names": _given_names(first_words, entries),
        "peoples": sorted(peoples),
    }
    (folder / "english.json").write_bytes(orjson.dumps(compiled))


def _given_names(first_words: set[str], entries: dict[str, Any]) -> list[str]:
    """Names that WordNet's people or the nicknames list bear. An everyday word needs both."""
    from nicknames import NickNamer

    namer = NickNamer()
    listed = {name.title() for name in (*namer.nickname_lookup, *namer.canonical_lookup)}
    found = listed & first_words
    found |= {name for name in listed if entries.get(name.lower(), [0])[0] == 0}
    found |= {name for name in first_words if name.lower() not in entries}
    return sorted(name for name in found if name.isalpha() and name.istitle() and len(name) > 1)
