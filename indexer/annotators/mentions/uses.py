"""The names in one article, with each short form joined to the full name that it stands for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.document import Document
from lexicon.runs import OPENING, PARTICLES, capitalised_runs

_LOCATIVE = re.compile(
    r"\b(?:[Ii]n|near|across|outside|(?:city|town|province|state) of|\w+ern)\s\Z"
)
_HEADLINE_WORD = re.compile(r"[^\W\d_]+(?:\.[^\W\d_]+\.?)*")


@dataclass(slots=True)
class Use:
    """All of one article's mentions of a name. Those in the headline are at offset 0."""

    offsets: list[int]
    title: str = ""  # the last that stands before it
    company: bool = False  # whether a legal form follows it
    short_forms: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """Several times quicker to store and load than the default for slots."""
        return Use, (self.offsets, self.title, self.company, self.short_forms)

    @property
    def titled(self) -> bool:
        return bool(self.title)


def located(text: str, offset: int) -> bool:
    """Whether the words before this offset say that a place follows."""
    return _LOCATIVE.search(text, max(offset - 14, 0), offset) is not None


@lru_cache(1 << 16)
def initials(name: str) -> tuple[str, ...]:
    """The acronyms that a name may have: without and with its small words, as in UKIP and MoD."""
    words = name.replace("-", " ").split()
    capitals = "".join(word[0] for word in words if word[0].isupper())
    whole = "".join(word if word.isupper() else word[0] for word in words if word[0].isupper())
    every = "".join(word[0] for word in words)
    return capitals, every.upper(), whole, every


def name_uses(document: Document, parser: Parser) -> dict[str, Use]:
    uses: dict[str, Use] = {}
    doubtful: dict[str, list[int]] = {}
    in_body = capitalised_runs(document.text, document.body_start)
    for runs in (in_body, dict.fromkeys(_headline_runs(document, in_body, parser), [0])):
        for run, offsets in runs.items():
            for name, title, company, opens_a_sentence in parser.parse(run):
                if opens_a_sentence:
                    doubtful[name] = doubtful.get(name, []) + offsets
                elif use := uses.get(name):
                    use.offsets = use.offsets + offsets
                    use.title = use.title or title
                    use.company |= company
                else:
                    uses[name] = Use(offsets, title, company)
    for name in doubtful.keys() & uses.keys():
        uses[name].offsets = uses[name].offsets + doubtful[name]
    for short, name in _short_forms(uses, document, parser).items():
        use, full = uses.pop(short), uses[name]
        full.offsets = full.offsets + use.offsets
        full.title = full.title or use.title
        full.company |= use.company
        full.short_forms += (short,)
    return uses


def _short_forms(uses: dict[str, Use], document: Document, parser: Parser) -> dict[str, str]:
    found: dict[str, str] = {}
    # In order of first mention, so that a surname goes to whoever was introduced first.
    for name, use in uses.items():
        if " " not in name or name in found:
            continue
        personal = bool(use.title) or (not use.company and parser.looks_personal(name))
        for short in _possible_short_forms(name, personal, use.company):
            if (
                short in uses
                and short not in found
                and _stands_for(short, uses[short], name, use, personal, document, parser)
            ):
                found[short] = name
    return {short: full for short, full in found.items() if full not in found}


@lru_cache(1 << 17)
def _possible_short_forms(name: str, personal: bool, company: bool) -> tuple[str, ...]:
    words = name.split()
    if personal:
        # Either surname of two may be used, with or without its particles.
        starts = range(1, len(words))
        spans = [" ".join(words[start:end]) for start in starts for end in (len(words), -1)]
        spans += [span[0].upper() + span[1:] for span in spans if span[:1].islower()]
        forms = (*spans, words[-1].rpartition("-")[2], *words)
        return tuple(dict.fromkeys(form for form in forms if form and form not in PARTICLES))
    if not company:
        return initials(name)
    # An acronym may count the legal form, which the name here has lost.
    start = " ".join(words[: 1 + (len(words) > 2)])
    return (words[0], start, words[-1], *initials(name), initials(name)[0] + "C")


def _stands_for(
    short: str, use: Use, name: str, full: Use, personal: bool, document: Document, parser: Parser
) -> bool:
    key = parser.key(short)
    if not personal:
        generic = name.endswith(f" {short}") and (parser.ordinary(short) or grammar.is_head(short))
        return not (generic or use.title or parser.gazetteer.famous(key))
    first_full = min(filter(None, full.offsets), default=len(document.text))
    if any(0 < offset < first_full for offset in use.offsets):
        return False  # "President Trump" before "Ivanka Trump" is somebody else.
    if use.title.endswith("President") and not full.title.endswith("President"):
        return False  # Nor is he Ivanka Trump after her.
    if key in parser.gazetteer.names:
        return 2 * sum(located(document.text, at) for at in use.offsets) < len(use.offsets)
    return short not in grammar.GENERATIONS


def _headline_runs(document: Document, in_body: Iterable[str], parser: Parser) -> Iterable[str]:
    if document.in_sentence_case:
        return capitalised_runs(document.title)
    return capitalised_runs(" a " + _in_sentence_case(document, in_body, parser))


def _in_sentence_case(document: Document, runs: Iterable[str], parser: Parser) -> str:
    """The headline with capitals on names alone, as far as the body and the corpus can tell."""
    named = " ".join([run.partition(" ")[2] if run[0] == OPENING else run for run in runs])
    in_body = dict(zip(named.lower().split(), named.split(), strict=True))
    shouted, words = document.shouted, document.title.title().split()
    for pair in map(" ".join, pairwise(words)):
        if pair in parser.bonds and grammar.head(pair):  # World Bank, though both words are common
            in_body = dict(zip(pair.lower().split(), pair.split(), strict=True)) | in_body

    def recase(match: re.Match[str]) -> str:
        word = match[0]
        if word.islower():
            return word
        if spelling := in_body.get(word.lower()):
            return spelling
        if shouted and "." not in word and (len(word) > 3 or parser.common(word.title())):
            word = word.title()
        following = match.string[match.start() : match.end() + 20].split(maxsplit=2)[:2]
        names = (word, " ".join(following))
        placed = word != "Us" and any(parser.gazetteer.famous(parser.key(name)) for name in names)
        if placed and parser.english.lemma(word.lower()) and f" {word.lower()}" in document.body:
            placed = parser.gazetteer.famous(parser.key(names[1])) or word in document.body
            return word if placed else word.lower()  # Turkey, or a turkey
        given = word in parser.given_names and not parser.common(following[-1])
        keep = placed or given or not parser.common(word)
        return word if keep else word.lower()

    return _HEADLINE_WORD.sub(recase, document.title)
