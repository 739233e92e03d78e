"""The `subsumption` resource: a place for each subject that no hierarchy lists."""

from collections import defaultdict
from collections.abc import Sequence

from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.hierarchies.taxonomy import FACET, taxonomy
from indexer.resources.subjects.restating import Restatements
from indexer.resources.subjects.subsuming import Subsumer
from indexer.terms import Context, Term, same_name
from lexicon.english import english

_PROPS = ("artifact", "communication", "event")  # WordNet's categories
_NO_NODE = Context("under", (), FACET)


class SubjectPaths(BuiltIn, Resource):
    name = "subsumption"
    needs = ("keyphrases",)
    kinds = ("subject",)
    expands_later = False

    def fit(self, corpus: CorpusTerms) -> None:
        matrix, outline = corpus.matrix, corpus.outline()
        topics, words = taxonomy(self.lexicon), english(self.lexicon)
        unplaced = [term for term in matrix.terms if self._is_unplaced(term, corpus)]
        subjects = self.needed["keyphrases"].evidence
        others = {t.key: t.label for t in unplaced if t.kind == "subject" and t.key not in subjects}
        meanings = dict(zip(others, self.lexicon.encoder().encode([*others.values()]), strict=True))
        meanings |= {key: subject.meaning for key, subject in subjects.items()}
        settings = {key: subject.setting for key, subject in subjects.items()}
        restated = Restatements(matrix, outline, meanings, topics, words)
        subsumer = Subsumer(matrix, outline, meanings, settings, topics, words, corpus.support)

        # A subject that a topic, a name or a place already stands for gets no second node.
        taken = {same_name(candidate.label) for candidate in outline.nodes.values()}
        taken |= {same_name(term.label) for term in matrix.extractors if term.kind == "person"}
        self._contexts: dict[Term, Context] = {}
        siblings: dict[str, list[Term]] = defaultdict(list)
        for term in unplaced:
            if same_name(term.label) in taken or restated.is_a_topic(term):
                self._contexts[term] = _NO_NODE
                continue
            taken.add(same_name(term.label))
            has_fallback = any(one.facet for _, one in corpus.contexts[term])
            if not has_fallback and not matrix.is_name(term) and self._is_a_prop(term):
                continue
            parent = subsumer.parent(term, only_close=has_fallback)
            if parent and not restated.shortens_a_cue(term, parent):
                siblings[parent].append(term)
        for parent, terms in siblings.items():
            self._contexts |= subsumer.hang(terms, parent)

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [[self._contexts[term]] if term in self._contexts else [] for term in terms]

    def _is_unplaced(self, term: Term, corpus: CorpusTerms) -> bool:
        sources = (source for source, context in corpus.contexts[term] if context.facet)
        return (
            term.kind in self.kinds
            and corpus.matrix.may_have_node(term)
            and corpus.matrix.counts[term] >= corpus.support
            and all(corpus.policies[source].strict for source in sources)
        )

    def _is_a_prop(self, term: Term) -> bool:
        """True for a made thing that is only part of the scene: wreckage, a medal."""
        entry = english(self.lexicon).noun(term.label.lower()) if " " not in term.key else None
        return entry is not None and entry.category in _PROPS
