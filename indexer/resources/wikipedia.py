"""Context from Wikipedia: linked pages, other names, and what kind of thing a term is."""

import re
from collections.abc import Sequence
from typing import Literal

from indexer.components import Resource
from indexer.knowledge.phrases import Memo, phrase_key
from indexer.knowledge.settings import KnowledgeSettings
from indexer.knowledge.wikipedia.senses import CLEAR_SHARE, candidates, established
from indexer.knowledge.wikipedia.store import Page, Store
from indexer.terms import Concept, Context, Term
from lexicon.folding import term_key

TOP = 50
# Categories about a person's life or the page's upkeep, which say nothing of a kind.
_NOT_A_KIND = re.compile(
    r"\b(?:births|deaths|alumni|(?:dis)?establishments|stubs|templates)\b"
    r"|^(?:Living people|Deaths|Burials|Recipients|People (?:from|of|with|educated)|Year of"
    r"|Articles|All|Pages|Wikipedia|Use|CS1)\b"
)


class WikipediaResource(Resource):
    expands_later = False

    def __init__(self, settings: KnowledgeSettings) -> None:
        self._store = Store(settings.wikipedia_store)

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [self._context(term, page) if (page := self._page(term)) else [] for term in terms]

    def _context(self, term: Term, page: Page) -> list[Context]:
        raise NotImplementedError

    def _page(self, term: Term) -> Page | None:
        """The page that the term clearly means. There is no article here to settle a doubt."""
        key = phrase_key(term.label)
        senses = self._store.senses(key)
        is_word = " " not in key and (term.kind != "subject" or term.label.islower())
        if is_word and not established(key, senses):
            return None
        pages = self._store.pages
        if term.kind == "subject":
            titled = [pages[sense.page] for sense in senses if sense.titled]
            spelling = term.label[:1].upper() + term.label[1:]
            for page in titled:
                if page.title == spelling and (page.common or term.label == spelling):
                    return page
            options = candidates(senses, lowered=term.label[:1].islower())
            options = options or candidates(senses, lowered=False)
        else:
            options = candidates(senses, lowered=False)
            # A person or firm named after a common noun is not that noun.
            options = [option for option in options if not pages[option[0]].common]
        return pages[options[0][0]] if options and options[0][1] >= CLEAR_SHARE else None


class WikipediaGraph(WikipediaResource):
    name = "wikipedia-graph"

    def __init__(self, settings: KnowledgeSettings) -> None:
        super().__init__(settings)
        self._related = Memo[str, Context](lambda title: _phrase("related", title))

    def _context(self, term: Term, page: Page) -> list[Context]:
        return [self._related[link.title] for link, _ in self._store.scored_links(page.id, TOP)]


class WikipediaSynonyms(WikipediaResource):
    name = "wikipedia-synonyms"

    def _context(self, term: Term, page: Page) -> list[Context]:
        synonyms = self._store.synonyms(page.id)
        redirects = [text for text, score in synonyms if score is None]
        anchors = [text for text, score in synonyms if score is not None]
        names: dict[str, str] = {}
        for name in page.title, *redirects[:TOP], *anchors[:TOP]:
            names.setdefault(term_key(name), name)
        return [_phrase("synonym", name) for key, name in names.items() if key and key != term.key]


class WikipediaKinds(WikipediaResource):
    name = "wikipedia-kinds"

    def _context(self, term: Term, page: Page) -> list[Context]:
        return [
            _phrase("description", text)
            for text in self._store.descriptions(page.id)
            if text != page.title and not _NOT_A_KIND.search(text)
        ]


def _phrase(relation: Literal["related", "synonym", "description"], text: str) -> Context:
    return Context(relation, (Concept(term_key(text), text),))
