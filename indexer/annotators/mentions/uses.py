"""The names in one article, with each short form joined to the full name that it stands for."""

import re
from dataclasses import dataclass
from functools import lru_cache

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser, Piece
from indexer.document import Document
from lexicon.runs import OPENING, capitalised_runs

LOCATIVE = re.compile(r"\b(?:[Ii]n|near|across|outside|(?:city|town|province|state) of|\w+ern)\s\Z")
POSSESSIVE = re.compile("['’]s")
_HEADLINE_WORD = re.compile(r"[^\W\d_]+(?:\.[^\W\d_]+\.?)*")


@dataclass(slots=True)
class Use:
    offsets: list[int]
    pieces: list[Piece]  # the forms that it takes in this article
    short_forms: list[str]

    titled: bool = False
    company: bool = False

    def add(self, piece: Piece, offsets: list[int]) -> None:
        self.offsets += offsets
        self.pieces.append(piece)
        if piece.title:
            self.titled = True
        elif piece.company:
            self.company = True


def located(text: str, offset: int) -> bool:
    """Whether the words before this offset say that a place follows."""
    return LOCATIVE.search(text, max(offset - 14, 0), offset) is not None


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
    headline = capitalised_runs(" a " + _in_sentence_case(document, parser))
    for runs in (document.runs, {run: [0] for run in headline}):
        for run, offsets in runs.items():
            for piece in parser.parse(run):
                if piece.name not in uses:
                    uses[piece.name] = Use([], [], [])
                uses[piece.name].add(piece, offsets)

    for short, full in _short_forms(uses, document, parser).items():
        use = uses.pop(short)
        uses[full].offsets += use.offsets
        for piece in use.pieces:
            uses[full].add(piece, [])
        uses[full].short_forms.append(short)
    return {
        name: use
        for name, use in uses.items()
        if not use.pieces[0].doubtful or not all(piece.doubtful for piece in use.pieces)
    }


def _short_forms(uses: dict[str, Use], document: Document, parser: Parser) -> dict[str, str]:
    found: dict[str, str] = {}
    # In order of first mention, so that a surname goes to whoever was introduced first.
    for name, use in uses.items():
        if " " not in name or name in found:
            continue
        personal = use.titled or (not use.company and parser.looks_personal(name))
        for short in _possible_short_forms(name, personal, use.company):
            if (
                short in uses
                and short not in found
                and _stands_for(short, uses[short], name, use, personal, document, parser)
            ):
                found[short] = name
    return {short: full for short, full in found.items() if full not in found}


@lru_cache(1 << 16)
def _possible_short_forms(name: str, personal: bool, company: bool) -> tuple[str, ...]:
    words = name.split()
    if personal:
        surnames = words[-1], words[-1].rpartition("-")[2], " ".join(words[1:])
        return (*surnames, words[0], *words[1:-1])
    starts = words[0], *[" ".join(words[:2])] * (len(words) > 2)
    # An acronym may count the legal form, which the name here has lost.
    return (*starts, " ".join(words[1:]), *initials(name), *[initials(name)[0] + "C"] * company)


def _stands_for(
    short: str, use: Use, name: str, full: Use, personal: bool, document: Document, parser: Parser
) -> bool:
    place = parser.gazetteer.famous(parser.key(short))
    if (short.isupper() or short in initials(name)) and short not in name.split():
        return not place
    first_full = min(filter(None, full.offsets), default=len(document.text))
    if any(0 < offset < first_full for offset in use.offsets) and not (full.company and not place):
        return False  # "President Trump" before "Ivanka Trump" is somebody else.
    if place and not personal:
        return False
    town = parser.key(short) in parser.gazetteer.names
    if town and 2 * sum(located(document.text, at) for at in use.offsets) >= len(use.offsets):
        return False
    if personal:
        # Nor is "President Trump" Ivanka Trump after her, unless she has that title.
        if _presides(use, short) and not _presides(full, name):
            return False
        return short not in grammar.GENERATIONS
    if use.titled or short in parser.english.peoples or parser.gazetteer.famous(parser.key(name)):
        return False
    if name.endswith(f" {short}"):
        return _ends(short, name, full, parser)
    # Toyota is short for Toyota Motor, but Sony is not for Sony PSP.
    coined = " " not in short and not parser.ordinary(short) and short not in parser.given_names
    return full.company or (coined and not short.isupper() and grammar.head(name) is not None)


def _ends(short: str, name: str, full: Use, parser: Parser) -> bool:
    """Whether "Kodak" is Eastman Kodak, or "the Foreign Ministry" the Russian one."""
    if full.company:
        return " " not in short and not parser.ordinary(short) and not grammar.is_head(short)
    first = name.partition(" ")[0]
    whose = parser.gazetteer.famous(parser.key(first)) or first in ("State", *grammar.CHAMBERS)
    distinct = " " in short or not parser.english.lemma(short.lower())
    return whose and distinct and grammar.head_kind(short) == "organisation"


def _presides(use: Use, name: str) -> bool:
    return any(piece.title.endswith("President") for piece in use.pieces if piece.name == name)


def _in_sentence_case(document: Document, parser: Parser) -> str:
    """The headline with capitals on names alone, as far as the body and the corpus can tell."""
    named = " ".join(run.partition(" ")[2] if run[0] == OPENING else run for run in document.runs)
    in_body = dict(zip(named.lower().split(), named.split(), strict=True))
    shouted = document.shouted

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
            placed = (
                parser.gazetteer.famous(parser.key(names[1])) or word in document.body
            )  # Turkey
            return word if placed else word.lower()
        keep = placed or not parser.common(word)
        return word if keep else word.lower()

    return _HEADLINE_WORD.sub(recase, document.title)
