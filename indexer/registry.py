"""The built-in components, and which of them a build's options choose."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from es_mappings.errors import FacetwireError
from indexer.annotators.embedding import Embedder
from indexer.annotators.events.annotators import EventFinder, Reporter
from indexer.annotators.mentions.annotator import MentionFinder, RunFinder
from indexer.components import Annotator, Component, Extractor, Resource
from indexer.extractors.names.extractor import NameExtractor
from indexer.extractors.places.extractor import PlaceExtractor
from indexer.extractors.stories.extractor import StoryExtractor
from indexer.extractors.subjects.extractor import KeyphraseExtractor
from indexer.extractors.topics.extractor import TopicExtractor
from indexer.extractors.vocabulary import VocabularyTerms
from indexer.extractors.wikipedia import WikipediaTerms
from indexer.options import Options
from indexer.resources.names import NameFacets
from indexer.resources.places import PlacePaths
from indexer.resources.roles import RolePaths
from indexer.resources.subsumption import SubsumedPaths
from indexer.resources.topics import TopicPaths
from indexer.resources.vocabulary import VocabularyPaths
from indexer.resources.web import WebSnippets
from indexer.resources.wikipedia import WikipediaGraph, WikipediaKinds, WikipediaSynonyms
from indexer.resources.wordnet import Hypernyms, PlainHypernyms


class Registration(NamedTuple):
    setting: str | None  # its name in FACETWIRE_EXTRACTORS or FACETWIRE_RESOURCES; None is always
    make: Any  # its class
    method: str | None = None  # the only FACETWIRE_METHOD that uses it
    knowledge: str | None = None  # the outside knowledge that it reads, and is made with


ANNOTATORS = tuple(
    Registration(None, one) for one in (Embedder, Reporter, EventFinder, RunFinder, MentionFinder)
)
# In order of precedence.
EXTRACTORS = (
    Registration("names", NameExtractor),
    Registration("names", PlaceExtractor),
    Registration("stories", StoryExtractor, "default"),
    Registration("keyphrases", KeyphraseExtractor),
    Registration("topics", TopicExtractor, "default"),
    Registration("wikipedia", WikipediaTerms, knowledge="wikipedia"),
    Registration("vocabulary", VocabularyTerms, knowledge="vocabulary"),
)
# Each sees the contexts from those before it. A user's own resources come first.
RESOURCES = (
    Registration("places", PlacePaths),
    Registration("vocabulary", VocabularyPaths, knowledge="vocabulary"),
    Registration("topics", TopicPaths, "default"),
    Registration("wordnet", Hypernyms, "default"),
    Registration("wordnet", PlainHypernyms, "paper"),
    Registration("wikipedia-graph", WikipediaGraph, knowledge="wikipedia"),
    Registration("wikipedia-synonyms", WikipediaSynonyms, knowledge="wikipedia"),
    Registration("wikipedia-kinds", WikipediaKinds, knowledge="wikipedia"),
    Registration("web", WebSnippets, knowledge="web"),
    Registration("roles", RolePaths, "default"),
    Registration(None, NameFacets, "default"),
    Registration(None, SubsumedPaths, "default"),
)


class Components(NamedTuple):
    annotators: list[Annotator]  # the extractors and all that is needed, each after its needs
    extractors: list[str]  # names of those whose terms count
    resources: list[Resource]


def components(options: Options) -> Components:
    """Unfitted ones. The user's own objects are copied, so that fitting leaves them unchanged."""
    own = [_adapted(copy(component), options) for component in options.components]
    extractors = [one for one in own if isinstance(one, Extractor)]
    extractors += _chosen(EXTRACTORS, options.extractors, options, "extractor")
    if options.knowledge.replaces_topics:
        extractors = [one for one in extractors if not isinstance(one, TopicExtractor)]
    resources = [one for one in own if isinstance(one, Resource)]
    resources += _chosen(RESOURCES, options.resources, options, "resource")
    for group in extractors, resources:
        names = [one.name for one in group]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise FacetwireError(f"Two components are named {twice!r}. Give yours another `name`.")

    entries = (entry for entry in (*ANNOTATORS, *EXTRACTORS) if not entry.knowledge)
    others = [_made(entry, options) for entry in entries]
    known = {one.name: one for one in (*others, *own, *extractors) if isinstance(one, Annotator)}
    chosen = [extractor.name for extractor in extractors]
    wanted = [EventFinder.name, *chosen, *(need for one in resources for need in one.needs)]
    return Components(_in_order(wanted, known), chosen, resources)


def named(kind: type[Component], name: str, options: Options) -> Component | None:
    """An unfitted annotator or resource, if it is available."""
    for component in options.components:
        if isinstance(component, kind) and component.name == name:
            return _adapted(copy(component), options)
    for entry in (*ANNOTATORS, *EXTRACTORS, *RESOURCES):
        fits = issubclass(entry.make, kind) and entry.make.name == name
        if fits and entry.method in (None, options.method) and _is_installed(entry, options):
            return _made(entry, options)
    return None


def available(table: Iterable[Registration], options: Options) -> list[str]:
    """The names that a setting may choose among."""
    names = (entry.setting for entry in table if _is_installed(entry, options))
    return list(dict.fromkeys(filter(None, names)))


def _is_installed(entry: Registration, options: Options) -> bool:
    return entry.knowledge is None or entry.knowledge in options.knowledge.sources


def _made(entry: Registration, options: Options) -> Component:
    return _adapted(entry.make(options.knowledge if entry.knowledge else options.lexicon), options)


def _adapted(component: Component, options: Options) -> Component:
    if isinstance(component, Extractor) and options.method == "paper":
        component.least_weight = 0  # For the paper, every term found is important.
    return component


def _chosen(
    table: Sequence[Registration], names: Sequence[str] | None, options: Options, what: str
) -> list[Any]:
    choices = available(table, options)
    if unknown := sorted(set(names or ()).difference(choices)):
        raise FacetwireError(
            f"No {what} named {unknown[0]!r} is available. Choose from: {', '.join(choices)}."
        )
    return [
        _made(entry, options)
        for entry in table
        if entry.setting in (None, *(choices if names is None else names))
        and entry.method in (None, options.method)
    ]


def _in_order(wanted: list[str], known: Mapping[str, Annotator]) -> list[Annotator]:
    needs: dict[str, Sequence[str]] = {}
    while wanted:
        name, *wanted = wanted
        if name not in known:
            raise FacetwireError(
                f"A component needs {name!r}, which is none of these: {', '.join(known)}."
            )
        if name not in needs:
            needs[name] = known[name].needs
            wanted += needs[name]
    try:
        return [known[name] for name in TopologicalSorter(needs).static_order()]
    except CycleError as error:
        raise FacetwireError(f"Components need each other: {', '.join(error.args[1])}.") from None
