"""One pass over WordNet's files (see wndb(5)); nltk's reader takes ten times as long."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from naming.language.similes import NOT_QUALITIES, similes_in

_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))
_ENDINGS = {
    "n": [("ies", "y"), ("s", ""), ("es", "")],
    "v": [("ies", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", "e"), ("er", ""), ("est", "e"), ("est", "")],
}
_INSULTING_USAGES = {"obscenity", "ethnic_slur", "disparagement"}
_LIKENESS = re.compile(
    r"(?:resembling|characteristic of|suggestive of|befitting) an? ([a-z]+)(?=[;,]| in | or |$)"
)


@dataclass(frozen=True)
class Synset:
    lemmas: list[str]
    pointers: list[tuple[str, str]]  # symbol, key of the target
    gloss: str

    @property
    def definition(self) -> str:
        return self.gloss.split('; "')[0]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}  # by part of speech and offset: "n01621127"
        self.senses: dict[str, list[str]] = defaultdict(list)  # commonest first
        self._irregular: dict[str, str] = {}
        for pos, name in _PARTS_OF_SPEECH.items():
            for line in _lines(folder / f"data.{name}"):
                self.synsets[pos + line[:8]] = _synset(line)
            for fields in map(str.split, _lines(folder / f"index.{name}")):
                self.senses[fields[0]] += [pos + offset for offset in fields[-int(fields[2]) :]]
            for fields in map(str.split, _lines(folder / f"{name}.exc")):
                self._irregular.setdefault(fields[0], fields[1])
        self._uses: Counter[tuple[str, str]] = Counter()
        for key, _offset, _number, count in map(str.split, _lines(folder / "index.sense")):
            lemma, kind = key.split("%")
            self._uses[lemma, _SENSE_KEY_TYPES[kind[0]]] += 1 + int(count)
        # As written, so that names of people and places are left out.
        self.common = {
            lemma
            for synset in self.synsets.values()
            for lemma in synset.lemmas
            if lemma.isalpha() and lemma.islower()
        }

    def parts_of_speech(self, lemma: str) -> str:
        """Its letters from "nvar", commonest first."""
        used = [pos for pos in _PARTS_OF_SPEECH if self._uses[lemma, pos]]
        return "".join(sorted(used, key=lambda pos: -self._uses[lemma, pos]))

    def base(self, word: str) -> str | None:
        """The lemma of which `word` is an inflection."""
        if self._irregular.get(word) in self.common:
            return self._irregular[word]
        for pos, endings in _ENDINGS.items():
            for ending, replacement in endings:
                lemma = word.removesuffix(ending) + replacement
                if word.endswith(ending) and len(lemma) > 2 and self._is_common(lemma, pos):
                    return lemma
        return None

    def clues(self, synset: Synset) -> list[str]:
        """The words that tell this sense from a word's others."""
        linked = [self.synsets[key] for symbol, key in synset.pointers if symbol in ("@", ";c")]
        text = " ".join([synset.definition, *(other.lemmas[0] for other in linked)])
        return re.findall(r"[a-z]{3,}", text.lower())

    def insults(self) -> set[str]:
        """The words whose every sense is an obscenity, a slur or a disparagement."""
        marked = {
            key
            for key, synset in self.synsets.items()
            for symbol, target in synset.pointers
            if symbol == ";u" and _INSULTING_USAGES.intersection(self.synsets[target].lemmas)
        }
        return {word for word, keys in self.senses.items() if marked.issuperset(keys)}

    def similes(self) -> dict[str, list[str]]:
        """The things that stand for each quality: "wise" gives "owl"."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for key, synset in self.synsets.items():
            pairs = list(similes_in(synset.gloss))
            # "owlish: resembling an owl; solemn and wise in appearance"
            if key[0] == "a" and (likeness := _LIKENESS.search(synset.definition)):
                rest = re.findall(r"[a-z]{4,}", synset.definition[likeness.end() :])
                # "Used for" and "having" go on with the definition; they are no qualities.
                plain = [
                    w for w in rest if not w.endswith(("ed", "ing")) and w not in NOT_QUALITIES
                ]
                pairs += [(w, likeness[1]) for w in plain if self.parts_of_speech(w)[:1] == "a"]
            for quality, vehicle in pairs:
                if self._is_common(quality, "a") and self.parts_of_speech(vehicle)[:1] == "n":
                    found[quality][vehicle] = None
        return {quality: list(vehicles) for quality, vehicles in found.items()}

    def _is_common(self, lemma: str, pos: str) -> bool:
        return lemma in self.common and self._uses[lemma, pos] > 0


def _lines(path: Path) -> Iterator[str]:
    """The lines after the licence, which is indented."""
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition("| ")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    links = fields[end + 1 : end + 1 + 4 * int(fields[end])]
    return Synset(
        [lemma.partition("(")[0] for lemma in fields[4:end:2]],
        [
            (links[at], links[at + 2] + links[at + 1])
            for at in range(0, len(links), 4)
            if links[at] in ("@", ";c", ";u")
        ],
        gloss.strip(),
    )
