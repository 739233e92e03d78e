"""A fitted pipeline with its tree: all that is needed to assign new articles to facets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from zipfile import BadZipFile

from es_mappings.errors import FacetwireError
from es_mappings.records import Article, Node
from indexer import registry, state
from indexer.components import Annotator, Component, Extractor, Resource
from indexer.options import Options
from indexer.results import Filing, NewName
from indexer.steps.assignment import TermMap, entry_key
from indexer.steps.expansion import with_contexts
from indexer.steps.extraction import Annotations, Extraction, Preprocessor
from indexer.steps.fitting import Learnt
from indexer.terms import Expansion

_FORMAT = 2


@dataclass(frozen=True)
class FittedPipeline:
    options: Options
    extraction: Extraction
    resources: Sequence[Resource]  # those that expand new terms
    nodes: list[Node]  # parents before children, in display order
    term_map: TermMap
    learnt_from: int  # how many articles the corpus had when the lasting components were fitted

    def assign(self, articles: Sequence[Article]) -> list[Filing]:
        annotations = self.extraction(articles)
        term_map = self.term_map_for(annotations)
        return [
            term_map.assign(one)._replace(new_names=[*self.new_names(one)]) for one in annotations
        ]

    def new_names(self, annotations: Annotations) -> dict[NewName, float]:
        """The article's names that have no node in the build, with their weights."""
        if self.options.method == "paper":  # Its tree has no facets of names.
            return {}
        giving = {one.name for one in self.extraction.extractors if one.gives_nodes}
        return {
            name: mention.weight
            for extractor, mention in annotations.mentions
            if extractor in giving and (name := self.term_map.new_name(mention.term))
        }

    def term_map_for(self, annotations: Sequence[Annotations]) -> TermMap:
        """The build's, with the terms of these articles that it never met."""
        terms = {mention.term for found in annotations for _, mention in found.mentions}
        unseen = sorted(term for term in terms if entry_key(term) not in self.term_map.entries)
        expansion: Expansion = dict.fromkeys(unseen, ())
        for resource in self.resources if unseen else ():
            expansion = with_contexts(expansion, resource, lambda _count: None)
        return self.term_map.extended(expansion)

    def dumps(self) -> bytes:
        extraction, options = self.extraction, self.options
        return state.dumps(
            {
                "format": _FORMAT,
                "method": options.method,
                "vocabularies": [path.stem for path in options.knowledge.used_vocabularies],
                "boilerplate": extraction.preprocessor.boilerplate_,
                "annotators": _states(extraction.components.values()),
                "extractors": [extractor.name for extractor in extraction.extractors],
                "resources": _states(self.resources),
                "nodes": self.nodes,
                "term_map": self.term_map,
                "learnt_from": self.learnt_from,
            }
        )


def loads(stored: bytes, options: Options) -> FittedPipeline:
    """With the method, components and vocabularies of its build, whatever `options` choose."""
    try:
        saved = state.loads(stored)
    except (BadZipFile, EOFError, KeyError, OSError, ValueError, IndexError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
        raise FacetwireError(
            "This is not a model that this version of Facetwire made. Discover the facets again."
        )
    vocabularies = tuple(saved["vocabularies"])
    for name in vocabularies:
        if name not in options.knowledge.installed_vocabularies:
            raise _missing(name)
    knowledge = replace(options.knowledge, vocabularies=vocabularies, wikipedia=True)
    options = replace(options, knowledge=knowledge, method=saved["method"])

    fitted: dict[str, Any] = {}
    for name, learnt in saved["annotators"].items():
        fitted[name] = _restored(Annotator, name, learnt, fitted, options)
    extractors: list[Extractor] = [fitted[name] for name in saved["extractors"]]
    preprocessor = Preprocessor(options.lexicon, saved["boilerplate"])
    return FittedPipeline(
        options,
        Extraction(preprocessor, fitted, extractors),
        [
            _restored(Resource, name, learnt, fitted, options)
            for name, learnt in saved["resources"].items()
        ],
        state.typed(list[Node], saved["nodes"]),
        state.typed(TermMap, saved["term_map"]),
        saved["learnt_from"],
    )


def learnt_by(stored: bytes) -> Learnt:
    """Needs none of the model's components or vocabularies."""
    saved = state.loads(stored)
    return Learnt(saved["learnt_from"], saved["boilerplate"], saved["annotators"])


def _states(components: Iterable[Component]) -> dict[str, Any]:
    return {component.name: state.state_of(component) for component in components}


def _restored(
    kind: type[Component], name: str, learnt: Any, fitted: dict[str, Any], options: Options
) -> Any:
    if (component := registry.named(kind, name, options)) is None:
        raise _missing(name)
    component.needed = {need: fitted[need] for need in component.needs}
    state.restore(component, learnt)
    return component


def _missing(name: str) -> FacetwireError:
    return FacetwireError(
        f"These facets were found with {name!r}, which is not imported here, so new articles "
        "would miss some. Import it, or run `facetwire reindex` first. In Python, pass your own "
        "extractors and resources again as `components`."
    )
