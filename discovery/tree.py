"""From terms, their paths and the shift test to a tidy tree, in a few pure steps."""

from collections import Counter
from collections.abc import Callable

from discovery import shaping
from discovery.draft import Draft
from discovery.shifts import Shift
from discovery.steadiness import LastTree, defer_new_parents, restore_parents, stays

LEVELS = 5
_FEWEST_IN_A_STRICT_FACET = 3
_MOST_VOTED = 40

Evidence = Callable[[str], Shift | None]  # by label; None if expansion never added the term


def arrange(draft: Draft, evidence: Evidence, support: int, last: LastTree) -> Draft:
    """A node needs `support` articles. `last` is empty for a fresh tree."""
    draft = restore_parents(draft, last)
    draft = select(draft, evidence, support, last)
    draft = limit_voted(draft, last)
    draft = drop_idle_groups(draft, last)
    draft = defer_new_parents(draft, last)
    draft = break_chains(draft, last)
    draft = draft.reshaped(shaping.limit_depth(draft.parents, LEVELS))
    return draft.keeping(lambda node: draft.sizes[node] > 0)


def select(draft: Draft, evidence: Evidence, support: int, last: LastTree) -> Draft:
    """Keep the context terms that pass the shift test, and the terms that it cannot judge.

    The test finds terms that expansion adds, so it misses those that articles name outright.
    """
    kept: set[str] = set()
    for node, candidate in draft.nodes.items():
        shift, size, strict = evidence(candidate.label), draft.sizes[node], candidate.policy.strict
        outright = not strict and (shift is None or shift.df >= support)
        passes = candidate.named or outright or bool(shift and shift.selected)
        major = node in draft.major and size >= max(1, support // 3)
        if (passes and size >= support) or major or stays(draft, node, last):
            # Of a strict path, only the facet and the top heading come with a node.
            kept.update([node], draft.above(node)[-2 if strict else 0 :])
    return draft.keeping(kept.__contains__)


def limit_voted(draft: Draft, last: LastTree) -> Draft:
    """Of the nodes that rest on loose associations, and so need several votes, keep the largest."""
    voted = [node for node, candidate in draft.nodes.items() if candidate.votes > 1]
    voted.sort(key=lambda node: -draft.sizes[node])
    dropped = {node for node in voted[_MOST_VOTED:] if not stays(draft, node, last)}
    return draft.keeping(lambda node: node not in dropped) if dropped else draft


def drop_idle_groups(draft: Draft, last: LastTree) -> Draft:
    """Remove empty facets, and the groups that have too few terms to divide."""
    named = (node for node, candidate in draft.nodes.items() if candidate.named)
    terms_below = Counter(above for node in named for above in draft.above(node))

    def useful(node: str) -> bool:
        candidate, above = draft.nodes[node], draft.above(node)
        if not above:
            enough = not candidate.policy.strict or terms_below[node] >= _FEWEST_IN_A_STRICT_FACET
            return bool(draft.children[node]) and (enough or stays(draft, node, last))
        if not useful(above[-1]):
            return False
        if candidate.named or not candidate.policy.groups or stays(draft, node, last):
            return True
        if len(above) == 1:
            return terms_below[node] > 0
        short = candidate.policy.short_lists.get(above[-1], terms_below[node])
        return terms_below[node] > 1 and terms_below[above[0]] > short

    return draft.keeping(useful)


def break_chains(draft: Draft, last: LastTree) -> Draft:
    """Remove the parents of one child that add a click and no choice."""

    def removable(node: str) -> bool:
        candidate, below = draft.nodes[node], draft.children[node]
        if len(draft.above(node)) < 2 or stays(draft, node, last):
            return False
        if candidate.named:  # Only between two others: the England of UK > England > London.
            return len(draft.children[candidate.parent]) == 1 and node not in draft.major
        # A concept with articles of its own is not given up for a single term below it.
        lone_term = draft.nodes[below[0]].named and not draft.children[below[0]]
        larger = draft.sizes[node] > draft.sizes[below[0]]
        return candidate.policy.groups or not (lone_term and larger)

    return draft.reshaped(shaping.break_chains(draft.parents, draft.sizes, removable))
