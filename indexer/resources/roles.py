"""The `roles` resource: where a name stands in the facet of its type."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from discovery.draft import Policy
from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.uses import initials
from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.hierarchies.kinds import LANDMARKS, by_ending, kinds, story_kind
from indexer.hierarchies.taxonomy import taxonomy
from indexer.term_matrix import TermMatrix
from indexer.terms import FACETS, Concept, Context, Term, node_id
from lexicon.folding import term_key
from lexicon.places.gazetteer import FACET as PLACES
from lexicon.words import FUNCTION_WORDS


class RolePaths(BuiltIn, Resource):
    name = "roles"
    needs = ("names",)
    kinds = (*FACETS, "place")
    policy = Policy(groups=True, estimated=True, short_lists={node_id(FACETS["person"]): 12})
    expands_later = False

    def fit(self, corpus: CorpusTerms) -> None:
        names = self.needed["names"].model_
        stories = [
            term
            for term in corpus.matrix.terms
            if term.kind == "event" and term.key not in names.kinds and story_kind(term.label)
        ]
        sections, contexts = self._sections(stories, corpus.matrix), {}
        for term in corpus.matrix.terms:
            classified = names.kinds.get(term.key)
            if term in sections:
                contexts[term] = _of_story(term, sections[term])
            elif term.kind in FACETS:
                path = kinds()[_kind(term, classified, corpus.contexts[term])].path
                contexts[term] = Context("broader", path[1:], FACETS[term.kind])
            elif term.kind == "place" and classified == LANDMARKS.key:
                contexts[term] = Context("broader", (LANDMARKS,), PLACES)
        self._contexts = _nested(contexts, corpus.matrix, names.terms)

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [[self._contexts[term]] if term in self._contexts else [] for term in terms]

    def _sections(self, stories: Sequence[Term], terms: TermMatrix) -> dict[Term, Counter[str]]:
        """For each story, how many of its articles' topics are under each top-level topic."""
        topics, found = taxonomy(self.lexicon), {story: Counter[str]() for story in stories}
        own = terms.matrix[:, [terms.columns[story] for story in stories]]
        shared = (own.T @ terms.matrix).tocoo()
        for row, column, count in zip(shared.row, shared.col, shared.data, strict=True):
            if (other := terms.terms[column]).kind == "topic" and (path := topics.path(other)):
                found[stories[row]][path[0].key] += int(count)
        return found


def _of_story(term: Term, sections: Counter[str]) -> Context:
    """By its noun and its articles' topics: "the England attack" may be of bowlers."""
    # A third is enough, since the noun itself draws articles to its usual topic.
    main = sorted(key for key, count in sections.items() if 3 * count >= sections.total())
    if kind := story_kind(term.label, *main):
        fitting = sum(sections[key] for key in kind.listed("topics") or sections)
        if 5 * fitting >= sections.total():
            return Context("broader", kind.path, FACETS[term.kind])
    return Context("under", (), FACETS[term.kind])


def _kind(term: Term, classified: str | None, contexts: Sequence[tuple[str, Context]]) -> str:
    """The classifier's kind, unless other resources' descriptions narrow it.

    A term that `names` never saw has only those, and its own head noun.
    """
    if not classified or kinds()[classified].path[0].key != term.kind:
        head = grammar.head(term.label)
        by_head = head[1] if head and head[0] == term.kind else None
        classified = by_head if by_head and _is_harmless(by_head) else term.kind
    descriptions = (one.path[-1].label for _, one in contexts if one.relation == "description")
    votes = Counter(_described(term, phrase) for phrase in descriptions)
    above = kinds()[classified].path
    for kind, _ in votes.most_common():
        if kind and _is_harmless(kind) and kinds()[kind].path[: len(above)] == above:
            return kind
    return classified


def _is_harmless(kind: str) -> bool:
    return not kinds()[kind].facts.get("damaging")


def _described(term: Term, phrase: str) -> str | None:
    """The kind that lists the head of a phrase such as "Chancellors of Germany"."""
    words = phrase.lower().replace("-", " ").split()
    head = [*takewhile(lambda word: word not in FUNCTION_WORDS, words)]
    return by_ending(grammar.nouns(term.kind), head)


def _nested(
    contexts: Mapping[Term, Context], terms: TermMatrix, names: Mapping[str, Term]
) -> dict[Term, Context]:
    """With each part under a larger whole of its kind. `names` has terms by each of their keys."""
    found = dict(contexts)
    for part in (term for term in terms.terms if term.kind == "organisation" and term in contexts):
        for name in (part.label, *sorted(terms.spellings.get(part, ()))):
            for whole in _wholes(name, names):
                if whole.kind != part.kind or terms.counts.get(whole, 0) <= terms.counts[part]:
                    continue
                # Manchester City Council is no part of the club.
                path, above = contexts[part].path, contexts[whole].path
                if path[:1] == above[:1] and "sports-teams" not in dict(path):
                    own = Concept(whole.key, whole.label)
                    found[part] = contexts[part]._replace(path=(*found[whole].path, own))
    return found


def _wholes(name: str, names: Mapping[str, Term]) -> Iterator[Term]:
    """Those whose names start this one, such as the EU of "EU Commission", the longest last."""
    words = name.split()
    for length in range(1, len(words)):
        start = " ".join(words[:length])
        # A Department of Health and Ageing is no part of the Department of Health.
        whole = names.get(term_key(start))
        if whole and {"and", "&", "of"}.isdisjoint(words[length - 1 : length + 1]):
            # Nor is Dow Jones part of a Dow that is short for Dow Chemical.
            plain = (whole.label, *initials(whole.label), *grammar.CHAMBERS)
            if length > 1 or start.replace(".", "") in plain:
                yield whole
