"""Taking what is not the story out of an article before analysis. The stored text keeps it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import median

import ahocorasick

from es_mappings.records import Article
from indexer.document import Document
from lexicon import Lexicon
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer

_SENTENCE_END = re.compile(
    # Not after an abbreviation, such as "J." or "Gov."
    r"[ \n](?:(?<=\n)\s*\n|(?<=[.!?]\s)"
    r"(?<!\b[A-Z]\.\s)(?<!\b[A-Z][a-z]\.\s)(?<!\b[A-Z][a-z]{2}\.\s)\s*(?=\(?[A-Z]))"
)
_NAME = r"[A-ZÀ-Þ][\w'’.-]+(?: (?:de|van|von))?(?: [A-ZÀ-Þ][\w'’.-]*){1,2}?"
_BYLINE = re.compile(
    rf"\s*(?:Written |Posted )?[Bb][Yy]:? {_NAME}(?:(?:,| and) {_NAME})*"
    r"(?:(?:[,|] ?[^\n.]{0,50})?"
    r"(?:\n(?:[^\n.]{1,50}\n(?=\s*[A-Z]))?"  # A second short line gives the post or the outlet.
    r"|\s[-–—|]\s)|(?<=\.) |(?= [A-Z]{3}[\w ,.]{0,30}[-–—(]))"
)
DATELINE_TOWN = re.compile(
    r"\s*([A-Z][A-Z .'-]{1,40}[A-Z]\b|[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})"
    r"(?:, ([A-Z][A-Za-z.]+(?: [A-Z][a-z]+)?))?"
)
_DATELINE = re.compile(
    rf"(?:{DATELINE_TOWN.pattern}(?:/[A-Z ]+)?(?:,? (?:[A-Z][a-z.]+ )?\d\d?\.?)?)?\s*"
    r"(?:(?P<agency>[(\[/][A-Z][\w .]{1,24}[)\]/])[ .:]*(?P<dash>[-–—]+ ?)?|(?:--|[–—:]|- ) ?)"
)
# An agency's name, alone after the last sentence or line.
_SIGN_OFF = re.compile(r"(?:(?<=[a-z]{3}[.\"”)]) |\n)\s*[A-Z][A-Za-z]+\s*\Z")
_CREDIT = re.compile(
    r"contributed (?:to this (?:report|story|article)|reporting)|All rights reserved"
    r"|(?:\(|; |[Aa]dditional )(?:[Rr]eporting|[Ee]diting|[Ww]riting) by |(?:[/(]|via )Getty Images"
    r"|AP Photo|Photo(?:graph)?(?: by|:)|Source:|Follow [\w ]{1,30} on Twitter"
    r"|Copyright (?:[@©] ?)?\d{4}"
)
_CREDIT_HINTS = (
    "contributed ", "porting by ", "diting by ", "riting by ", "Getty", "Photo", "Source:",
    "All rights", "on Twitter", "Copyright ",
)  # fmt: skip
_LONGEST_CREDIT = 250
_UNRELATED = 0.4  # the share of their words that two articles have in common


def learn_boilerplate(bodies: Sequence[str]) -> list[str]:
    """Sentences and lines that recur in many articles which have little else in common."""
    holders: dict[str, list[str]] = defaultdict(list)
    for body in bodies:
        for line in {line.strip() for line in _SENTENCE_END.split(body)}:
            if 15 <= len(line) <= 400 and line.count(" ") > 1:
                holders[line].append(body)
    least = max(5, len(bodies) // 400)
    return sorted(
        line for line, found in holders.items() if len(found) >= least and _unrelated(found, line)
    )


def _unrelated(bodies: list[str], shared: str) -> bool:
    """Reprints, and notices written to a formula, share sentences that are their story."""
    rests = [set(body.replace(shared, "").split()) for body in bodies[:6]]
    pairs = combinations(rests, 2)
    return median(len(one & other) / max(len(one | other), 1) for one, other in pairs) < _UNRELATED


class Cleaner:
    def __init__(self, boilerplate: Iterable[str], lexicon: Lexicon) -> None:
        self._places = gazetteer(lexicon).names
        self._finder = ahocorasick.Automaton()
        for line in boilerplate:
            self._finder.add_word(line, len(line))
        for hint in _CREDIT_HINTS:
            self._finder.add_word(hint, 0)
        self._finder.make_automaton()

    def document(self, article: Article) -> Document:
        body = self._without_boilerplate(article.text)
        if sign_off := _SIGN_OFF.search(body, max(len(body) - 40, 0)):
            body = body[: sign_off.start()]
        if byline := _BYLINE.match(body):
            body = body[byline.end() :]
        dateline = str(article.fields.get("dateline") or "")[:80]
        if (opening := _DATELINE.match(body)) and self._is_dateline(opening):
            dateline, body = opening[0], body[opening.end() :]
        day = (article.date or "")[:10]
        return Document(article.title, body, dateline, article.source or "", article.key, day)

    def _is_dateline(self, opening: re.Match[str]) -> bool:
        """Not "NASA - the space agency -", nor "Apple (AAPL) rose"."""
        town, agency = opening[1], opening["agency"]
        if not town:
            return bool(agency)
        known = term_key(town) in self._places
        if town.isupper():
            return known or bool(opening[2]) or bool(agency and opening["dash"])
        return known and bool(agency)

    def _without_boilerplate(self, body: str) -> str:
        kept, resume = [], 0
        for last, length in self._finder.iter_long(body):
            start, end = (last + 1 - length, last + 1) if length else _credit_around(body, last)
            if end > max(start, resume):
                kept.append(body[resume:start])
                resume = end
        return "\n\n".join([*kept, body[resume:]]).lstrip() or body


def _credit_around(body: str, offset: int) -> tuple[int, int]:
    """The sentence at this offset if it is a credit, or else an empty span."""
    if not _CREDIT.search(body, max(offset - 45, 0), offset + 24):
        return 0, 0
    earliest = max(offset - _LONGEST_CREDIT, 0)
    start = max(
        (end.end() for end in _SENTENCE_END.finditer(body, earliest, offset)), default=earliest
    )
    following = _SENTENCE_END.search(body, offset, offset + _LONGEST_CREDIT)
    return start, following.start() if following else min(len(body), offset + _LONGEST_CREDIT)
