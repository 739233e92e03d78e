"""The built-in news taxonomy."""

import zlib
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from discovery.matrices import incidence
from indexer.hierarchies.branches import hierarchy
from indexer.terms import Concept, Term, subject_key, subject_term
from lexicon import Lexicon
from lexicon.vectors import Vectors, unit

FACET = "Topics"
GENRES = "genres"  # the key of the top-level topic that holds kinds of writing


class Heading(NamedTuple):
    """A subject that is narrower than a topic. It has a node only where a corpus brings it up."""

    topic: int
    concept: Concept
    phrases: tuple[str, ...]


class Cue(NamedTuple):
    """A phrase that is evidence for a topic."""

    phrase: str
    topic: int
    names: bool  # It is the label of the topic, or of a subject below it.


class Taxonomy:
    """Topics are known by their index in `branches`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_key = hierarchy("topics")
        self.branches = list(self._by_key.values())
        self.numbers = {key: number for number, key in enumerate(self._by_key)}
        self.terms = [Term("topic", *branch.path[-1]) for branch in self.branches]
        self.depths = np.array([len(branch.path) for branch in self.branches])
        self.sections = np.array([self.numbers[branch.path[0].key] for branch in self.branches])
        self.genres = self.sections == self.numbers[GENRES]
        # A top-level topic is its own parent.
        self.parents = np.array([self.numbers[b.path[-2:][0].key] for b in self.branches])

    @cached_property
    def cues(self) -> list[Cue]:
        found = {
            subject_key(phrase.lower()): Cue(phrase, number, False)
            for number, branch in enumerate(self.branches)
            for phrase in branch.facts["cues"]
        }
        names = [(term.label.lower(), number) for number, term in enumerate(self.terms)]
        names += [(phrase, one.topic) for one in self.headings.values() for phrase in one.phrases]
        for phrase, number in names:
            cue = found.get(key := subject_key(phrase.lower()), Cue(phrase, number, True))
            found[key] = cue._replace(names=cue.names or cue.topic == number)
        return list(found.values())

    @cached_property
    def cue_lineages(self) -> csr_array:
        """Cues by their topics and those above."""
        return incidence(([cue.topic] for cue in self.cues), len(self.terms)) @ self.lineages

    @cached_property
    def headings(self) -> dict[str, Heading]:
        """By the term key of each of their phrases."""
        found: dict[str, Heading] = {}
        for number, branch in enumerate(self.branches):
            for entry in branch.facts.get("narrower", ()):
                phrases = tuple(entry.split("/"))
                _, key, label = subject_term(phrases[0])
                if key.replace(" ", "-") in self.numbers:  # Malaria is the key of its whole topic.
                    key += " itself"
                heading = Heading(number, Concept(key, label), phrases)
                found |= {subject_term(phrase).key: heading for phrase in phrases}
        return found

    @cached_property
    def lineages(self) -> csr_array:
        """Topics by topics: each one's ancestors and itself."""
        paths = ([self.numbers[concept.key] for concept in one.path] for one in self.branches)
        return incidence(paths, len(self.terms))

    @cached_property
    def vectors(self) -> Vectors:
        """Each topic's embedding, with half of what all news has in common taken out."""
        facts = [branch.facts for branch in self.branches]
        descriptions = [one["about"] for one in facts]
        cues = [f"{one['label']}: {', '.join(one['cues'])}" for one in facts]

        def build(folder: Path) -> None:
            encode = self._lexicon.encoder().encode_table
            np.save(folder / "topics.npy", unit(encode(descriptions) + encode(cues)))

        name = f"topics-3-{zlib.crc32(str(descriptions + cues).encode()):08x}"
        vectors = np.load(self._lexicon.folder(name, build) / "topics.npy")
        return unit(vectors - 0.5 * vectors.mean(axis=0))

    def path(self, term: Term) -> tuple[Concept, ...]:
        """Down to a topic or a listed subject; empty for any other term."""
        if term.kind == "topic" and term.key in self._by_key:
            return self._by_key[term.key].path
        heading = self.headings.get(term.key) if term.kind == "subject" else None
        return (*self.branches[heading.topic].path, heading.concept) if heading else ()


taxonomy = cache(Taxonomy)
