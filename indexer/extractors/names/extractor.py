"""The `names` extractor: people, organisations, events, works and named subjects."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import initials
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.names.aboutness import ABOUT, FILE, article_names
from indexer.extractors.names.evidence import merged, sightings
from indexer.extractors.names.learning import NameModel, learn_names
from indexer.extractors.names.matching import Matcher
from indexer.extractors.names.newcomers import newcomers
from indexer.scorer import Scorer
from indexer.terms import Mention, Term


class NameExtractor(BuiltIn, Extractor):
    name = "names"
    needs = ("embedding", "mentions")
    sample_articles = None  # A sample would miss most of a large archive's people.
    model_: NameModel
    _building = False  # Not saved. A build has already weighed every name in its own articles.

    def fit(self, sample: Sample) -> None:
        self._building = True
        found = sample.map("Gathering names", lambda batch: sightings(batch, self._parser))
        evidence, size, support = merged(found), sample.size, sample.support
        self.model_ = learn_names(evidence, size, support, self._parser, sample.had_node)

    def transform(self, batch: Batch) -> list[list[Mention]]:
        documents, uses, parser = batch.documents, batch["mentions"], self._parser
        terms, in_full = self.matcher.match(documents, uses)
        found = article_names(self.model_, uses, terms, in_full)
        # In a brief, only an outlet must prove that the article is about it.
        brief = np.array([one.is_brief for one in documents])[found.rows]
        least = brief & np.equal(found.features["news-media"], 0)
        weights = np.maximum(Scorer.load(FILE).probabilities(found.features) / ABOUT, least)
        kept = np.flatnonzero(weights >= self.least_weight)
        # The full name comes first.
        order = np.argsort(~in_full[found.uses], kind="stable")
        order = order[np.isin(found.groups.of[order], kept)]
        groups = dict(zip(found.uses[order].tolist(), found.groups.of[order].tolist(), strict=True))
        words = defaultdict(list)
        for use, group in groups.items():
            words[group].append(uses.names[uses.name[use]])
        for use, form in uses.short_forms():
            if use in groups:
                words[groups[use]].append(form)
        mentions: list[list[Mention]] = [[] for _ in documents]
        for at in kept.tolist():
            term = self.matcher.terms[found.terms[at]]
            mentions[found.rows[at]].append(Mention(term, (*words[at],), weights[at].item()))
        if not self._building:
            new = np.flatnonzero((terms < 0) & (uses.in_headline > 0))
            new = new[~uses.holds(lambda name: parser.key(name) in self.model_.terms, new)]
            for row, mention in newcomers(sightings(batch, parser, new), parser):
                mentions[row].append(mention)
        return mentions

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """Not the words that meant the name in one article only, such as "State" or "Agency"."""
        terms, key = self.model_.terms, self._parser.key
        acronyms = () if term.kind == "person" else initials(term.label)
        return [name for name in spellings if terms.get(key(name)) == term or name in acronyms]

    def other_keys(self) -> Mapping[str, Term]:
        return self.model_.terms

    @cached_property
    def _parser(self) -> Parser:
        parser: Parser = self.needed["mentions"].parser
        return parser

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.model_, self._parser)
