"""Assigning articles to the nodes of a finished tree, in a build or later."""

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from discovery.draft import Link
from es_mappings.records import Article, Reason
from indexer.results import Filing, NewName
from indexer.steps.extraction import Annotations
from indexer.terms import FACETS, Expansion, Term, node_id
from indexer.workers import Part

Annotated = tuple[Part[list[Article]], Part[list[Annotations]]]  # one batch

_MOST_TERMS = 30
_MOST_WORDS = 5


class TermEntry(NamedTuple):
    links: list[Link]
    context: list[str]  # labels that widen keyword search
    too_rare: bool = False  # whether it is a name that more articles would give a node


def entry_key(term: Term) -> str:
    return f"{term.kind}:{term.key}"


@dataclass(frozen=True)
class TermMap:
    """From terms to nodes."""

    entries: Mapping[str, TermEntry]  # by `entry_key`
    votes: Mapping[str, int]  # for every node, how many of an article's terms must lead to it

    def extended(self, expansion: Expansion) -> "TermMap":
        """A term that the build never met leads to the nearest node on each of its paths."""
        more: dict[str, TermEntry] = {}
        for term, contexts in expansion.items():
            for source, (_, path, facet) in contexts:
                if facet:
                    entry = more.setdefault(entry_key(term), TermEntry([], []))
                    entry.context.extend(concept.label for concept in path)
                    nodes = (node_id(facet, concept.key) for concept in path)
                    entry.links.extend([Link(n, source) for n in nodes if n in self.votes][-1:])
        return TermMap(ChainMap(more, self.entries), self.votes)  # type: ignore[arg-type]

    def new_name(self, term: Term) -> NewName | None:
        """For a name that could have a node, and has none."""
        facet, entry = FACETS.get(term.kind), self.entries.get(entry_key(term))
        if not facet or entry and not entry.too_rare:
            return None
        groups = (n for n, _ in (entry.links if entry else ()) if n.startswith(node_id(facet, "")))
        return NewName(node_id(facet, term.key), term.label, facet, next(groups, ""), not entry)

    def assign_batch(self, batch: Annotated) -> Iterator[tuple[Article, Filing]]:
        return zip(batch[0].load(), map(self.assign, batch[1].load()), strict=True)

    def assign(self, annotations: Annotations) -> Filing:
        words: dict[str, list[str]] = {}
        sources: dict[str, str] = {}
        votes: Counter[str] = Counter()
        context: list[str] = []
        mentions = [mention for _, mention in annotations.mentions]
        for mention in mentions:
            links, labels, _ = self.entries.get(entry_key(mention.term), ((), (), False))
            context += labels
            for node, source in dict(links).items():
                words.setdefault(node, []).extend(mention.words)
                sources.setdefault(node, source)
                votes[node] += 1
        reasons = [
            Reason(node, list(dict.fromkeys(words[node]))[:_MOST_WORDS], sources[node])
            for node, count in votes.items()
            if count >= self.votes[node]
        ]
        terms = [mention.term.label for mention in mentions if mention.term.kind != "topic"]
        return Filing(
            reasons,
            terms[:_MOST_TERMS],
            list(dict.fromkeys(context)),
            annotations.story,
            annotations.english,
            annotations.embedding,
            annotations.signature,
            annotations.event,
        )
