"""What each resource says about one term, outside any corpus."""

from indexer import knowledge
from indexer.hierarchies.taxonomy import taxonomy
from indexer.options import Options
from indexer.resources.places import PlacePaths
from indexer.resources.wordnet import PlainHypernyms
from indexer.terms import Resource, Term, subject_term
from indexer.text.phrases import phrase_code
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer


def lookup(text: str, options: Options) -> dict[str, list[str]]:
    """Context terms by resource, the nearest first. `roles` is absent: it learns from a corpus."""
    key, code = term_key(text), phrase_code(text)
    places, topics = gazetteer(options.lexicon), taxonomy(options.lexicon)
    place = places.likeliest(key)
    cued = [
        term
        for term, branch in zip(topics.terms, topics.branches, strict=True)
        if code in map(phrase_code, [term.label, *branch.facts["cues"]])
    ]
    term = Term("subject", key, text)
    questions: dict[str, tuple[Resource, list[Term]]] = {
        "places": (PlacePaths(options.lexicon), [Term("place", place, text)] if place else []),
        "topics": (topics, [subject_term(key), *cued]),
        "wordnet": (PlainHypernyms(options.lexicon), [term]),
        **{name: (make(), [term]) for name, make in knowledge.resources(options.knowledge).items()},
    }
    return {
        name: list(
            dict.fromkeys(
                concept.label
                for contexts in resource.expand(terms)
                for context in contexts
                for concept in reversed(context.path)
            )
        )
        for name, (resource, terms) in questions.items()
    }
