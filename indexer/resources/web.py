"""The paper's Google resource: the words and phrases that recur in a term's search results."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from indexer.components import Resource
from indexer.knowledge.searxng import SearXNG
from indexer.knowledge.settings import KnowledgeSettings
from indexer.terms import Concept, Context, Term
from lexicon.folding import term_key
from lexicon.words import FUNCTION_WORDS

TOP = 20
_LONGEST_PHRASE = 3
_LONGEST_SNIPPET = 1000
_ADDRESS_OR_TAG = re.compile(r"https?://\S+|\b[\w-]+\.(?:com|org|net)\b|<[^<>]*>")
_CLAUSE = re.compile(r"[^\W\d_]+(?:(?:[ '’-]|\.(?! ))[^\W\d_]+)*")
# What pages say about themselves, whatever their subject.
_IGNORED = FUNCTION_WORDS | frozenset(
    """best breaking britannica click com day days definition dictionary encyclopedia find free
    get home hours information known latest learn meaning news official online
    page photos read see site top updates use used video videos website wiki wikipedia www year
    years jan feb mar apr jun jul aug sep oct nov dec""".split()
)


class WebSnippets(Resource):
    name = "web"
    expands_later = False

    def __init__(self, settings: KnowledgeSettings) -> None:
        self._search = SearXNG(settings)
        self._settings = settings

    def transform(self, terms: Sequence[Term]) -> Iterator[list[Context]]:
        """Cached answers count against the budget, so that a rebuild expands the same terms."""
        budget = self._settings.web_budget
        for term in terms:
            snippets: dict[str, None] = {}
            for page in range(1, min(self._settings.web_pages, budget) + 1):
                budget -= 1
                before = len(snippets)
                snippets |= dict.fromkeys(self._search.snippets(term.label, page))
                if len(snippets) == before:
                    break
            phrases = frequent_phrases(term.label, list(snippets))
            yield [Context("related", (phrase,)) for phrase in phrases]


def frequent_phrases(term: str, snippets: Sequence[str]) -> list[Concept]:
    """Those in two or more snippets, commonest first, without the term's own words."""
    own = set(term_key(term).split())
    counts: Counter[str] = Counter()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for snippet in snippets:
        phrases = {term_key(phrase): phrase for phrase in _phrases(snippet, own)}
        counts.update(phrases.keys())
        for key, phrase in phrases.items():
            spellings[key][phrase] += 1
    recurring = [key for key, count in counts.items() if count > 1]
    # "Prime" adds nothing if it comes only in "prime minister".
    covered = {
        part
        for key in recurring
        for part in (*key.partition(" ")[::2], *key.rpartition(" ")[::2])
        if part != key and counts[part] == counts[key]
    }
    best = sorted(set(recurring) - covered, key=lambda key: (-counts[key], key))[:TOP]
    return [Concept(key, spellings[key].most_common(1)[0][0]) for key in best]


def _phrases(snippet: str, own: set[str]) -> Iterator[str]:
    text = _ADDRESS_OR_TAG.sub("", html.unescape(snippet[:_LONGEST_SNIPPET]))
    for clause in _CLAUSE.findall(re.sub(r"['’]s\b", ",", text)):
        words = clause.split()
        keys = [term_key(word) for word in words]
        telling = [len(key) > 1 and key not in _IGNORED for key in keys]
        for first in range(len(words)):
            for last in range(first, min(first + _LONGEST_PHRASE, len(words))):
                if not (telling[last] or keys[last] == "of") or not telling[first]:
                    break
                if telling[last] and own.isdisjoint(keys[first : last + 1]):
                    yield " ".join(words[first : last + 1])
