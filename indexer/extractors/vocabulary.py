"""The entries of the user's vocabularies that an article names or is about."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from indexer.components import Batch, Extractor
from indexer.document import Document
from indexer.knowledge.phrases import Match, PhraseFinder
from indexer.knowledge.settings import KnowledgeSettings
from indexer.knowledge.vocabulary.meaning import Gist, GistReader, Taxonomy
from indexer.knowledge.vocabulary.model import Vocabulary
from indexer.knowledge.vocabulary.names import Glossary, Name, name_key
from indexer.terms import Mention, Term


class VocabularyTerms(Extractor):
    name = "vocabulary"
    gives_nodes = False

    def __init__(self, settings: KnowledgeSettings) -> None:
        # Loaded now, so that a worker on another machine is sent them.
        self._settings, self._vocabularies = (
            settings,
            [*map(Vocabulary.load, settings.used_vocabularies)],
        )

    def transform(self, batch: Batch) -> list[list[Mention]]:
        return [*map(self._mentions, batch.documents)]

    @cached_property
    def _glossaries(self) -> list[Glossary]:
        return [Glossary(vocabulary, self._settings) for vocabulary in self._vocabularies]

    @cached_property
    def _gists(self) -> GistReader | None:
        return next((GistReader(each.lexicon) for each in self._glossaries if each.lexicon), None)

    @cached_property
    def _matchers(self) -> list["_Matcher"]:
        return [*map(_Matcher, self._glossaries)]

    def _mentions(self, document: Document) -> list[Mention]:
        gist = self._gists.read(document) if self._gists else None
        found: dict[Term, Mention] = {}
        for matcher in self._matchers:
            for mention in matcher.mentions(document, gist):
                first = found.setdefault(mention.term, mention)
                found[mention.term] = first._replace(weight=max(first.weight, mention.weight))
        return list(found.values())


class _Matcher:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        lexicon = glossary.lexicon
        self._taxonomy = Taxonomy(glossary.vocabulary, lexicon) if lexicon else None
        keys = [key.split() for key in glossary.names]
        starts = {" ".join(key[:length]) for key in keys for length in range(1, len(key))}
        self._finder = PhraseFinder(lambda key: (glossary.names.get(key), key in starts), name_key)

    def mentions(self, document: Document, gist: Gist | None) -> Iterator[Mention]:
        taxonomy = self._taxonomy
        likeness = taxonomy.likeness(gist.vector) if taxonomy and gist else None
        uses: defaultdict[str, list[Match[list[Name]]]] = defaultdict(list)
        for match in self._finder.find(document.text):
            names = [name for name in match.entry if name.fits(match.words)]
            if names and names[0].is_doubtful and taxonomy and likeness is not None:
                support = {name: taxonomy.support(likeness, name.entry) for name in names}
                best = max(names, key=support.__getitem__)
                in_name = match.in_longer_name and match.offset >= document.body_start
                names = [best] if support[best] >= 1 and not in_name else []
            for name in names:
                uses[name.entry.key].append(match)
        for key, matches in uses.items():
            yield Mention(
                self._glossary.term(self._glossary.vocabulary.entries[key]),
                tuple(dict.fromkeys(match.words for match in matches)),
                document.prominence([match.offset for match in matches]),
            )
        if gist and taxonomy and likeness is not None and (entry := taxonomy.place(likeness)):
            yield Mention(self._glossary.term(entry), tuple(gist.keywords[:3]), 1.0)
