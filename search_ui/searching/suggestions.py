"""Help with the search box: completions, and ways out of an empty result."""

import heapq
import re
from typing import NamedTuple

from search_ui.searching import spelling, syntax
from search_ui.searching.corrections import Alternative
from search_ui.searching.counts import totals
from search_ui.searching.headings import Heading
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search
from search_ui.searching.timeline import span_label

HEADINGS = 6
COMPLETIONS = 4
WORDS_COMPLETED = 5
PARTS_LEFT_OUT = 8
WAYS_OUT = 16


class Completions(NamedTuple):
    before: str  # the words that these follow
    headings: list[Heading]
    terms: list[str]


def complete(corpus: LiveCorpus, text: str) -> Completions:
    """Nodes and key terms for as many of the last words as have any, commonest first."""
    counts, nodes, words = corpus.heading_counts, corpus.headings.tree.nodes, text.split()
    before, ending, found = "", "", set[str]()
    for start in range(max(len(words) - WORDS_COMPLETED, 0), len(words)):
        before, ending = " ".join(words[:start]), " ".join(words[start:])
        if not _is_required(before, ending):
            continue
        found = corpus.prefixes.find(ending)
        if not found and (name := corpus.names.near(words[start:], unfinished=True)):
            ending, found = name.text, corpus.prefixes.find(name.text)
        if found:
            break
    exact = corpus.names.nodes.get(spelling.words(ending), ())

    def best(limit: int, ids: set[str]) -> list[Heading]:
        ranked = heapq.nsmallest(limit, ids, key=lambda h: (h not in exact, -counts[h], h))
        return [corpus.headings[heading_id] for heading_id in ranked]

    terms = [term.label for term in best(COMPLETIONS, found - nodes.keys())]
    return Completions(before, best(HEADINGS, found & nodes.keys()), terms)


def _is_required(before: str, ending: str) -> bool:
    """To pick a heading is to require it, which OR, NOT, w/ and open brackets do not ask for."""
    follows = re.search(r"(?:^|\s)(?:OR|NOT|\w+/\d+)$", before)
    return not (follows or ending.startswith("-") or before.count("(") > before.count(")"))


def ways_out(corpus: LiveCorpus, search: Search) -> list[Alternative]:
    """Searches one step wider than an empty one, each of which finds something."""
    wider = [
        (f"Remove “{corpus.headings[heading].label}”", search.without(heading))
        for heading in (*search.selected, *search.excluded)
    ]
    if search.limits_time:
        wider.append((f"Any date, not just “{span_label(search)}”", search.between(None, None)))
    query = corpus.interpret(search)
    if any(words.quoted for words in query.words):
        loose = " ".join(re.sub(f"[{syntax.QUOTES}]", " ", search.q).split())
        wider.append(("Search without the quotes", search.asking(loose)))
    if search.match:
        wider.append(("Allow articles that lack a word", search.requiring_all(False)))
    whole = (query.tree,) if query.tree else ()
    parts = query.tree.parts if isinstance(query.tree, syntax.And) else whole
    for part in parts if len(parts) <= PARTS_LEFT_OUT else ():
        rest = " ".join(syntax.spell(other, True) for other in parts if other is not part)
        wider.append((f"Leave out {syntax.spell(part)}", search.asking(rest)))
    if search.q:
        everywhere = Search(q=search.q, match=search.match, corpus=search.corpus)
        wider.append(("Search the whole corpus", everywhere))
    labels: dict[Search, str] = {}
    for label, option in wider:
        labels.setdefault(option, label)
    options = [option for option in labels if not option.is_everything][:WAYS_OUT]
    return [
        Alternative(labels[option], option, total)
        for option, total in zip(options, totals(corpus, options), strict=True)
        if total
    ]
