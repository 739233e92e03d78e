"""The names in one article, with each short form joined to the full name that it stands for."""

import re
from dataclasses import dataclass, field

from indexer.analysis.names import grammar
from indexer.analysis.names.parsing import Parser, Piece
from indexer.analysis.names.runs import capitalised_runs
from indexer.document import Document

_LOCATIVE = re.compile(r"\b(?:[Ii]n|near|across|outside|visit(?:ed)?)\s\Z")
_HEADLINE_WORD = re.compile(r"[^\W\d_]+(?:\.[^\W\d_]+\.?)*")


@dataclass(slots=True)
class Use:
    offsets: list[int]
    pieces: list[Piece]  # the forms that it takes in this article
    short_forms: list[str] = field(default_factory=list)

    @property
    def titled(self) -> bool:
        return any(piece.title for piece in self.pieces)

    @property
    def company(self) -> bool:
        return any(piece.company for piece in self.pieces)


def located(text: str, offset: int) -> bool:
    """Whether the words before this offset say that a place follows."""
    return _LOCATIVE.search(text, max(offset - 9, 0), offset) is not None


def initials(name: str) -> tuple[str, str]:
    """The acronyms that a name may have, without and with its small words."""
    words = name.replace("-", " ").split()
    capitals = "".join(word[0] for word in words if word[0].isupper())
    return capitals, "".join(word[0] for word in words).upper()


def name_uses(document: Document, parser: Parser) -> dict[str, Use]:
    uses: dict[str, Use] = {}
    headline = capitalised_runs(" a " + _in_sentence_case(document, parser))
    for runs in (document.runs, {run: [0] for run in headline}):
        for run, offsets in runs.items():
            for piece in parser.parse(run):
                if use := uses.get(piece.name):
                    use.offsets += offsets
                    use.pieces.append(piece)
                else:
                    uses[piece.name] = Use(offsets[:], [piece])

    for short, full in _short_forms(uses, document, parser).items():
        use = uses.pop(short)
        uses[full].offsets += use.offsets
        uses[full].pieces += use.pieces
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
        words = name.split()
        personal = use.titled or not use.company and parser.looks_personal(name)
        candidates = [words[-1], words[-1].rpartition("-")[2], words[0]] if personal else [words[0]]
        if len(words) > 2:
            candidates.append(" ".join(words[1:] if personal else words[:2]))
        if not personal:
            candidates += initials(name)
        for short in candidates:
            other = uses.get(short)
            if other and short not in found and not other.short_forms:
                if _stands_for(short, other, name, use, personal, document, parser):
                    found[short] = name
    return {short: full for short, full in found.items() if full not in found}


def _stands_for(
    short: str, use: Use, name: str, full: Use, personal: bool, document: Document, parser: Parser
) -> bool:
    place = parser.gazetteer.famous(parser.key(short))
    if short.isupper() and short not in name.split():
        return not place
    first_full = min(filter(None, full.offsets), default=len(document.text))
    if any(0 < offset < first_full for offset in use.offsets) and not (full.company and not place):
        return False  # "President Trump" before "Ivanka Trump" is somebody else.
    if place:
        return personal and not any(located(document.text, offset) for offset in use.offsets)
    if personal:
        # Nor is "President Trump" Ivanka Trump after her, unless she has that title.
        if _presides(use, short) and not _presides(full, name):
            return False
        return short not in grammar.GENERATIONS
    if use.titled or short in parser.english.peoples or parser.gazetteer.famous(parser.key(name)):
        return False
    return (
        full.company
        or " " not in short
        and not parser.ordinary(short)
        and (short not in parser.given_names and not short.isupper())
    )


def _presides(use: Use, name: str) -> bool:
    return any(piece.title.endswith("President") for piece in use.pieces if piece.name == name)


def _in_sentence_case(document: Document, parser: Parser) -> str:
    """The headline with capitals on names alone, as far as the body and the corpus can tell."""
    in_body = {
        word.lower(): word
        for run in document.runs
        if run[0].isalpha() or " " in run
        for word in run.split()[not run[0].isalpha() :]
    }
    shouted = document.title.isupper()

    def recase(match: re.Match[str]) -> str:
        word = match[0]
        if word.islower():
            return word
        if spelling := in_body.get(word.lower()):
            return spelling
        if shouted and "." not in word and (len(word) > 3 or parser.common(word.title())):
            word = word.title()
        keep = not parser.common(word) or parser.gazetteer.famous(parser.key(word)) and word != "Us"
        return word if keep else word.lower()

    return _HEADLINE_WORD.sub(recase, document.title)
