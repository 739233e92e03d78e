"""The features by which a name's kind is told: its spelling, its embedding and its contexts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

import numpy as np

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.evidence import MentionContext
from indexer.extractors.names.variants import Candidate
from indexer.extractors.names.word_vectors import word_vectors
from indexer.hierarchies.kinds import kinds
from lexicon.vectors import Vectors, unit
from lexicon.words import FUNCTION_WORDS, singular

# Where a word that the table of kinds lists was found, and in which of its lists.
_LISTED = ("before", "after", "staff", "fields", "heads", "marks")
# The rest are cosines with all of a kind's listed words.
CUES = (*_LISTED, "words before", "words after", "articles")
_TOKEN = re.compile(r"['’]s\b|\w[\w-]*|[^\w\s]")
_APPOSITIONS = (",", "is", "was", "(", "–")
_FILLERS = frozenset((*_APPOSITIONS, "a", "an", "the", "who", "which", "its", "their"))
_STOPS = frozenset('.;:!?"“”')
_BEFORE, _AFTER = 4, 8  # tokens
_DECAY = 0.7  # of a word's weight, with each step away from the name


class NameFeatures(NamedTuple):
    """Each has a row for every name."""

    named: list[dict[str, float]]
    vectors: Vectors  # of the name, the words before it, the words after it and its articles
    cues: Vectors  # by kind and by cue, the evidence for that kind or a narrower one


def name_features(
    candidates: Sequence[Candidate], embeddings: Vectors, parser: Parser
) -> NameFeatures:
    named, cues = [], np.zeros((len(candidates), len(kinds()), len(CUES)), np.float32)
    sides: list[dict[str, float]] = []
    for row, candidate in enumerate(candidates):
        contexts = [_tokens(context) for context in candidate.evidence.contexts]
        named.append(_spelling(candidate.name, parser) | _counts(candidate) | _neighbours(contexts))
        sides += _nearby_words(contexts)
        for (column, cue), count in Counter(_cues(candidate.name, contexts)).items():
            # The square root lets a few descriptions count among many bare mentions.
            cues[row, column, cue] = math.sqrt(count / (len(contexts) + 2)) if cue < 4 else 1
    nearby = word_vectors().pooled(sides)
    around = nearby[::2], nearby[1::2], lead_vectors(candidates)
    cues[:, :, len(_LISTED) :] = np.stack([part @ _kind_vectors().T for part in around], axis=2)
    return NameFeatures(named, np.hstack([embeddings, *around]), cues)


@cache
def _kind_vectors() -> Vectors:
    """The direction of each kind's label and listed words."""
    facts = ("label", "nouns", "staff", "fields", "marks")
    texts = (" ".join(branch.facts.get(fact, "") for fact in facts) for branch in kinds().values())
    return word_vectors().pooled([Counter(re.findall(r"\w+", text.lower())) for text in texts])


def described_as(candidate: Candidate, kind: str) -> int:
    """How often the name's contexts use a word that is listed for this kind."""
    column, contexts = list(kinds()).index(kind), [*map(_tokens, candidate.evidence.contexts)]
    return sum(at == column and cue < 3 for at, cue in _cues(candidate.name, contexts))


def lead_vectors(candidates: Sequence[Candidate]) -> Vectors:
    """The direction of the articles in which each name is prominent."""
    leads = np.zeros((len(candidates), word_vectors().dimensions), np.float32)
    for row, candidate in enumerate(candidates):
        leads[row] = candidate.evidence.leads
    return unit(leads)


class _Tokens(NamedTuple):
    """Each side begins next to the name."""

    before: list[str]
    after: list[str]


def _tokens(context: MentionContext) -> _Tokens:
    before = _TOKEN.findall(context.before.replace("’", "'"))[::-1]
    while before and before[before[0] == "." and len(before) > 1] in grammar.HONORIFICS:
        before = before[1 + (before[0] == ".") :]
    if before[:1] == ["."] and before[1:2] and before[1] in grammar.TITLES:
        del before[0]
    return _Tokens(before[:_BEFORE], _TOKEN.findall(context.after.replace("’", "'"))[:_AFTER])


def _spelling(name: str, parser: Parser) -> dict[str, float]:
    words, key, places = name.split(), parser.key(name), parser.gazetteer
    head, towns = grammar.head(name), places.names.get(key, ())
    single = len(words) == 1
    facts = {
        f"words {min(len(words), 5)}": True,
        f"first {words[0].lower()}": not single,
        f"last {words[-1].lower()}": True,
        f"ending {name[-2:]}": True,
        f"head {head[0] if head else None}": True,
        "capitals": name.isupper(),
        "short": len(name) < 4,
        "digit": any(map(str.isdigit, name)),
        "hump": any(not word[1:].islower() and not word.isupper() for word in words),
        "personal": parser.looks_personal(name),
        "given name alone": single and name in parser.given_names,
        "given name first": not single and words[0] in parser.given_names,
        "given name inside": not parser.given_names.isdisjoint(words[2:]),
        "repeats a word": len(set(words)) < len(words),
        "common word alone": single and parser.common(name),
        "ordinary word alone": single and parser.ordinary(name),
        "dictionary word alone": single and bool(parser.english.lemma(key)),
        "ordinary first": not single and parser.ordinary(words[0]),
        "ordinary last": not single and parser.ordinary(words[-1]),
        "common last": not single and parser.common(words[-1]),
        "all ordinary": not single and all(map(parser.ordinary, words)),
        "title last": words[-1].removesuffix("s") in grammar.TITLE_WORDS,
        "a people": words[-1].removesuffix("s") in parser.english.peoples,
        "generic head": "-".join(words) in grammar.GENERIC_HEADS,
        "calendar": name in grammar.CALENDAR or name in grammar.DOUBTFUL_MONTHS,
        "listed organisation": key in parser.english.organisation_kinds,
        "place": bool(towns),
        "famous place": places.famous(key),
        "place abbreviation": key in places.abbreviations,
        "place first": not single and places.famous(parser.key(words[0])),
        "town first": not single and parser.key(words[0]) in places.names,
        "place last": not single and places.famous(parser.key(words[-1])),
    }
    found = {fact: 1.0 for fact, holds in facts.items() if holds}
    if towns:
        found["renown"] = math.log10(1 + places.place(towns[0]).renown) / 6
    return found


def _counts(candidate: Candidate) -> dict[str, float]:
    evidence, name = candidate.evidence, candidate.name
    shorts = evidence.short_forms.items()
    counts = {
        "prominent": evidence.prominent,
        "headlines": evidence.headlines,
        "repeated": evidence.repeated,
        "titled": evidence.titled,
        "company": evidence.company,
        "by last word": sum(count for short, count in shorts if name.endswith(short)),
        "by first word": sum(count for short, count in shorts if name.startswith(short)),
        "by acronym": sum(count for short, count in shorts if short.isupper()),
        "starts others": candidate.starts,
        "ends others": candidate.ends,
        "ends people": candidate.surname,
    }
    total = evidence.articles + 1
    shares = {fact: math.sqrt(min(count / total, 1)) for fact, count in counts.items()}
    # Training has bare lists of real names. This large value takes up what sets those apart.
    return shares | {"articles": math.log(total) / 4, "unmentioned": 10.0 * (total == 1)}


@lru_cache(1 << 16)
def _forms(token: str) -> tuple[str, ...]:
    """A token as itself and as its shape."""
    lower = token.lower()
    if lower in FUNCTION_WORDS or not token[0].isalnum():
        return (lower,)
    if token[0].isdigit():
        return ("0" * min(len(token), 4),)
    return lower, "Xx" if token[0].isupper() else "xed" if token.endswith("ed") else "x"


def _neighbours(contexts: list[_Tokens]) -> dict[str, float]:
    found: list[str] = []
    for before, after in contexts:
        for side, tokens in (("<", before), (">", after)):
            near, far = (_forms(token) for token in (*tokens, "^", "^")[:2])
            found += [side + form for form in near]
            found += [f"{side}{near[-1]} {form}" for form in far]
    return {fact: math.sqrt(n / (len(contexts) + 1)) for fact, n in Counter(found).items()}


def _nearby_words(contexts: list[_Tokens]) -> list[dict[str, float]]:
    """For each side, the weight of each word within the sentence."""
    sides: list[dict[str, float]] = [defaultdict(float), defaultdict(float)]
    for context in contexts:
        for side, tokens in zip(sides, context, strict=True):
            weight = 1.0
            for token in tokens:
                if token in _STOPS:
                    break
                if token[0].isalpha():
                    side[token.lower()] += weight / (1 + token[0].isupper())
                    weight *= _DECAY
    return sides


def _cues(name: str, contexts: list[_Tokens]) -> Iterator[tuple[int, int]]:
    """The column of a kind and of a cue, once for the name or for each context that has it."""
    words = _plain(name.split())
    head = words[: words.index("of")] if "of" in words else words
    found = [(4, _ending("heads", words) or _ending("heads", head)), (5, _within("marks", words))]
    for before, after in contexts:
        lead = _plain(before[before[:1] == [","] :][::-1])
        apposition = _apposition(after)
        following = _plain(after[after[:1] == ["'s"] :][:2])
        found += [
            (0, _ending("nouns", lead)),
            (1, _within("nouns", apposition)),
            (2, _ending("staff", following[:1]) or _ending("staff", following)),
            (3, _within("fields", lead + apposition)),
        ]
    return ((column, cue) for cue, columns in found for column in columns)


def _apposition(after: list[str]) -> list[str]:
    """The words of a noun phrase that follows the name: ", 24, a striker", but not ", told her"."""
    if not after or after[0] not in _APPOSITIONS:
        return []
    words = dropwhile(lambda word: word in _FILLERS or word.isdigit(), _plain(after))
    return [*takewhile(lambda word: word not in FUNCTION_WORDS or word == "and", words)]


def _plain(tokens: list[str]) -> list[str]:
    return [singular(word) for word in " ".join(tokens).lower().replace("-", " ").split()]


def _ending(fact: str, words: list[str]) -> set[int]:
    """The kinds that list the longest ending of these words."""
    table = _listed(fact)
    if words and words[-1] in table:
        for length in (3, 2, 1):
            if columns := table.get(" ".join(words[-length:])):
                return columns
    return set()


def _within(fact: str, words: list[str]) -> set[int]:
    return {at for end in range(len(words)) for at in _ending(fact, words[: end + 1])}


@cache
def _listed(fact: str) -> dict[str, set[int]]:
    """For each phrase, the columns of the kinds that list it and of those above them."""
    table: dict[str, set[int]] = defaultdict(set)
    columns = {key: column for column, key in enumerate(kinds())}
    for branch in kinds().values():
        for phrase in branch.listed(fact):
            words = _plain([phrase])
            table[" ".join(words)].update(columns[step.key] for step in branch.path)
            table.setdefault(words[-1], set())  # so that one look rules most words out
    return dict(table)
