"""What a build learnt, as stored in the engine: JSON and plain arrays in a zip, with no pickle."""

import io
from typing import Any, Literal, NamedTuple

import numpy as np
import orjson

from indexer.analysis.extraction import Extraction
from indexer.analysis.tree.directory import Directory, Entry
from indexer.analysis.tree.draft import Link
from indexer.annotators.embedding import Space
from indexer.annotators.mentions.parsing import Usage
from indexer.document import Document
from indexer.extractors.names.extractor import NameModel
from indexer.extractors.stories.extractor import Story, StoryModel
from indexer.extractors.subjects.keyphrases import KeyphraseModel
from indexer.extractors.topics.classifier import TopicModel
from indexer.terms import Term

_TOPIC_ARRAYS = ("examples", "sections", "popularity")
_SPACE_ARRAYS = ("idf", "weights", "mean", "basis")


class Model(NamedTuple):
    extraction: Extraction
    directory: Directory
    method: Literal["default", "paper"]
    extractors: list[str]  # those that the build used
    resources: list[str]
    vocabularies: list[str]


def dump(model: Model) -> bytes:
    learnt, topics = model.extraction, model.extraction.topics
    facts = {
        "method": model.method,
        "extractors": model.extractors,
        "resources": model.resources,
        "vocabularies": model.vocabularies,
        "boilerplate": learnt.boilerplate,
        "names": vars(learnt.names),
        "keyphrases": learnt.keyphrases.phrases,
        "stories": learnt.stories.stories,
        "topics": topics
        and {"topics": topics.topics, "words": topics.space.words, "cues": topics.cues},
        "directory": vars(model.directory),
    }
    arrays: dict[str, Any] = {
        "facts": np.frombuffer(orjson.dumps(facts, default=tuple), np.uint8),
        "keyphrases": learnt.keyphrases.directions,
        "stories": learnt.stories.directions,
    }
    if topics:
        arrays |= {name: getattr(topics.space, name) for name in _SPACE_ARRAYS}
        arrays |= {name: getattr(topics, name) for name in _TOPIC_ARRAYS}
    stored = io.BytesIO()
    np.savez(stored, allow_pickle=False, **arrays)
    return stored.getvalue()


def load(stored: bytes) -> Model:
    arrays = dict(np.load(io.BytesIO(stored), allow_pickle=False))
    facts = orjson.loads(arrays["facts"].tobytes())
    names, directory, topics, space = facts["names"], facts["directory"], None, None
    if facts["topics"]:
        space = Space(facts["topics"]["words"], *(arrays[name] for name in _SPACE_ARRAYS))
    if "stories" not in facts:
        _complete_first_release(facts, arrays, space)
    if space:
        examples, sections, popularity = (arrays[name] for name in _TOPIC_ARRAYS)
        keys, cues = facts["topics"]["topics"], facts["topics"]["cues"]
        topics = TopicModel(keys, space, examples, sections, popularity, cues)
    keyphrases = KeyphraseModel(facts["keyphrases"], arrays["keyphrases"])
    stories = StoryModel([Story(*story) for story in facts["stories"]], arrays["stories"])
    terms = {key: Term(*term) for key, term in names["terms"].items()}
    name_model = NameModel(
        Usage(*map(tuple, names["usage"])),
        terms,
        names["towns"],
        names["sources"],
        names["countries"],
    )
    entries = {
        key: Entry([Link(*link) for link in links], context)
        for key, (links, context) in directory["entries"].items()
    }
    return Model(
        Extraction(facts["boilerplate"], name_model, keyphrases, stories, topics),
        Directory(entries, directory["votes"]),
        facts["method"],
        facts["extractors"],
        facts["resources"],
        facts["vocabularies"],
    )


def _complete_first_release(
    facts: dict[str, Any], arrays: dict[str, Any], space: Space | None
) -> None:
    """Its models learnt no stories or cues. A keyphrase's own words stand in for its articles."""
    facts["stories"] = []
    arrays["keyphrases"] = arrays["stories"] = np.empty((0, 0), np.float32)
    if space:
        facts["topics"]["cues"] = {}
        phrases = [Document("", phrase) for phrase in facts["keyphrases"]]
        arrays["keyphrases"] = space.place(phrases)[1]
