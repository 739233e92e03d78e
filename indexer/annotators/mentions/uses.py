"""The names in some articles, with each short form joined to the full name that it stands for."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.headlines import in_sentence_case
from indexer.annotators.mentions.parsing import Parser
from indexer.document import Document
from lexicon.arrays import Flags, Groups, Ints, column, joined, numbered
from lexicon.runs import PARTICLES, Runs, capitalised_runs

_LOCATIVE = re.compile(
    r"\b(?:[Ii]n|near|across|outside|(?:city|town|province|state) of|\w+ern)\s\Z"
)
_READ = 4000  # characters
_STOP = re.compile(r",|\n\n| (?=[a-z]{4})")  # where no name is cut in two
_MID_SENTENCE = " a "  # Put before a recased headline, whose first capital then counts.
_NO_SURNAMES = PARTICLES | grammar.GENERATIONS
_TITLED, _PRESIDENT, _COMPANY = 1, 2, 4  # the marks of an occurrence


class Uses:
    """A use is all of one article's occurrences of a name. Attributes are parallel arrays."""

    def __init__(
        self,
        documents: Sequence[Document],
        names: list[str],
        occurrences: tuple[Ints, Ints, Ints, Ints],
        meant: Ints,
    ) -> None:
        self.names = names  # distinct; other arrays hold their numbers
        # For each occurrence.
        rows, self.written, self.offsets, marks = occurrences
        self.groups = groups = Groups(rows, meant)
        starts = np.array([one.body_start for one in documents], int)[rows]
        ends = np.array([_end(one.text) for one in documents], int)[rows]
        in_body = self.offsets >= starts
        # For each use.
        self.row, self.name = rows[groups.first], meant[groups.first]
        self.count, self.in_headline = groups.sum(), groups.sum(~in_body).astype(int)
        self.start, self.end = starts[groups.first], ends[groups.first]  # of the article's body
        self.first = groups.min(np.where(in_body, self.offsets, ends))  # in the body, or its end
        self.titled, self.president, self.company = (
            groups.any(marks & mark > 0) for mark in (_TITLED, _PRESIDENT, _COMPANY)
        )

    def holds(self, test: Callable[[str], object], chosen: Ints) -> Flags:
        """Whether the name of each chosen use passes the test."""
        distinct, back = np.unique(self.name[chosen], return_inverse=True)
        return np.asarray(column(test, map(self.names.__getitem__, distinct.tolist()))[back])

    def pairs(self, forms: Callable[[str], Sequence[str]]) -> tuple[Ints, Ints]:
        """Each use of a name of several words, and each of its `forms` in the same article."""
        numbers = {name: number for number, name in enumerate(self.names)}
        found = [
            [numbers[form] for form in forms(name) if form in numbers] if " " in name else ()
            for name in self.names
        ]
        names, long, at = joined(found, self.name)
        short = self.groups.find(self.row[long], np.array(names, int)[at])
        return long[short >= 0], short[short >= 0]

    def short_forms(self) -> list[tuple[int, str]]:
        """Each use that has short forms, with each of them."""
        at = np.flatnonzero(self.written != self.name[self.groups.of])
        at = at[Groups(self.groups.of[at], self.written[at]).first]
        names = map(self.names.__getitem__, self.written[at].tolist())
        return [*zip(self.groups.of[at].tolist(), names, strict=True)]

    def located(self, documents: Sequence[Document], chosen: Ints, parser: Parser) -> Ints:
        """For each chosen use of a place's name, how often words such as "in" come before it."""
        places = chosen[self.holds(lambda name: parser.key(name) in parser.gazetteer.names, chosen)]
        at = np.flatnonzero(np.isin(self.groups.of, places))
        uses = self.groups.of[at]
        found = [
            _is_locative(documents[row].text[max(offset - 12, 0) : offset])
            for row, offset in zip(self.row[uses].tolist(), self.offsets[at].tolist(), strict=True)
        ]
        return np.bincount(uses[np.array(found, bool)], minlength=len(self.row))[chosen]


@lru_cache(1 << 14)
def _is_locative(before: str) -> bool:
    return _LOCATIVE.search(before) is not None


@lru_cache(1 << 16)
def initials(name: str) -> tuple[str, ...]:
    """The acronyms that a name may have: without and with its small words, as in UKIP and MoD."""
    words = name.replace("-", " ").split()
    every = "".join([word[0] for word in words])
    if name.istitle():
        return (every,)
    capitals = "".join(filter(str.isupper, every))
    whole = "".join(word if word.isupper() else word[0] for word in words if word[0].isupper())
    return capitals, every.upper(), whole, every


def reliable_runs(documents: Sequence[Document]) -> Runs:
    """Of the bodies, and of the headlines that keep their capitals for names."""
    texts = (
        one.text if one.in_sentence_case else one.body.rjust(len(one.text)) for one in documents
    )
    return capitalised_runs([text[: _end(text)] for text in texts])


def _end(text: str) -> int:
    """How far names are sought: an article has said by then what it is about."""
    stop = _STOP.search(text, _READ)
    return stop.start() if stop else len(text)


def name_uses(documents: Sequence[Document], runs: Runs, parser: Parser) -> Uses:
    more = _recased_headlines(documents, runs, parser)
    parsed = [*map(parser.parse, runs.distinct + more.distinct)]
    pieces, run, at = joined(parsed, np.append(runs.numbers, more.numbers + len(runs.distinct)))
    names, written = numbered([piece.name for piece in pieces])
    marks = [
        _TITLED * bool(title) + _PRESIDENT * title.endswith("President") + _COMPANY * company
        for _, title, company, _, _ in pieces
    ]
    rows, written = np.append(runs.rows, more.rows)[run], written[at]
    offsets = np.append(runs.offsets, more.offsets - len(_MID_SENTENCE))[run]
    offsets += np.array([piece.start for piece in pieces], int)[at]
    # An ordinary word that opens a sentence is a name only if it is one elsewhere in the article.
    same = Groups(rows, written)
    kept = same.any(~np.array([piece.doubtful for piece in pieces], bool)[at])[same.of]
    occurrences = rows[kept], written[kept], offsets[kept], np.array(marks, int)[at[kept]]
    apart = Uses(documents, names, occurrences, written[kept])
    meant = apart.name[_full_forms(apart, documents, parser)]
    return Uses(documents, names, occurrences, meant[apart.groups.of])


def _recased_headlines(documents: Sequence[Document], runs: Runs, parser: Parser) -> Runs:
    own = np.split(runs.numbers, np.searchsorted(runs.rows, range(1, len(documents))))
    titles = [""] * len(documents)
    for row, document in enumerate(documents):
        if not document.in_sentence_case:
            in_body = map(runs.distinct.__getitem__, own[row].tolist())
            titles[row] = _MID_SENTENCE + in_sentence_case(document, in_body, parser)
    return capitalised_runs(titles)


def _full_forms(uses: Uses, documents: Sequence[Document], parser: Parser) -> Ints:
    """For each use, the use that it is short for, or else itself."""
    full, short = uses.pairs(_short_forms)
    names = [map(uses.names.__getitem__, uses.name[some].tolist()) for some in (short, full)]
    fits = np.array([*map(_fits, *names, [parser] * len(full))], bool).reshape(-1, 4).T
    personal = uses.titled[full] | ~uses.company[full] & fits[0]
    of_a_person = (
        fits[1]
        & (uses.first[short] >= uses.first[full])  # "Mr Cole" before "Ada Cole" is somebody else.
        & (uses.president[full] | ~uses.president[short])  # Nor is President Cole, after her.
        & (2 * uses.located(documents, short, parser) < uses.count[short])
    )
    of_a_body = np.where(uses.company[full], fits[2], fits[3]) & ~uses.titled[short]
    kept = np.where(personal, of_a_person, of_a_body)
    kept &= ~np.isin(full, short[kept])
    full, short = full[kept], short[kept]
    earliest = Groups(short).ranks(uses.first[full]) == 0  # A surname is the first bearer's.
    meant = np.arange(len(uses.row))
    meant[short[earliest]] = full[earliest]
    return meant


@lru_cache(1 << 17)
def _short_forms(name: str) -> tuple[str, ...]:
    return (*dict.fromkeys([*_personal_forms(name), *_company_forms(name)]),)


def _personal_forms(name: str) -> list[str]:
    """Any word, or either surname of two, with or without its particles."""
    words = name.split()
    spans = [" ".join(words[at:end]) for at in range(1, len(words) - 1) for end in (None, -1)]
    spans += [span[0].upper() + span[1:] for span in (*spans, words[-1]) if span[0].islower()]
    return [*words, *spans, words[-1].rpartition("-")[2]]


def _company_forms(name: str) -> list[str]:
    """An acronym may count the legal form, which the name here has lost."""
    words, acronyms = name.split(), initials(name)
    return [words[0], " ".join(words[:-1][:2]), words[-1], *acronyms, acronyms[0] + "C"]


@lru_cache(1 << 16)
def _fits(short: str, name: str, parser: Parser) -> tuple[bool, ...]:
    """Whether the name looks personal, and the form suits a person, a company or another body."""
    generic = name.endswith(f" {short}") and (parser.ordinary(short) or grammar.is_head(short))
    distinct = not generic and not parser.gazetteer.famous(parser.key(short))
    return (
        parser.looks_personal(name),
        short in _personal_forms(name) and short not in _NO_SURNAMES,
        distinct and short in _company_forms(name),
        distinct and short in initials(name),
    )
