"""The finished tree as stored nodes, and the index from terms to it."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from discovery.shaping import ancestors, children
from es_mappings.records import Node
from indexer.analysis.expansion import Expansion
from indexer.analysis.tree.directory import Directory, Entry, entry_key
from indexer.analysis.tree.draft import Draft, Link, node_id
from indexer.terms import Term
from lexicon.folding import term_key
from lexicon.places.gazetteer import Gazetteer

_FACET_ORDER = ("topics", "places", "people", "organisations", "events")
_MOST_ALIASES = 8


def nodes(
    draft: Draft, expansion: Expansion, places: Gazetteer, names: Mapping[str, Term]
) -> list[Node]:
    """Depth first, with the largest siblings first. `names` has terms by each of their keys."""
    sizes, below = draft.sizes(), children(draft.parents)
    aliases: dict[str, list[str]] = defaultdict(list)
    other_ids: dict[str, list[str]] = defaultdict(list)
    for term, links in draft.links.items():
        for link in links:
            if term_key(draft.nodes[link.node].label) == term_key(term.label):
                aliases[link.node] += _aliases(term, draft, expansion, places)
            elif _is_another_name_for(term, link, draft, expansion):
                aliases[link.node].append(term.label)
                if (other := node_id(link.node.partition(":")[0], term.key)) not in draft.nodes:
                    other_ids[link.node].append(other)

    for key, term in sorted(names.items()):
        for link in draft.links.get(term, ()):
            facet = link.node.partition(":")[0]
            if link.node == node_id(facet, term.key) and node_id(facet, key) not in draft.nodes:
                other_ids[link.node].append(node_id(facet, key))

    def rank(node: str) -> tuple[int, int, str]:
        return (*_FACET_ORDER, node).index(node), -sizes[node], node

    listed, waiting = [], sorted(below[None], key=rank, reverse=True)
    while waiting:
        node = waiting.pop()
        label, known_as = draft.nodes[node].label, [*dict.fromkeys(aliases[node])][:_MOST_ALIASES]
        listed.append(
            Node(node, label, draft.parents[node], sizes[node], known_as, False, other_ids[node])
        )
        waiting += sorted(below[node], key=rank, reverse=True)
    return listed


def directory(draft: Draft, expansion: Expansion, places: Gazetteer) -> Directory:
    entries = {}
    for term, found in expansion.items():
        links = draft.links.get(term, [])
        context = (
            [] if term.kind == "topic" else [term.label, *_aliases(term, draft, expansion, places)]
        )
        context += [
            c.label for _, one in found if one.facet and one.relation == "same" for c in one.path
        ]
        for link in links:
            if draft.nodes[link.node].votes == 1:
                lineage = [link.node, *ancestors(draft.parents, link.node)][:-1]
                context += [draft.nodes[node].label for node in lineage]
        entries[entry_key(term)] = Entry(links, list(dict.fromkeys(context)))
    votes = {node: candidate.votes for node, candidate in draft.nodes.items()}
    return Directory(entries, votes)


def _is_another_name_for(term: Term, link: Link, draft: Draft, expansion: Expansion) -> bool:
    """As "truce" is for Ceasefires, and "ceasefire" is not for Peace talks above it."""
    if term.kind == "organisation":
        return link.resource == "names" and draft.nodes[link.node].named
    return term.kind == "subject" and any(
        one.facet and one.relation == "same" and node_id(one.facet, one.path[-1].key) == link.node
        for _, one in expansion[term]
    )


def _aliases(term: Term, draft: Draft, expansion: Expansion, places: Gazetteer) -> list[str]:
    spellings = draft.findings.spellings.get(term, Counter())
    found = sorted(spellings, key=lambda name: (-spellings[name], name))
    # Most words behind a topic or a country are evidence for it, and not names of it.
    if term.kind in ("topic", "place"):
        found = [name for name in found if places.names.get(term_key(name), [""])[0] == term.key]
    found += [one.path[-1].label for _, one in expansion[term] if one.relation == "synonym"]
    return [name for name in found if term_key(name) != term_key(term.label)][:_MOST_ALIASES]
