"""The facet sidebar: which headings show, and where each of their links leads."""

from collections.abc import Iterable
from typing import NamedTuple

from search_ui.searching import selection, spelling
from search_ui.searching.counts import Counts, Listing
from search_ui.searching.headings import Field, Heading, Headings
from search_ui.searching.state import (
    MAX_SELECTIONS,
    Arguments,
    Search,
    query_string,
    quoted,
    single,
)
from search_ui.web.links import Links, Pairs

SHOWN = 6
GROWTH = 5  # each "more" shows this many times as many
MOST_STEPS = 4
FOUND = 50


class View(NamedTuple):
    """How the reader has arranged the sidebar. It never changes the results."""

    opened: tuple[str, ...] = ()
    more: tuple[str, ...] = ()  # an id for each time that its list was lengthened
    find_in: str = ""
    find: str = ""

    @classmethod
    def parse(cls, arguments: Arguments) -> "View":
        opened, more = (tuple(arguments.get(n, ())[-MAX_SELECTIONS:]) for n in ("open", "more"))
        return cls(opened, more, single(arguments, "in"), single(arguments, "find")[:100])

    def arguments(self) -> Pairs:
        """The arrangement that outlasts a click, which a search within a facet does not."""
        return [*(("open", node) for node in self.opened), *(("more", node) for node in self.more)]

    def limit(self, list_id: str) -> int:
        return int(SHOWN * GROWTH ** min(self.more.count(list_id), MOST_STEPS))

    def listing(self, field_id: str) -> Listing:
        if field_id == self.find_in and self.find:
            return Listing(FOUND, self.find)
        return Listing(self.limit(field_id))


class Row(NamedTuple):
    anchor: str
    label: str
    articles: int
    selected: bool
    url: str  # selects it, or unselects it
    exclude_url: str
    toggle_url: str = ""  # opens or closes it
    below: "Branch | None" = None
    trail: str = ""


class Branch(NamedTuple):
    rows: list[Row]
    more_url: str = ""
    fewer_url: str = ""


class Facet(NamedTuple):
    id: str
    anchor: str
    label: str
    branch: Branch
    find_url: str
    finding: bool  # shows the box that searches within it
    any_of: bool
    switch_url: str  # between "all" and "any"; empty until the choice matters


class Sidebar:
    def __init__(
        self, headings: Headings, search: Search, counts: Counts, view: View, links: Links
    ) -> None:
        self._headings, self._search, self._counts = headings, search._replace(page=1), counts
        self._view, self._links = view, links
        self._arranged = view.arguments()
        self._chosen = [headings[heading] for heading in search.selected]
        self._on_path = {node for h in self._chosen for node in (*h.above, h.id)}
        self._chosen_facets = {heading.facet for heading in self._chosen}
        # Most links only add one argument: to the first page, or to this one.
        self._narrower = self._stem(self._search.arguments() + self._arranged)
        self._here = self._stem(search.arguments() + self._arranged)
        self._this_page = search

    def facets(self) -> list[Facet]:
        tree = self._headings.tree
        facets = [self._facet(n.id, n.label, self._tree(n.id)) for n in tree.children(None)]
        facets += [
            self._facet(f.id, f.label, self._field(f)) for f in self._headings.fields.values()
        ]
        return [facet for facet in facets if facet.branch.rows or facet.id == self._view.find_in]

    def _facet(self, facet_id: str, label: str, branch: Branch) -> Facet:
        anchor, any_of = _anchor(facet_id), facet_id in self._search.any_of
        switch_url = ""
        if any_of or facet_id in self._chosen_facets:
            switch_url = self._link(self._search.matching_any(facet_id, not any_of))
        sought = facet_id == self._view.find_in
        find_url = self._here[:-1] if sought else f"{self._here}in={quoted(facet_id)}"
        finding = sought or facet_id in self._view.more
        return Facet(
            facet_id, anchor, label, branch, f"{find_url}#{anchor}", finding, any_of, switch_url
        )

    def _tree(self, facet_id: str) -> Branch:
        if facet_id != self._view.find_in or not self._view.find:
            return self._children(facet_id)
        tree, counts = self._headings.tree, self._counts.nodes
        found = [
            node.id
            for node in map(tree.nodes.__getitem__, self._headings.within(facet_id))
            if node.parent
            and node.id in counts
            and any(spelling.holds(name, self._view.find) for name in (node.label, *node.aliases))
        ]
        found.sort(key=counts.__getitem__, reverse=True)
        rows = [
            self._row(h, counts[h.id])._replace(trail=" › ".join(self._headings.trail(h)[1:]))
            for h in map(self._headings.__getitem__, found[:FOUND])
        ]
        return Branch(rows)

    def _children(self, parent: str) -> Branch:
        counts, limit = self._counts.nodes, self._view.limit(parent)
        children = [
            node
            for node in self._headings.tree.children(parent)
            if node.id in counts or node.id in self._on_path
        ]
        children.sort(key=lambda node: (not node.pinned, -counts.get(node.id, 0)))
        if len(children) == limit + 1:  # "more" would take the room of the one that it hides
            limit += 1
        shown = children[:limit] + [node for node in children[limit:] if node.id in self._on_path]
        rows = [self._node(node.id) for node in shown]
        return self._branch(parent, rows, more=len(shown) < len(children))

    def _node(self, node_id: str) -> Row:
        counts, toggle_url, below = self._counts.nodes, "", None
        if node_id in self._on_path:
            below = self._children(node_id)
        elif node_id in self._view.opened:
            below = self._children(node_id)
            closed = tuple(node for node in self._view.opened if node != node_id)
            toggle_url = self._rearranged(self._view._replace(opened=closed), node_id)
        elif any(child.id in counts for child in self._headings.tree.children(node_id)):
            toggle_url = f"{self._here}open={quoted(node_id)}#{_anchor(node_id)}"
        if below and not below.rows:
            toggle_url, below = "", None
        return self._row(self._headings[node_id], counts.get(node_id, 0), toggle_url, below)

    def _field(self, field: Field) -> Branch:
        values = self._counts.fields[field.id]
        rows = [self._row(self._headings.value(field, v), n) for v, n in values.counts.items()]
        if self._view.listing(field.id).containing:
            return Branch(rows)
        return self._branch(field.id, rows, values.more)

    def _branch(self, list_id: str, rows: list[Row], more: bool) -> Branch:
        steps, more_url, fewer_url = self._view.more.count(list_id), "", ""
        if more and steps < MOST_STEPS:
            more_url = f"{self._here}more={quoted(list_id)}#{_anchor(list_id)}"
        if steps:
            others = tuple(other for other in self._view.more if other != list_id)
            fewer_url = self._rearranged(self._view._replace(more=others), list_id)
        return Branch(rows, more_url, fewer_url)

    def _row(
        self, heading: Heading, count: int, toggle_url: str = "", below: Branch | None = None
    ) -> Row:
        selected, spelt = heading.id in self._search.selected, quoted(heading.id)
        if selected:
            url = self._link(self._search.without(heading.id))
        elif heading.facet in self._chosen_facets:
            url = self._link(selection.adding(self._headings, self._search, heading))
        else:
            url = f"{self._narrower}facet={spelt}"
        exclude_url = "" if heading.id in self._on_path else f"{self._narrower}exclude={spelt}"
        anchor = _anchor(heading.id)
        return Row(anchor, heading.label, count, selected, url, exclude_url, toggle_url, below)

    def _link(self, search: Search) -> str:
        return self._links.to(search, extra=self._arranged)

    def _rearranged(self, view: View, near: str) -> str:
        return f"{self._links.to(self._this_page, extra=view.arguments())}#{_anchor(near)}"

    def _stem(self, pairs: Iterable[tuple[str, str]]) -> str:
        query = query_string(pairs)
        return f"{self._links.root}/?{query}{'&' if query else ''}"


def _anchor(heading_id: str) -> str:
    return f"f-{quoted(heading_id)}"
