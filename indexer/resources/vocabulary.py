"""A term's place in the user's vocabularies, and its other names there."""

from collections import defaultdict
from collections.abc import Sequence

from indexer.components import Resource
from indexer.knowledge.settings import KnowledgeSettings
from indexer.knowledge.vocabulary.model import Entry
from indexer.knowledge.vocabulary.names import Glossary, glossaries, name_key
from indexer.terms import Context, Term


class VocabularyPaths(Resource):
    name = "vocabulary"

    def __init__(self, settings: KnowledgeSettings) -> None:
        self._glossaries = glossaries(settings)
        self._extracted: defaultdict[str, list[tuple[Glossary, Entry]]] = defaultdict(list)
        for glossary in self._glossaries:
            for entry in glossary.vocabulary.entries.values():
                key = glossary.term(entry).key
                if key.endswith(")"):
                    self._extracted[key].append((glossary, entry))

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [self._contexts(term) for term in terms]

    def meanings(self, text: str) -> list[str]:
        """The context terms of every entry of this name, even if a build would want proof."""
        labels = (
            concept.label
            for glossary in self._glossaries
            for name in glossary.names.get(name_key(text), [])
            for context in glossary.contexts(name.entry)
            for concept in reversed(context.path)
        )
        return list(dict.fromkeys(labels))

    def _contexts(self, term: Term) -> list[Context]:
        entries = self._extracted.get(term.key) or [
            (glossary, name.entry)
            for glossary in self._glossaries
            for name in glossary.names.get(name_key(term.label), [])
            if not name.is_doubtful and name.fits(term.label)
        ]
        return [context for glossary, entry in entries for context in glossary.contexts(entry)]
