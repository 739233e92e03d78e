"""A search in a few words, from which a series on its stories can be named."""

from typing import NamedTuple

from search_ui.searching import results, themes
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search

_HEADLINES = 5


class Summary(NamedTuple):
    asked: list[str]  # the typed words, then the label of each picked heading
    terms: list[str]  # what marks the results out, best first
    headlines: list[str]  # of the first results, one for each story


def summarise(corpus: LiveCorpus, search: Search) -> Summary:
    picked = [corpus.headings[heading].label for heading in search.selected]
    asked = [text for text in (" ".join(corpus.typed_words(search)), *picked) if text]
    first = search._replace(page=1, size=_HEADLINES)
    hits = results.listed(corpus, first, fold="story", with_folded=False)
    return Summary(asked, themes.key_terms(corpus, search), [hit.title for hit in hits])
