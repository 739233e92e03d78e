"""What naming's dictionary takes from WordNet."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import Any

from lexicon import Lexicon
from naming.language.similes import NOT_QUALITIES, similes_in

_SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))
_INSULTING_USAGES = ("obscenity", "ethnic_slur", "disparagement")
_LIKENESS = re.compile(
    r"(?:resembling|characteristic of|suggestive of|befitting) an? ([a-z]+)(?=[;,]| in | or |$)"
)


class WordNetFacts:
    def __init__(self, lexicon: Lexicon) -> None:
        self._reader = lexicon.wordnet()
        self._synsets = list(self._reader.all_synsets())
        self._uses: Counter[tuple[str, str]] = Counter()
        self._senses: Counter[str] = Counter()
        for key, count in lexicon.sense_counts().items():
            lemma, kind = key.split("%")
            self._uses[lemma, _SENSE_KEY_TYPES[kind[0]]] += 1 + count
            self._senses[lemma] += 1
        self.entries = list(self._senses)

    @cached_property
    def common(self) -> frozenset[str]:
        """The single words that are written in lower case, and so are no names."""
        lemmas = (lemma for synset in self._synsets for lemma in synset.lemma_names())
        return frozenset(lemma for lemma in lemmas if lemma.isalpha() and lemma.islower())

    def parts_of_speech(self, lemma: str) -> str:
        """Its letters from "nvar", commonest first."""
        used = [pos for pos in "nvar" if self._uses[lemma, pos]]
        return "".join(sorted(used, key=lambda pos: -self._uses[lemma, pos]))

    def base(self, word: str) -> str | None:
        """The lemma of which `word` is an inflection."""
        for pos in "nva":
            is_irregular = word in self._reader._exception_map[pos]
            for lemma in self._reader._morphy(word, pos):
                if lemma != word and lemma in self.common and (is_irregular or len(lemma) > 2):
                    return str(lemma)
        return None

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """Those of the commonest sense first."""
        offsets = self._reader._lemma_pos_offset_map[lemma].get(pos, ())
        synsets = (self._reader.synset_from_pos_and_offset(pos, offset) for offset in offsets)
        return [word for synset in synsets for word in synset.lemma_names() if word in self.common]

    def insults(self) -> set[str]:
        """The words whose every sense is an obscenity, a slur or a disparagement."""
        usages = {usage for name in _INSULTING_USAGES for usage in self._reader.synsets(name, "n")}
        marked: set[Any] = {synset for usage in usages for synset in usage.in_usage_domains()}
        counts = Counter(lemma.lower() for synset in marked for lemma in synset.lemma_names())
        return {word for word, count in counts.items() if count >= self._senses[word]}

    def similes(self) -> dict[str, list[str]]:
        """The things that stand for each quality: "wise" gives "owl"."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for synset in self._synsets:
            definition = synset.definition()
            pairs = list(similes_in("; ".join([definition, *synset.examples()])))
            # "owlish: resembling an owl; solemn and wise in appearance"
            if synset.pos() in "as" and (likeness := _LIKENESS.search(definition)):
                rest = re.findall(r"[a-z]{4,}", definition[likeness.end() :])
                # "Used for" and "having" go on with the definition; they are no qualities.
                plain = [
                    w for w in rest if not w.endswith(("ed", "ing")) and w not in NOT_QUALITIES
                ]
                pairs += [(w, likeness[1]) for w in plain if self.parts_of_speech(w)[:1] == "a"]
            for quality, vehicle in pairs:
                is_adjective = quality in self.common and self._uses[quality, "a"]
                if is_adjective and self.parts_of_speech(vehicle)[:1] == "n":
                    found[quality][vehicle] = None
        return {quality: list(vehicles) for quality, vehicles in found.items()}
