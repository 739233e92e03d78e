"""What a build learnt, as stored in the engine: JSON and plain arrays in a zip, with no pickle."""

import io
from typing import Literal, NamedTuple

import numpy as np
import orjson

from indexer.analysis.extraction import Extraction
from indexer.analysis.names.extractor import NameModel
from indexer.analysis.names.parsing import Usage
from indexer.analysis.topics.classifier import TopicModel
from indexer.analysis.topics.space import Space
from indexer.analysis.tree.directory import Directory, Entry
from indexer.analysis.tree.draft import Link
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
        "keyphrases": learnt.keyphrases,
        "topics": topics and {"topics": topics.topics, "words": topics.space.words},
        "directory": vars(model.directory),
    }
    arrays = {"facts": np.frombuffer(orjson.dumps(facts, default=tuple), np.uint8)}
    if topics:
        arrays |= {name: getattr(topics.space, name) for name in _SPACE_ARRAYS}
        arrays |= {name: getattr(topics, name) for name in _TOPIC_ARRAYS}
    stored = io.BytesIO()
    np.savez(stored, allow_pickle=False, **arrays)
    return stored.getvalue()


def load(stored: bytes) -> Model:
    arrays = np.load(io.BytesIO(stored), allow_pickle=False)
    facts = orjson.loads(arrays["facts"].tobytes())
    names, directory, topics = facts["names"], facts["directory"], None
    if facts["topics"]:
        space = Space(facts["topics"]["words"], *(arrays[name] for name in _SPACE_ARRAYS))
        topics = TopicModel(
            facts["topics"]["topics"], space, *(arrays[name] for name in _TOPIC_ARRAYS)
        )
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
        Extraction(facts["boilerplate"], name_model, facts["keyphrases"], topics),
        Directory(entries, directory["votes"]),
        facts["method"],
        facts["extractors"],
        facts["resources"],
        facts["vocabularies"],
    )
