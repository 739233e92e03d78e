"""Which candidates are worth scoring: those that obey the controls, are not profane, and differ."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from naming.language.dictionary import Dictionary
from naming.profanity import ProfanityFilter
from naming.records import Candidate
from naming.request import Request
from naming.text import words_in


def admissible(
    candidates: Iterable[Candidate],
    request: Request,
    dictionary: Dictionary,
    profanity: ProfanityFilter,
) -> Iterator[Candidate]:
    """In their order, until a style has used a part several times more than the list could."""
    included, own_words = request.included, request.own_words
    plurals = (word for word in request.avoided if not dictionary.entry(word).pos)
    avoided = [*request.avoided, *filter(None, (dictionary.entry(word).base for word in plurals))]
    # The description's own words and phrases are not suggestions.
    seen = {*own_words, *map("".join, pairwise(words_in(request.text)))}
    used: Counter[tuple[str, str]] = Counter()
    plenty = 6 + request.count // 5
    for candidate in candidates:
        letters = candidate.letters
        keys = [(candidate.style, part) for part in candidate.parts if part not in included]
        if (
            request.min_length <= len(letters) <= request.max_length
            and (not included or any(word in letters for word in included))
            and not any(word in letters or word in candidate.words for word in avoided)
            and all(used[key] < plenty for key in keys)
        ):
            used.update(keys)
            if letters not in seen and (
                request.allow_offensive or not profanity.offends(candidate.name, own_words)
            ):
                seen.add(letters)
                yield candidate


def most_like(
    given: Candidate, candidates: Iterable[Candidate]
) -> tuple[Candidate, list[Candidate]]:
    """The name as it was made, if it was, and the other candidates with the most similar first."""
    made = list(candidates)
    model = next((c for c in made if c.letters == given.letters), given)
    others = (c for c in made if c.letters != given.letters)
    return model, sorted(others, key=lambda c: -similarity(c, model))


def similarity(candidate: Candidate, model: Candidate | None) -> float:
    """The share of its appeal that a name keeps under "more like this"."""
    if model is None:
        return 1.0
    shares_a_word = not set(model.words).isdisjoint(candidate.words)
    return 0.3 + 0.55 * shares_a_word + 0.15 * (candidate.style == model.style)
