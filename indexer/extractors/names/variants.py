"""Joining the spellings of one name, by their letters alone: word order, middle names, accents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import chain, pairwise
from typing import NamedTuple

from networkx.utils import UnionFind
from nicknames import NickNamer

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.evidence import Evidence, pooled
from lexicon.folding import term_key
from lexicon.runs import PARTICLES

Pairs = Iterator[tuple[str, str]]

_GENERATIONS = {word.lower() for word in grammar.GENERATIONS}
_DOUBLED, _SEMIVOWEL = re.compile(r"(.)\1"), re.compile("(?<=.)[yj]")
_PLAIN = {"isation": "ization", "centre": "center", "defence": "defense", " dept": " department"}
_PLAIN |= {"united nations ": "un ", "united states ": "us ", " olympic games": " olympics"}
_SPELLINGS = re.compile("|".join(_PLAIN))
_LISTED = files("indexer.extractors.names").joinpath("data/synonyms.txt").read_text("utf-8")
_LINES = [line.split(", ") for line in _LISTED.splitlines() if not line.startswith("#")]
SYNONYMS = {key: keys for names in _LINES for keys in [(*map(term_key, names),)] for key in keys}
USUAL_NAMES = {term_key(names[0]): names[0] for names in _LINES}


class Candidate(NamedTuple):
    """A name that may be of one thing."""

    keys: list[str]  # of its spellings, the usual one first
    name: str
    evidence: Evidence
    # The articles of the longer names that it starts, that it ends, and whose surname it is.
    starts: int = 0
    ends: int = 0
    surname: int = 0


def candidates(evidence: Mapping[str, Evidence], parser: Parser) -> list[Candidate]:
    """Every name but those of countries, regions and states, in order of key."""
    names = {key: found.name for key, found in evidence.items() if not _is_a_region(key, parser)}
    titled = {key for key in names if 4 * evidence[key].titled > evidence[key].articles}
    personal = (key for key in names if key in titled or parser.looks_personal(names[key]))
    people = {key: evidence[key].articles for key in personal if " " in key}
    sets = UnionFind(names)
    # Two of the listed names must be in the news, for a lone "Isis" may be a river.
    lines = Counter(SYNONYMS[key] for key in names if key in SYNONYMS)
    listed = (pairwise(keys) for keys, used in lines.items() if used > 1)
    for pair in chain(same_people(people), _same_words(names, people), *listed):
        if not any(map(parser.gazetteer.famous, pair)):
            sets.union(*pair)

    def usual_first(key: str) -> tuple[bool, int, int, str]:
        articles = evidence[key].articles if key in names else 0
        # In a tie, words that a hashtag runs together come after the same words apart.
        return key not in USUAL_NAMES, -articles, len(key.replace(" ", "")), key

    starts, ends, surnames = Counter[str](), Counter[str](), Counter[str]()
    for key, known in evidence.items():
        for start, end in splits(key):
            starts[start] += known.articles
            (surnames if key in people else ends)[end] += known.articles
    found = []
    for keys in sorted(sorted(keys, key=usual_first) for keys in sets.to_sets()):
        parts = [evidence[key] for key in keys if key in names]
        name = USUAL_NAMES.get(keys[0]) or names[keys[0]]
        within = (counts[keys[0]] for counts in (starts, ends, surnames))
        found.append(Candidate(keys, name, pooled(parts) if parts[1:] else parts[0], *within))
    return found


def splits(key: str) -> Pairs:
    """Each way to cut a key in two between words."""
    return ((key[:at], key[at + 1 :]) for at, letter in enumerate(key) if letter == " ")


def _is_a_region(key: str, parser: Parser) -> bool:
    """A town's name may be a club's, but a country's or its adjective is nothing else."""
    places = parser.gazetteer
    if key in places.adjectives:
        return True
    return places.famous(key) and places.place(places.names[key][0]).level in ("region", "country")


def _same_words(names: Mapping[str, str], people: Mapping[str, int]) -> Pairs:
    first_with: dict[str, str] = {}
    for key in sorted(names):
        signature = key.replace(" ", "") if key in people else _signature(key)
        yield first_with.setdefault(signature, key), key
        # NY Jets, for New York Jets.
        for start, end in splits(key):
            letters = "".join(word[0] for word in start.split())
            if letters[1:] and names.get(f"{letters} {end}", "").startswith(letters.upper()):
                yield f"{letters} {end}", key


def _signature(key: str) -> str:
    """The same for Department of Justice and Justice Department, or Wal-Mart and Walmart."""
    plain = _SPELLINGS.sub(lambda match: _PLAIN[match[0]], key)
    words = [word for word in plain.split() if word not in ("of", "the", "for", "and")]
    if len(words) > 1 and grammar.head(key) == ("event", "storms"):
        return f"storm {words[-1]}"  # A hurricane weakens to a tropical storm.
    if "department" in words or "ministry" in words:
        words.sort()
    return "".join(words)


def same_people(articles: Mapping[str, int]) -> Pairs:
    """Pairs of keys that differ in a middle name or in spelling. `articles` counts each key's."""
    families: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key in sorted(articles):
        words = key.split()
        if len(words[0]) == 1 and key[2:] in articles:
            yield key, key[2:]  # J. Christopher Stevens
        elif words[-1] not in _GENERATIONS and len(set(words)) == len(words):
            families[_sound(words[0]), _sound(words[-1])].append(key)
    for keys in families.values():
        if len(keys) > 1:
            yield from _middle_names(keys, articles)


def _middle_names(keys: list[str], articles: Mapping[str, int]) -> Pairs:
    """George W. Bush is not George H. W. Bush; George Bush is whoever prevails."""
    by_middle = defaultdict(list)
    for key in keys:
        middle = [word for word in key.split()[1:-1] if word not in PARTICLES]
        by_middle[middle[0][0] if middle else ""].append(key)
    weights = {middle: sum(articles[key] for key in same) for middle, same in by_middle.items()}
    plain = weights.pop("", 0)
    for same in by_middle.values():
        yield from ((same[0], key) for key in same)
    if plain and weights:
        usual, total = max(weights, key=weights.__getitem__), sum(weights.values())
        if weights[usual] >= 0.6 * total or plain >= 2 * total:
            yield by_middle[""][0], by_middle[usual][0]


def _sound(name: str) -> str:
    """The same for Sergey and Sergei, or Mohamed and Mohammed."""
    return _DOUBLED.sub(r"\1", _SEMIVOWEL.sub("i", name).replace("x", "ks"))


def loose_forms(candidate: Candidate, parser: Parser) -> list[str]:
    """One is the same for US Army and Army, Greens and Green Party, or Bill and Will Cole Jr."""
    key = candidate.keys[0]
    if parser.looks_personal(candidate.name):
        words = [word for word in key.split() if word not in _GENERATIONS] or [key]
        given = [words[0], *sorted(_nicknames().get(words[0], ()))]
        return [f"{name[:3]}- {words[-1]}" for name in given]
    keys = (key.removeprefix("us ").removeprefix("uk ") for key in candidate.keys)
    return [_signature(key.removesuffix(" party")).removesuffix("s") for key in keys]


@cache
def _nicknames() -> dict[str, set[str]]:
    return NickNamer().nickname_lookup
