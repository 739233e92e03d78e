"""A kind for a name that no article describes, from what the encoder has heard of it."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from indexer.annotators.mentions import grammar
from indexer.hierarchies.branches import Branch
from indexer.hierarchies.taxonomy import taxonomy
from indexer.terms import Term, TermKind
from lexicon import Lexicon
from lexicon.english import english
from lexicon.vectors import Vectors, unit

_LIKE, _AHEAD = 0.36, 0.09  # cosines
# Of others the encoder knows too little: it takes Mark Judge for one.
_FAMILIAR = ("companies", "news-media", "bands", "artists")
_NAME_SHARE = 0.55
_WORDS_OF_A_KIND = 6


def guess(
    term: Term, known: Branch | None, topics: Mapping[str, float], lexicon: Lexicon
) -> Branch | None:
    """A kind below the `known` one, if the name and the topics of its articles leave no doubt."""
    kinds = list(grammar.kinds(term.kind).values())
    above = known.path if known else ()
    open_to = [at for at, kind in enumerate(kinds) if kind.path[:-1][: len(above)] == above]
    if not open_to or term.kind == "event" or grammar.is_body(term.label):
        return known
    words = term.label.lower().split()
    if not known and words[1:] and all(map(english(lexicon).lemma, words)):
        return None  # The encoder would go by the words: Rural Affairs is no farming company.
    field, vectors = taxonomy(lexicon), _kind_vectors(term.kind, lexicon)
    setting = unit(np.array([*topics.values()]) @ field.vectors[[field.places[k] for k in topics]])
    name = lexicon.encoder().encode([term.label], 16)[0]
    likeness = vectors @ (_NAME_SHARE * name + (1 - _NAME_SHARE) * setting)
    best = max(open_to, key=likeness.__getitem__)
    path = kinds[best].path
    rivals = (
        at for at in open_to if kinds[at].path[-1] not in path and path[-1] not in kinds[at].path
    )
    lead = likeness[best] - max(map(likeness.__getitem__, rivals), default=0)
    sure = likeness[best] >= _LIKE and lead >= _AHEAD and path[0].key in _FAMILIAR
    return kinds[best] if sure else known


@cache
def _kind_vectors(kind: TermKind, lexicon: Lexicon) -> Vectors:
    texts = [
        ", ".join(
            [
                branch.facts["label"],
                *branch.listed("nouns")[:_WORDS_OF_A_KIND],
                *branch.listed("fields")[:_WORDS_OF_A_KIND],
            ]
        )
        for branch in grammar.kinds(kind).values()
    ]
    vectors = lexicon.encoder().encode(texts, 40)
    return unit(vectors - 0.6 * vectors.mean(axis=0))
