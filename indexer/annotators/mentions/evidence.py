"""What a corpus says about each name that some article is about."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Use
from indexer.document import Document

_MOST_SETTINGS = 40
_MOST_SETTINGS_A_BATCH = 10


class Setting(NamedTuple):
    """A name in its sentence."""

    before: str
    name: str
    after: str


@dataclass(slots=True)
class Evidence:
    """All counts are of articles."""

    articles: int = 0
    about: int = 0
    headlines: int = 0
    titled: int = 0
    courtesy: int = 0  # those that say Mr, less those that say Mrs or Ms
    company: int = 0
    by_surname: int = 0
    spellings: Counter[str] = field(default_factory=Counter)
    short_forms: Counter[str] = field(default_factory=Counter)
    titles: Counter[tuple[str, str]] = field(default_factory=Counter)  # with the employer
    settings: list[Setting] = field(default_factory=list)

    @property
    def is_company(self) -> bool:
        """One "Donald Trump Inc" among many articles makes no company."""
        return self.company * 5 > self.articles

    def update(self, other: "Evidence") -> None:
        self.articles += other.articles
        self.about += other.about
        self.headlines += other.headlines
        self.titled += other.titled
        self.courtesy += other.courtesy
        self.company += other.company
        self.by_surname += other.by_surname
        self.spellings.update(other.spellings)
        self.short_forms.update(other.short_forms)
        self.titles.update(other.titles)
        self.settings += other.settings[: _MOST_SETTINGS - len(self.settings)]

    def share(
        self, before: re.Pattern[str] | None = None, after: re.Pattern[str] | None = None
    ) -> float:
        """The share of the name's settings that match a pattern on either side."""
        matching = sum(
            bool(before and before.search(setting.before) or after and after.match(setting.after))
            for setting in self.settings
        )
        return matching / max(len(self.settings), 1)


def gather_evidence(
    documents: Sequence[Document], uses: Sequence[Mapping[str, Use]], parser: Parser
) -> dict[str, Evidence]:
    """By the key of each name."""
    found: list[tuple[Document, str, Use]] = []
    evidence: dict[str, Evidence] = {}
    for document, names in zip(documents, uses, strict=True):
        for name, use in names.items():
            key = parser.key(name)
            found.append((document, name, use))
            if document.prominence(use.offsets) >= 1 or use.titled and " " in name:
                if key not in evidence:
                    evidence[key] = Evidence()
                evidence[key].about += document.prominence(use.offsets) >= 1
    for document, name, use in found:
        if known := evidence.get(parser.key(name)):
            _note(known, document, name, use)
    return evidence


def _note(evidence: Evidence, document: Document, name: str, use: Use) -> None:
    evidence.articles += 1
    evidence.spellings[name] += 1
    # Not the titles of its short forms, which may be a namesake's.
    own = (piece for piece in use.pieces if piece.title and piece.name == name)
    evidence.titles.update({(piece.title, piece.employer) for piece in own})
    evidence.headlines += 0 in use.offsets
    evidence.titled += use.titled
    if use.titled:
        titles = {piece.title for piece in use.pieces}
        evidence.courtesy += ("Mr" in titles) - (not titles.isdisjoint(("Mrs", "Ms", "Miss")))
    evidence.company += use.company
    for short in use.short_forms:
        evidence.short_forms[short] += 1
    evidence.by_surname += any(map(name.endswith, use.short_forms))
    if len(evidence.settings) < _MOST_SETTINGS_A_BATCH and any(use.offsets):
        # The first use in the body is where news introduces a name.
        start = min(filter(None, use.offsets))
        lead = document.text[max(start - 60, document.body_start) : start]
        near = " ".join((lead + document.text[start : start + 200]).split())
        at = near.find(name, len(" ".join(lead.split())))  # Not the AI of an earlier OpenAI.
        if at >= 0:
            evidence.settings.append(Setting(near[:at][-70:], name, near[at + len(name) :][:90]))
