"""The original and the added terms of each article, from which df and df_C are counted."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from scipy.sparse import csr_array

from discovery.matrices import incidence
from indexer.steps.dataset import Dataset
from indexer.steps.extraction import Annotations, Cleaned
from indexer.terms import Expansion
from indexer.text.phrases import PhraseTable, phrase_codes
from indexer.workers import Part
from lexicon.codes import document_frequencies
from lexicon.words import words

Extracted = tuple[Part[Cleaned], Part[list[Annotations]]]  # one batch

_LONGEST_TERM = 200


def counted_form(label: str) -> str:
    """A label as it is counted."""
    return " ".join(words(label))[:_LONGEST_TERM]


class BatchTerms(NamedTuple):
    keys: list[str]  # of the English articles
    original: csr_array  # those articles by the candidates
    added: csr_array  # Only what expansion adds, so that df_C is the sum of two counts.
    others: dict[int, int]  # the df of the other words, by code


class Frequencies(NamedTuple):
    original: Mapping[str, int]  # df
    added: Mapping[str, int]  # df_C less df
    others: Sequence[int]  # the df of each other word, which sets the scale of ranks


class TermLister:
    """An article's original terms are those in its text, in any case and number."""

    def __init__(self, expansion: Expansion) -> None:
        labels = {
            term: {concept.label for _, context in found for concept in context.path}
            for term, found in expansion.items()
        }
        forms = {label: counted_form(label) for label in sorted(set().union(*labels.values()))}
        self.candidates = sorted(set(forms.values()) - {""})  # every term that expansion can add
        columns = {form: column for column, form in enumerate(self.candidates)}
        self._columns = {label: columns[form] for label, form in forms.items() if form}
        self._contexts = {
            term: [self._columns[label] for label in found if forms[label]]
            for term, found in labels.items()
        }

    @cached_property
    def _table(self) -> tuple[PhraseTable, csr_array, list[int]]:
        """The labels, those labels by the candidates, and their codes."""
        table, columns = PhraseTable([*self._columns]), [*self._columns.values()]
        where, shape = (table.places, columns), (table.size, len(self.candidates))
        return table, csr_array(([1] * table.size, where), shape), phrase_codes(self._columns)

    def __call__(self, batch: Extracted) -> BatchTerms:
        documents, (table, candidates, codes) = batch[0].load().documents, self._table
        contexts = (
            {column for _, mention in one.mentions for column in self._contexts[mention.term]}
            for one in batch[1].load()
            if one.english
        )
        original = table.find(documents).total() @ candidates > 0
        added = (incidence(contexts, len(self.candidates)) > 0) > original
        others = document_frequencies(document.codes for document in documents)
        for code in codes:
            others.pop(code, None)
        return BatchTerms([document.key for document in documents], original, added, others)


# In how many articles each term is listed.
TermCounter = Callable[[Dataset, Sequence[Extracted], TermLister], Frequencies]


def count_in_memory(
    corpus: Dataset, batches: Sequence[Extracted], lister: TermLister
) -> Frequencies:
    """For use without an engine."""
    original, added, others = Counter[str](), Counter[str](), Counter[int]()
    for terms in corpus.map("Counting terms", lister, batches):
        original.update(map(lister.candidates.__getitem__, terms.original.indices.tolist()))
        added.update(map(lister.candidates.__getitem__, terms.added.indices.tolist()))
        others.update(terms.others)
    return Frequencies(original, added, [*others.values()])
