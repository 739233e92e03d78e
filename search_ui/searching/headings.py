"""Everything that a reader can select: nodes of the tree, and the values of plain fields.

A node goes by its own id. A field's facet is `@source`, and one of its values `@source=BBC`.
`@and=ID` is the heading ID outside its own facet, so that "any of these" leaves it required.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from es_mappings.published import Gone
from es_mappings.tree import Tree
from search_ui.searching.state import SearchError


class UnknownFacetError(SearchError):
    def __init__(self, heading: str) -> None:
        super().__init__(
            f"This corpus has no facet {heading[:120]!r}. It may have gone in a rebuild."
        )
        self.heading = heading


class Field(NamedTuple):
    id: str
    label: str
    name: str  # in the index
    prefix: str = ""  # of its values there; all named columns share one field

    def heading_id(self, value: str) -> str:
        return f"{self.id}={value}"


SOURCE = Field("@source", "Source", "source")
AUTHOR = Field("@author", "Author", "authors")
TERM = Field("@term", "Key term", "terms")
EVENT = Field("@event", "Event", "event")  # groups the reports of one happening
AND = "@and"
_WORDS = "words"  # in place of a field: the value is a phrase to search for
_NAMED = ("people", "organisations", "places")  # facets whose labels are in the articles' words


class Heading(NamedTuple):
    id: str
    label: str
    facet: str
    facet_label: str
    above: tuple[str, ...]  # ids, from the facet down
    field: str
    value: str
    notice: str = ""  # if it stands in for a node that has gone

    @property
    def clause(self) -> dict[str, Any]:
        if self.field == _WORDS:
            phrase = {"query": self.value, "type": "phrase", "fields": ["title", "text"]}
            return {"multi_match": phrase}
        return {"term": {self.field: self.value}}

    def required(self) -> "Heading":
        return self._replace(id=f"{AND}={self.id}", facet=AND, facet_label="And", above=())


class Headings:
    def __init__(
        self,
        tree: Tree,
        redirects: Mapping[str, str],
        columns: Iterable[str],
        successor: Callable[[str], Gone | None] = lambda _: None,
        outdated: bool = False,
    ) -> None:
        # A build of format 1 knows only which articles are reprints.
        self.event = EVENT._replace(name="story") if outdated else EVENT
        self.tree = tree
        self._successor = successor
        self._redirects = redirects
        self.columns = [
            Field(f"@column:{name}", _caption(name), "columns", f"{name}=") for name in columns
        ]
        self.fields = {field.id: field for field in (*self.columns, SOURCE, AUTHOR)}

    def __getitem__(self, heading_id: str) -> Heading:
        node_id = heading_id if heading_id in self.tree.nodes else self._redirects.get(heading_id)
        if node_id is not None and node_id in self.tree.nodes:
            path = self.tree.path(node_id)
            above = tuple(node.id for node in path[:-1])
            facet = path[0]
            return Heading(node_id, path[-1].label, facet.id, facet.label, above, "facets", node_id)
        prefix, _, inner = heading_id.partition("=")
        if prefix == AND and not inner.startswith(AND):
            return self[inner].required()
        if prefix == EVENT.id and inner:
            return self.value(self.event, inner)._replace(label="Reports of one event")
        for field in (*self.fields.values(), TERM):
            value = heading_id.removeprefix(field.heading_id(""))
            if value and value != heading_id:
                return self.value(field, value)
        if gone := self._successor(heading_id):
            return self._stand_in(heading_id, gone)
        raise UnknownFacetError(heading_id)

    def has_gone(self, node_id: str) -> bool:
        return self._successor(node_id) is not None

    def notices(self, heading_ids: Iterable[str]) -> list[str]:
        return [notice for heading_id in heading_ids if (notice := self[heading_id].notice)]

    def _stand_in(self, node_id: str, gone: Gone) -> Heading:
        """A name leads to its words, and anything else to its parent. The id stays as it was."""
        facet = node_id.partition(":")[0]
        parent = self[gone.parent] if gone.parent else None
        name = f"The heading “{gone.label}”" if gone.label else "A heading in this link"
        went = f"{name} is no longer in the tree"
        if gone.label and not (parent and parent.above and facet not in _NAMED):
            notice = f"{went}, so its words are searched for."
            return Heading(node_id, gone.label, facet, "Words", (), _WORDS, gone.label, notice)
        if parent:
            return parent._replace(id=node_id, notice=f"{went}, so “{parent.label}” stands for it.")
        return Heading(node_id, "Gone", facet, "", (), "facets", node_id, f"{went}.")

    @staticmethod
    def value(field: Field, value: str) -> Heading:
        stored = field.prefix + value
        return Heading(
            field.heading_id(value), value, field.id, field.label, (), field.name, stored
        )

    def trail(self, heading: Heading) -> list[str]:
        """The labels above a heading, starting with its facet's."""
        if heading.field != "facets":
            return [heading.facet_label]
        return [self.tree.nodes[node_id].label for node_id in heading.above]

    def within(self, node_id: str) -> Iterator[str]:
        """A node and all that are under it, from top to bottom."""
        yield node_id
        for child in self.tree.children(node_id):
            yield from self.within(child.id)

    def named_columns(self, stored: Iterable[str]) -> list[Heading]:
        """An article's column values, but only of the columns that are named now."""
        return [
            self.value(field, value.removeprefix(field.prefix))
            for value in stored
            for field in self.columns
            if value.startswith(field.prefix)
        ]


def _caption(column: str) -> str:
    words = column.replace("_", " ")
    return words[:1].upper() + words[1:]
