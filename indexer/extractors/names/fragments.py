"""Runs of capitals that are not one whole name: a piece of one, or two run together."""

import re
from collections import Counter
from collections.abc import Mapping

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.evidence import Evidence, Setting
from indexer.annotators.mentions.parsing import Parser

_PARTNER = re.compile(r"((?:[A-Z][a-z]+ )?[A-Z][a-z]+)(?:,| do) \Z")
_NEXT_PARTNER = re.compile(r",(?: [A-Z][a-z]+){1,2}(?= (?:and|&) Co\b)")
_MORE_PORTFOLIOS = re.compile(r",(?: [A-Z][a-z]+){1,2} and(?: [A-Z][a-z]+){1,2}\b")
_LAST_PARTNER = re.compile(r"[A-Z]\w+ (?:and|&) \Z")
_POSSESSOR = re.compile(r"(?:^|\b[a-z]+ |[,.] )([A-Z][a-z]+)['’]s \Z")
_AFTER_A_NAME = re.compile(r"\b[A-Z][\w.]*(?:['’]s| and| &)? \(?\Z")
_IN_A_LIST = re.compile(r"\b[A-Z][a-z]+, \Z")
# Text meant for a pop-up, left in the page: "Donald Trump Donald John TrumpGOP".
_STAMMERS = re.compile(r"\b([A-Z][a-z]{3,}) \w.* \1(?![a-z])")
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th) \Z")
_LEAST_SETTINGS, _USUALLY = 3, 0.6


class Fragments:
    def __init__(self, evidence: Mapping[str, Evidence], parser: Parser) -> None:
        self._evidence, self._parser = evidence, parser

    def whole_name(self, found: Evidence) -> str | None:
        """The name that this is usually part of: "Moody's Investors Service", "Goldman, Sachs"."""
        *start, last = max(found.spellings, key=found.spellings.__getitem__).split()
        if (
            len(start) == 2
            and last in self._parser.given_names
            and self._overruns(found, start[1], last)
        ):
            return " ".join(start)
        if found.titled or len(found.settings) < _LEAST_SETTINGS:
            return None
        wholes = Counter(self._whole(setting, found.is_company) for setting in found.settings)
        least = max(_LEAST_SETTINGS, _USUALLY * len(found.settings))
        return next((whole for whole, count in wholes.items() if whole and count >= least), None)

    @staticmethod
    def _overruns(found: Evidence, surname: str, stray: str) -> bool:
        """Whether the next name has run into this one, as articles then use the word before it."""
        shorts = found.short_forms
        return shorts[surname] * 2 > found.articles and not any(stray in short for short in shorts)

    def _whole(self, setting: Setting, company: bool) -> str | None:
        before, name, after = setting
        if (end := _NEXT_PARTNER.match(after)) and self._may_lead(name):
            return name + end[0]
        if name.startswith(("Department ", "Ministry ")) and (end := _MORE_PORTFOLIOS.match(after)):
            return name + end[0]
        if company and (start := _PARTNER.search(before)):
            return start[0] + name if self._may_lead(start[1]) else None
        if (start := _POSSESSOR.search(before)) and self._everyday(name):
            owner = start[1]  # A person's name is no part of it: "Farage's Reform Party".
            apart = self._known(owner).titled or not self._may_lead(owner)
            return None if apart else before[start.start(1) :] + name
        return None

    def _may_lead(self, name: str) -> bool:
        last = name.split()[-1]
        ended = last in grammar.LEGAL_FORMS or last in grammar.CALENDAR
        return not (ended or self._parser.gazetteer.famous(self._parser.key(last)))

    def is_fragment(self, name: str, found: Evidence) -> bool:
        if " " not in name:
            partner = found.is_company and found.share(_LAST_PARTNER) > 0.6  # Fenner and Smith Inc
            return partner or self._everyday(name) and found.share(_AFTER_A_NAME) >= 0.5
        if found.company * 3 > found.articles:
            return False
        tests = (
            self._conjoined, self._of_a_chamber, self._after_a_stop, self._owned, self._part,
            self._garbled, self._numbered, self._where_and_when,
        )  # fmt: skip
        return any(test(name, found) for test in tests)

    def _conjoined(self, name: str, found: Evidence) -> bool:
        """As in "House and Senate", or the end of "Housing, Planning and Local Government"."""
        return " and " in name and (
            all(self._commoner(part, found) for part in name.split(" and "))
            or (self._everyday(name) and found.share(_IN_A_LIST) >= 0.5)
        )

    def _of_a_chamber(self, name: str, _: Evidence) -> bool:
        """There is no Senate Agriculture without its Committee, and House Democrats are no body."""
        first, second, *_rest = words = name.split()
        members = words[-1].removesuffix("s") in self._parser.english.peoples
        return (
            first in grammar.CHAMBERS
            and second != "of"
            and (members or words[-1] in grammar.TRADES or not grammar.head(name))
        )

    def _after_a_stop(self, name: str, _: Evidence) -> bool:
        """Some wires write a capital after any full stop: "U.S. Firms"."""
        first, *rest = name.split()
        plain = first.endswith(".") and all(map(self._parser.common, rest))
        return plain and (rest[-1] in grammar.TRADES or not grammar.head(name))

    def _owned(self, name: str, found: Evidence) -> bool:
        """The Obama White House is the White House."""
        first, _, rest = name.partition(" ")
        owner = first in self._parser.english.peoples or self._known(first).titled > 0
        owner |= rest in grammar.CHAMBERS or rest == "Congress" and self._commoner(first, found)
        national = self._parser.gazetteer.famous(self._parser.key(first))
        body = grammar.head_kind(rest) == "organisation" and rest != "Party"
        return owner and not national and body and self._commoner(rest, found)

    def _part(self, name: str, found: Evidence) -> bool:
        """Members of Congress, or the East Room of the White House."""
        part, _, whole = name.partition(" of ")
        whole = whole.removeprefix("the ")
        if not whole or part in grammar.CHAMBERS or grammar.head_kind(part) == "organisation":
            return False
        return (
            part.lower() in grammar.HEADS_OF
            or grammar.head_kind(whole) == "organisation"
            and (self._commoner(whole, found) or " of " in whole)
        )

    def _where_and_when(self, name: str, _: Evidence) -> bool:
        """There is no Berlin Christmas without its market, though there is an Australia Day."""
        first, _space, rest = name.partition(" ")
        holiday = grammar.head(rest) == ("event", "holidays") and rest not in grammar.GENERIC_HEADS
        return holiday and self._parser.gazetteer.famous(self._parser.key(first))

    def _garbled(self, name: str, _: Evidence) -> bool:
        return bool(_STAMMERS.search(name))

    def _numbered(self, name: str, found: Evidence) -> bool:
        """The 9th Circuit Court is not the 4th, though the 89th Academy Awards are the Oscars."""
        return grammar.head_kind(name) == "organisation" and found.share(_ORDINAL) > _USUALLY

    def _known(self, name: str) -> Evidence:
        return self._evidence.get(self._parser.key(name)) or Evidence()

    def _commoner(self, name: str, than: Evidence) -> bool:
        return self._known(name).articles > 3 * than.articles

    def _everyday(self, name: str) -> bool:
        return all(map(self._parser.ordinary, name.split()))
