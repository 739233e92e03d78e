"""How well a name fits a brief: boosted trees, fitted to model-labelled pairs of the two."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexicon.vectors import unit
from naming.embeddings import Vector
from naming.language.sounds import syllable_count
from naming.phrases import LIGHT_GROUPS, Match
from naming.styles.context import PATTERNS, Context, Draft
from naming.topics import Topic
from naming.weights import fitted, fitted_array

_ORIGINS = ("brief", "field", "news", "simile")
_KINDS = ("podcast", "newsletter", "series", "product")
_PATTERN_COLUMNS = {name: [float(name == other) for other in PATTERNS] for name in PATTERNS}


def relevance(drafts: Sequence[Draft], context: Context) -> Vector:
    """Each draft's expected grade, where bad is 0, fair a half and good 1."""
    priors = fitted("priors")
    record = [priors.get(key(draft), 0.0) for draft in drafts]
    table = np.column_stack([features(drafts, context), record]).astype(np.float32)
    return predict(table, fitted_array("ranker"))


def key(draft: Draft) -> str:
    """What a draft shares with drafts for other briefs, whose labels give it a prior."""
    return draft.form or (draft.name if draft.phrase else "")


def predict(table: Vector, trees: Vector) -> Vector:
    """`trees[tree, node]` is a column and a threshold, or at a leaf a value.

    Every tree is complete, and the children of node n are 2n + 1 and 2n + 2.
    """
    count, size, _ = trees.shape
    columns, values = trees[..., 0].astype(np.intp).ravel(), trees[..., 1].ravel()
    roots = np.arange(count) * size
    nodes = np.zeros((len(table), count), np.intp)
    for _ in range(size.bit_length() - 1):
        at = roots + nodes
        nodes = 2 * nodes + 1 + (np.take_along_axis(table, columns[at], 1) > values[at])
    grades: Vector = values[roots + nodes].sum(axis=1).clip(0, 1)
    return grades


def features(drafts: Sequence[Draft], context: Context) -> Vector:
    """A row for each draft."""
    brief, book, dictionary = context.brief, context.book, context.dictionary
    total = sum(max(cosine, 0.0) for cosine in brief.keywords.values()) or 1.0
    shares = {word: max(cosine, 0.0) / total for word, cosine in brief.keywords.items()}
    best = max(brief.matches, key=lambda match: match.score)
    support: Counter[str] = Counter()
    for match in brief.matches:
        support.update(dict.fromkeys(match.field.phrases, match.score / max(best.score, 0.1)))
    affinities = {match.number: book.affinities(match, brief.vector) for match in brief.matches}
    seeded = {seed.word: seed.similarity for seed in context.seeds}
    pairs = set(zip(brief.words, brief.words[1:], strict=False))

    keywords = np.array([book.vector(word) for word in brief.keywords] or [brief.vector])
    weights = np.array([*shares.values()] or [1.0])

    # The first, the last and the chief keyword tell a subject from its audience or its angle.
    order = np.argsort([brief.words.index(word) for word in brief.keywords] or [0])
    landmarks = np.array([unit(keywords[order[:2]].sum(axis=0)), keywords[order[-1]], keywords[0]])

    def uncovered(match: Match) -> list[float]:
        """How near the keywords come to the field: on average, at worst, and by place."""
        cosines = keywords @ match.vector
        return [float(cosines @ weights), float(cosines[:3].min()), *(landmarks @ match.vector)]

    def word_by_word(match: Match) -> list[float]:
        """How much of a cue the brief says, and how much of the brief the cues say.

        An embedding of the whole blurs "winter beekeeping" with "gardening in winter".
        """
        cues = book.cue_words(match.field)
        said = [(cue @ brief.word_vectors.T).max(axis=1) for cue in cues]
        covered = (keywords @ np.vstack(cues).T).max(axis=1)
        return [
            max(own.min() for own in said),
            max(own.clip(0).sum() - len(own) / 2 for own in said),
            said[0].mean(),
            np.concatenate(said).mean(),
            covered @ weights,
            covered[0],
            covered[order[:2]].max(),
            np.square(covered.clip(0)).sum(),
        ]

    wordwise = np.array([word_by_word(match) for match in brief.matches])
    shortfalls = wordwise.max(axis=0) - wordwise

    def of_field(match: Match) -> list[float]:
        cued = {word for cue in match.cued for word in cue if word in brief.words}
        return [
            match.score,
            match.similarity,
            match.cue_similarity,
            best.score - match.score,
            sum(shares.get(word, 0.0) for word in cued),
            len(match.cued),
            min(map(brief.words.index, cued), default=-1),
            match.score - (match.similarity + match.cue_similarity) / 2,
            len(match.field.phrases),
            len(match.field.words),
            *uncovered(match),
            *(match.field.group == group for group in LIGHT_GROUPS),
        ]

    fields = {
        id(match): [*of_field(match), *wordwise[place], *shortfalls[place], place]
        for place, match in enumerate(brief.matches)
    }
    fields[id(None)] = [-1.0] * len(fields[id(best)])

    @lru_cache(None)
    def of_word(word: str) -> tuple[float, float, int]:
        base = dictionary.singular(word)
        return shares.get(base, 0.0), seeded.get(base, 0.0), syllable_count(word, dictionary)

    def of_topic(topic: Topic | None) -> Sequence[float]:
        if not topic:
            return [-1] * 5
        around = topic.words_before, topic.words_after, topic.is_introduced
        return brief.topics.index(topic), len(topic.words), *around

    def of_draft(draft: Draft) -> list[float]:
        seeds = draft.seeds
        weakest = min(seeds, key=lambda seed: seed.similarity, default=None)
        affinity = affinities[draft.match.number][draft.phrase] if draft.match else -1
        in_brief, in_seeds, syllable_counts = zip(*map(of_word, draft.words), strict=True)
        return [
            *_PATTERN_COLUMNS[draft.pattern],
            *fields[id(draft.match or (seeds[-1].match if seeds else None))],
            affinity,
            affinity - draft.match.cue_similarity if draft.match else -1,
            draft.place,
            draft.clarity,
            draft.flair,
            len(draft.name),
            len(draft.parts),
            sum(syllable_counts),
            sum(in_brief),
            sum(in_seeds),
            support[draft.phrase],
            book.listings[draft.phrase],
            draft.phrase in book.famous,
            draft.words in pairs,
            draft.angle,
            *of_topic(draft.topic),
            brief.words.index(weakest.word) if weakest and weakest.word in shares else -1,
            dictionary.frequency(" ".join(seed.word for seed in seeds)) if seeds[1:] else -1,
            weakest.similarity if weakest else -1,
            weakest.place if weakest else -1,
            _ORIGINS.index(weakest.origin) if weakest else -1,
            dictionary.entry(weakest.word).frequency if weakest else -1,
            bool(seeds) and seeds[0].pos == "n",
            any(seed.word in brief.fragments for seed in seeds),
        ]

    # A coinage means what its seed words mean, and a pun also what it plays on.
    meanings = np.zeros((len(drafts), len(brief.vector)), np.float32)
    for row, draft in zip(meanings, drafts, strict=True):
        for text in [draft.phrase] if draft.phrase else [seed.word for seed in draft.seeds]:
            row += book.vector(text)
    # What the best field leaves unexplained is what makes the brief distinct.
    distinct = unit(brief.vector - best.similarity * best.vector)
    cosines = np.einsum(
        "ij,kj->ik", unit(meanings), np.array([brief.vector, distinct, best.vector, *keywords])
    )
    nearest = np.sort(cosines[:, 3:])
    of_brief = [
        best.score,
        brief.tone.gravity,
        *brief.purpose,
        len(brief.words),
        best.similarity,
        *(brief.kind.name == kind for kind in _KINDS),
    ]
    return np.column_stack(
        [
            [of_draft(draft) for draft in drafts],
            cosines[:, :4],
            cosines[:, 3:] @ weights,
            nearest[:, 0],
            nearest[:, -1],
            nearest[:, -2:][:, 0],
            np.tile(of_brief, (len(drafts), 1)),
        ]
    ).astype(np.float32)
