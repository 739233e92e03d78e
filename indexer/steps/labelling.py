"""The finished tree as stored nodes with their other names, and the map from terms to them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from discovery.draft import Draft
from discovery.steadiness import LastTree, settled_sizes
from es_mappings.records import Node
from indexer.components import Extractor
from indexer.steps.assignment import TermEntry, TermMap, entry_key
from indexer.term_matrix import TermMatrix
from indexer.terms import FACETS, Expansion, Term, node_id
from lexicon.folding import term_key

Aliases = Mapping[Term, Sequence[str]]

_FACET_ORDER = ("topics", "places", "people", "organisations", "events", "works")
_MOST_ALIASES = 8


def aliases(terms: TermMatrix, expansion: Expansion, extractors: Sequence[Extractor]) -> Aliases:
    """Each term's other names: the articles' spellings, commonest first, then synonyms."""
    by_name = {extractor.name: extractor for extractor in extractors}
    found = {}
    for term, contexts in expansion.items():
        names: list[str] = []
        if counts := terms.spellings.get(term):
            spellings = [name for _, name in sorted((-n, name) for name, n in counts.items())]
            names += by_name[terms.extractors[term]].aliases(term, spellings)
        names += [one.path[-1].label for _, one in contexts if one.relation == "synonym"]
        own = term_key(term.label)
        found[term] = [name for name in names if term_key(name) != own][:_MOST_ALIASES]
    return found


def nodes(
    draft: Draft,
    expansion: Expansion,
    other_names: Aliases,
    extractors: Sequence[Extractor],
    last: LastTree,
) -> list[Node]:
    """Depth first, with the largest siblings first."""
    other_keys: dict[Term, list[str]] = defaultdict(list)
    for extractor in extractors:
        for key, term in sorted(extractor.other_keys().items()):
            other_keys[term].append(key)
    names: dict[str, list[str]] = defaultdict(list)
    ids: dict[str, list[str]] = defaultdict(list)
    for term, links in zip(expansion, draft.links, strict=True):
        for node, _ in links:
            facet = node.partition(":")[0]
            if term_key(draft.nodes[node].label) == term_key(term.label):
                names[node] += other_names[term]
            elif _is_the_same(term, node, expansion):
                names[node].append(term.label)
                ids[node].append(node_id(facet, term.key))
            if node == node_id(facet, term.key):
                ids[node] += [node_id(facet, key) for key in other_keys[term]]

    def rank(node: str) -> tuple[int, int, str]:
        return (*_FACET_ORDER, node).index(node), -draft.sizes[node], node

    settled = settled_sizes(draft, last)
    listed, waiting = [], sorted(draft.children[None], key=rank, reverse=True)
    while waiting:
        node = waiting.pop()
        label, parent = draft.nodes[node][:2]
        if parent and not label.isascii():  # The ids of format 1 kept such letters as ø and ł.
            facet, _, key = node.partition(":")
            folded, former = term_key(label), term_key(label, {})
            ids[node].append(node_id(facet, key.replace("-", " ").replace(folded, former, 1)))
        known_as = [*dict.fromkeys(names[node])][:_MOST_ALIASES]
        other_ids = [other for other in dict.fromkeys(ids[node]) if other not in draft.nodes]
        listed.append(
            Node(node, label, parent, draft.sizes[node], known_as, False, other_ids, settled[node])
        )
        waiting += sorted(draft.children[node], key=rank, reverse=True)
    return listed


def term_map(draft: Draft, expansion: Expansion, other_names: Aliases) -> TermMap:
    entries = {}
    for (term, contexts), links in zip(expansion.items(), draft.links, strict=True):
        labels = [] if term.kind == "topic" else [term.label, *other_names[term]]
        same = (one for _, one in contexts if one.facet and one.relation == "same")
        labels += [concept.label for one in same for concept in one.path]
        for node, _ in links:
            if draft.nodes[node].votes == 1:
                labels += [draft.nodes[one].label for one in [node, *draft.above(node)][:-1]]
        facet = FACETS.get(term.kind)
        placing = (one.relation for _, one in contexts if facet and one.facet == facet)
        rare = next(placing, "") == "broader" and node_id(facet or "", term.key) not in draft.nodes
        entries[entry_key(term)] = TermEntry([*links], [*dict.fromkeys(labels)], rare)
    return TermMap(entries, {node: candidate.votes for node, candidate in draft.nodes.items()})


def _is_the_same(term: Term, node: str, expansion: Expansion) -> bool:
    """Whether a resource says that the node is this term under another name."""
    return term.kind != "topic" and any(
        one.facet and one.relation == "same" and node_id(one.facet, one.path[-1].key) == node
        for _, one in expansion[term]
    )
