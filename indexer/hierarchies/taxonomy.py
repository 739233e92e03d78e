"""The built-in news taxonomy."""

import zlib
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from indexer.hierarchies.branches import hierarchy
from indexer.terms import Concept, Term, subject_key, subject_term
from lexicon import Lexicon
from lexicon.vectors import Vectors, unit

FACET = "Topics"


class Heading(NamedTuple):
    """A subject that is narrower than a topic. It has a node only where a corpus brings it up."""

    topic: int
    concept: Concept
    phrases: tuple[str, ...]


class Taxonomy:
    """Topics are known by their place in `branches`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_key = hierarchy("topics")
        self.branches = list(self._by_key.values())
        self.places = {key: place for place, key in enumerate(self._by_key)}
        self.terms = [Term("topic", *branch.path[-1]) for branch in self.branches]
        self.sections = np.array([self.places[branch.path[0].key] for branch in self.branches])
        # A top-level topic is its own parent.
        self.parents = [self.places[branch.path[-2:][0].key] for branch in self.branches]
        self.by_name = {subject_key(term.label.lower()): at for at, term in enumerate(self.terms)}
        self.cues = [cue for branch in self.branches for cue in branch.facts["cues"]]
        self.cue_topics = np.array(
            [place for place, branch in enumerate(self.branches) for _ in branch.facts["cues"]]
        )

    @cached_property
    def cue_owners(self) -> dict[str, int]:
        """The topic of each cue, by `subject_key`."""
        keys = (subject_key(cue.lower()) for cue in self.cues)
        return dict(zip(keys, self.cue_topics.tolist(), strict=True))

    @cached_property
    def headings(self) -> dict[str, Heading]:
        """By the term key of each of their phrases."""
        found: dict[str, Heading] = {}
        for place, branch in enumerate(self.branches):
            for entry in branch.facts.get("narrower", ()):
                phrases = tuple(entry.split("/"))
                _, key, label = subject_term(phrases[0])
                if key.replace(" ", "-") in self.places:  # Malaria is the key of its whole topic.
                    key += " itself"
                heading = Heading(place, Concept(key, label), phrases)
                found |= {subject_term(phrase).key: heading for phrase in phrases}
        return found

    @cached_property
    def lineages(self) -> csr_array:
        """Topics by topics: each one's ancestors and itself."""
        pairs = [
            (place, self.places[concept.key])
            for place, branch in enumerate(self.branches)
            for concept in branch.path
        ]
        return csr_array((np.ones(len(pairs), np.float32), tuple(zip(*pairs, strict=True))))

    @cached_property
    def vectors(self) -> Vectors:
        """Each topic's embedding, with half of what all news has in common taken out."""
        vectors = unit(self._embeddings[1] + self._embeddings[2])
        return unit(vectors - 0.5 * vectors.mean(axis=0))

    @property
    def label_vectors(self) -> Vectors:
        labels: Vectors = self._embeddings[0]
        return labels

    @cached_property
    def _embeddings(self) -> Vectors:
        """Of the labels, the descriptions and the lists of cues."""
        texts = [
            *(branch.facts["label"] for branch in self.branches),
            *(branch.facts["about"] for branch in self.branches),
            *(f"{b.facts['label']}: {', '.join(b.facts['cues'])}" for b in self.branches),
        ]
        folder = self._lexicon.folder(
            f"topics-{zlib.crc32(' '.join(texts).encode()):08x}",
            lambda folder: np.save(
                folder / "topics.npy", self._lexicon.encoder().encode(texts, 64)
            ),
        )
        embeddings: Vectors = np.load(folder / "topics.npy").reshape(3, len(self.branches), -1)
        return embeddings

    def of_node(self, node: str) -> int | None:
        """The topic that a node of the Topics facet stands for, if any."""
        return self.places.get(node.partition(":")[2])

    def path(self, term: Term) -> tuple[Concept, ...]:
        """Down to a topic or a listed subject; empty for any other term."""
        if term.kind == "topic" and term.key in self._by_key:
            return self._by_key[term.key].path
        heading = self.headings.get(term.key) if term.kind == "subject" else None
        return (*self.branches[heading.topic].path, heading.concept) if heading else ()


taxonomy = cache(Taxonomy)
