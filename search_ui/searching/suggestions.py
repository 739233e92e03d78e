"""Help with the search box: completions, corrections, and ways out of an empty result."""

import heapq
from typing import NamedTuple

from search_ui.searching import spelling, syntax
from search_ui.searching.counts import totals
from search_ui.searching.headings import Heading
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search
from search_ui.searching.timeline import span_label

HEADINGS = 6
COMPLETIONS = 4
WORDS_COMPLETED = 5
FEW = 3  # results; no more than this may be other people's misspellings
LIKELIER = 5  # how many times commoner a correction must be than what was typed
WORDS_CHECKED = 8
WAYS_OUT = 16


class Alternative(NamedTuple):
    label: str
    search: Search
    total: int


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
        # To pick a heading is to require it, which these do not ask for.
        is_required = not ending.startswith("-") and before.split()[-1:] not in (["OR"], ["NOT"])
        if is_required and (found := corpus.prefixes.find(ending)):
            break
    exact = corpus.node_names.get(spelling.words(ending), ())

    def best(limit: int, ids: set[str]) -> list[Heading]:
        ranked = heapq.nsmallest(limit, ids, key=lambda h: (h not in exact, -counts[h], h))
        return [corpus.headings[heading_id] for heading_id in ranked]

    terms = [term.label for term in best(COMPLETIONS, found - nodes.keys())]
    return Completions(before, best(HEADINGS, found & nodes.keys()), terms)


def correction(corpus: LiveCorpus, search: Search, total: int) -> Alternative | None:
    """The search with its rare words respelt, if that finds more."""
    if total > FEW:
        return None
    typed = [
        word.lower()
        for group in syntax.parse(search.q)
        for term in group
        if not term.negated
        for word in syntax.WORD.findall(term.text)
        if word.isalpha() and 2 < len(word) < 40
    ][:WORDS_CHECKED]
    uses = dict(zip(typed, totals(corpus, [Search(q=word) for word in typed]), strict=True))
    rare = [word for word, count in uses.items() if count <= FEW]
    better = {}
    for word, options in zip(rare, corpus.near_words(rare), strict=True):
        likely = [option for option, count in options.items() if count > LIKELIER * uses[word]]
        if likely:
            better[word] = likely[0]
    if not better:
        return None
    respelt = search.asking(syntax.WORD.sub(lambda w: better.get(w[0].lower(), w[0]), search.q))
    (found,) = totals(corpus, [respelt])
    return Alternative(respelt.q, respelt, found) if found > total else None


def ways_out(corpus: LiveCorpus, search: Search) -> list[Alternative]:
    """Searches one step wider than an empty one, each of which finds something."""
    wider = [
        (f"Remove “{corpus.headings[heading].label}”", search.without(heading))
        for heading in (*search.selected, *search.excluded)
    ]
    if search.limits_time:
        wider.append((f"Any date, not just “{span_label(search)}”", search.between(None, None)))
    groups = syntax.parse(search.q)
    if any(term.quoted for group in groups for term in group):
        loose = [[term._replace(quoted=term.negated) for term in group] for group in groups]
        wider.append(("Search without the quotes", search.asking(syntax.spell(loose))))
    if len(groups) <= WORDS_CHECKED:
        for group in groups:
            rest = syntax.spell([other for other in groups if other is not group])
            wider.append((f"Leave out {syntax.spell([group])}", search.asking(rest)))
    if search.q:
        everywhere = Search(q=search.q, corpus=search.corpus)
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
