"""What each resource says about one term, outside any corpus."""

from indexer import registry
from indexer.components import Resource
from indexer.hierarchies.taxonomy import taxonomy
from indexer.options import Options
from indexer.resources.places import PlacePaths
from indexer.resources.topics import TopicPaths
from indexer.resources.wordnet import PlainHypernyms
from indexer.terms import Term, subject_term
from indexer.text.phrases import phrase_codes
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer


def lookup(text: str, options: Options) -> dict[str, list[str]]:
    """Context terms by resource, the nearest first. `roles` is absent: it learns from a corpus."""
    key, [code] = term_key(text), phrase_codes([text])
    places, topics = gazetteer(options.lexicon), taxonomy(options.lexicon)
    place = places.likeliest(key)
    cued = [
        term
        for term, branch in zip(topics.terms, topics.branches, strict=True)
        if code in phrase_codes([term.label, *branch.facts["cues"]])
    ]
    term = Term("subject", key, text)
    questions: dict[str, tuple[Resource, list[Term]]] = {
        "places": (PlacePaths(options.lexicon), [Term("place", place, text)] if place else []),
        "topics": (TopicPaths(options.lexicon), [subject_term(key), *cued]),
        "wordnet": (PlainHypernyms(options.lexicon), [term]),
    }
    for entry in registry.RESOURCES:
        if entry.knowledge in options.knowledge.sources:
            questions[entry.make.name] = entry.make(options.knowledge), [term]
    found = {}
    for name, (resource, terms) in questions.items():
        paths = (context.path for contexts in resource.transform(terms) for context in contexts)
        found[name] = [*dict.fromkeys(concept.label for path in paths for concept in path[::-1])]
    return found
