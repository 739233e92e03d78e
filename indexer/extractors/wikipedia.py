"""The paper's Wikipedia terms: the longest titles, redirects and anchor texts in an article."""

import calendar
import re
from collections import defaultdict
from functools import cached_property

from indexer.components import Batch, Extractor
from indexer.document import Document
from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.phrases import Match, Memo, PhraseFinder
from indexer.knowledge.settings import KnowledgeSettings
from indexer.knowledge.wikipedia.senses import CLEAR_SHARE, candidates, established
from indexer.knowledge.wikipedia.store import Sense, Store
from indexer.terms import Mention, Term
from lexicon.folding import term_key
from lexicon.words import FUNCTION_WORDS

Candidates = list[tuple[int, float]]

_CALENDAR = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], *calendar.day_name])
_DATE_OR_NUMBER = re.compile(rf"(?:(?:{_CALENDAR}|\d+(?:st|nd|rd|th|s)?)(?: |$))+", re.IGNORECASE)
_BASE_SHARE = 0.05  # lets context choose a meaning that no link has used
_CLEAR_LEAD = 1.5


class Name:
    def __init__(self, key: str, senses: list[Sense]) -> None:
        self.key = key
        self.capitalised = candidates(senses, lowered=False)
        self.lowered = candidates(senses, lowered=True)
        if key.rpartition(" ")[2] in FUNCTION_WORDS:
            self.lowered = []  # "Theresa May" is a name; "moving on" is not
        elif " " not in key and not any(sense.titled for sense in senses):
            self.lowered = []  # "state" is not just any page that some link calls so
        elif " " in key and not self.lowered:
            # "Global warming" may be a title that no link spells out.
            self.lowered = candidates([sense for sense in senses if sense.titled], lowered=False)


class WikipediaTerms(Extractor):
    name = "wikipedia"
    gives_nodes = False

    def __init__(self, settings: KnowledgeSettings) -> None:
        self._settings = settings

    def transform(self, batch: Batch) -> list[list[Mention]]:
        return [*map(self._linker.mentions, batch.documents)]

    @cached_property
    def _linker(self) -> "_Linker":
        if not self._settings.wikipedia_store.exists():
            raise KnowledgeFileError(
                f"A worker has no {self._settings.wikipedia_store}. Copy the Wikipedia store into "
                "each Dask worker's home, or set FACETWIRE_WIKIPEDIA=false."
            )
        return _Linker(Store(self._settings.wikipedia_store))


class _Linker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._finder = PhraseFinder(self._probe)
        self._links = Memo(self._store.links, 5_000)
        self._terms = Memo(self._term)

    def _probe(self, key: str) -> tuple[Name | None, bool]:
        senses, extends = self._store.probe(key)
        if not senses or len(key) < 2 or _DATE_OR_NUMBER.fullmatch(key):
            return None, extends
        return Name(key, senses) if established(key, senses) else None, extends

    def mentions(self, document: Document) -> list[Mention]:
        uses: defaultdict[Name, list[Match[Name]]] = defaultdict(list)
        for match in self._finder.find(document.text):
            uses[match.entry].append(match)
        options = {name: self._options(name, uses[name], document) for name in uses}
        settled = {
            name: pages[0][0] for name, pages in options.items() if pages and pages[0][1] >= 0.95
        }
        context = set(settled.values())
        last_words = {
            name.key.rpartition(" ")[2]: settled[name] for name in settled if " " in name.key
        }
        found: defaultdict[int, list[Match[Name]]] = defaultdict(list)
        for name, matches in uses.items():
            if name.key in last_words and matches[0].words[0].isupper():
                page: int | None = last_words[name.key]  # "Bush" after "Kate Bush"
            else:
                page = settled.get(name) or self._choose(options[name], context)
            if page:
                found[page] += matches
        return [
            Mention(
                self._terms[page],
                tuple(dict.fromkeys(match.words for match in matches)),
                document.prominence([match.offset for match in matches]),
            )
            for page, matches in found.items()
        ]

    def _options(self, name: Name, matches: list[Match[Name]], document: Document) -> Candidates:
        body = [match for match in matches if match.offset >= document.body_start]
        if " " in name.key:
            # Headlines capitalise anything, so the body says what is a name.
            if any(match.words[0].isupper() for match in body):
                return name.capitalised
            return name.lowered
        capitalised = [match for match in body if match.case_is_free and match.words[0].isupper()]
        if capitalised:
            # "Jordan" in "Barbara Jordan" is not the country.
            in_names = sum(match.in_longer_name for match in capitalised)
            return [] if in_names and matches[0].in_longer_name else name.capitalised
        if name.lowered or any(match.words[0].islower() for match in body):
            # Nearly every noun is a title, so one word counts only if the article dwells on it.
            dwells = len(matches) > 1 and document.prominence([m.offset for m in matches]) >= 1.5
            return name.lowered if dwells else []
        return name.capitalised if body and not body[0].in_longer_name else []

    def _choose(self, options: Candidates, context: set[int]) -> int | None:
        """The meaning whose page links to the article's clear names, the rarer the better."""
        if not options:
            return None
        support = [
            sum(map(self._store.rarity, context.intersection(self._links[page])))
            for page, _ in options
        ]
        if not any(support):
            return options[0][0] if options[0][1] >= CLEAR_SHARE else None
        scores = sorted(
            ((share + _BASE_SHARE) * (1 + links) ** 2, page)
            for (page, share), links in zip(options, support, strict=True)
        )
        if len(scores) > 1 and scores[-1][0] < _CLEAR_LEAD * scores[-2][0]:
            return None
        return scores[-1][1]

    def _term(self, page: int) -> Term:
        title = self._store.pages[page].title
        return Term("subject", term_key(title), title)
