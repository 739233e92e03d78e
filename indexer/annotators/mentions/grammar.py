"""The words that give a name its shape: titles, legal forms and head nouns."""

import tomllib
from functools import cache
from importlib.resources import files

from indexer.hierarchies.branches import hierarchy
from indexer.terms import TermKind
from lexicon.folding import term_key

_LISTS = {
    name: frozenset(words.split())
    for name, words in tomllib.loads(
        files(__package__).joinpath("data/name-words.toml").read_text("utf-8")
    ).items()
}
TITLES = _LISTS["titles"]
REGNAL_TITLES = _LISTS["regnal_titles"]
DOUBTFUL_TITLES = _LISTS["doubtful_titles"] | REGNAL_TITLES
TITLE_WORDS = TITLES | DOUBTFUL_TITLES | _LISTS["title_modifiers"]
LEGAL_FORMS = _LISTS["legal_forms"]
GENERIC_HEADS = _LISTS["generic_heads"]
TAKE_ON = _LISTS["take_on"]
BODIES = _LISTS["bodies"]
GENERATIONS = _LISTS["generations"]
CURRENCIES = _LISTS["currencies"]
CHAMBERS = {"House": "representatives", "Senate": "senators"}  # and the kind of their members
CALENDAR = _LISTS["calendar"]
DOUBTFUL_MONTHS = _LISTS["doubtful_months"]


_GENERAL: tuple[TermKind, ...] = ("place", "subject", "organisation")
_SPECIFIC: tuple[TermKind, ...] = ("event", "organisation")
_HEADS: dict[str, tuple[TermKind, str | None]] = {
    **{word.lower(): ("organisation", None) for word in BODIES},
    **{term_key(word): (kind, None) for kind in _GENERAL for word in _LISTS[f"{kind}_heads"]},
    **{
        term_key(head): (kind, branch.key)
        for kind in _SPECIFIC
        for branch in hierarchy(f"kinds/{kind}.toml").values()
        for head in branch.listed("heads")
    },
}


@cache
def nouns(kind: TermKind) -> dict[str, str]:
    """The key of the kind that lists each noun."""
    return {
        noun.replace("-", " "): branch.key
        for branch in hierarchy(f"kinds/{kind}.toml").values()
        for noun in branch.listed("nouns")
    }


def is_head(word: str) -> bool:
    return word.lower() in _HEADS


def head(name: str) -> tuple[TermKind, str | None] | None:
    """What a name's head noun says that it is: a kind of term, and perhaps a narrower kind."""
    words = term_key(name).split()
    if found := _HEADS.get(" ".join(words)):
        return found
    if words[-2:-1] == ["war"] and words[-1] in ("i", "ii", "iii", "one", "two"):
        words.pop()
    # "Bank of England" is headed by its first part, and "Hurricane Sandy" by its first word.
    ends = [at for at, word in enumerate(words) if at and word in ("of", "for", "on")]
    firsts = ((end + link, 1 + link) for end in ends[:1] for link in (1, 0))
    for end, shortest in ((len(words), 2), *firsts, (len(words), 1)):
        for start in range(max(end - 3, 0), end - shortest + 1):
            if found := _HEADS.get(" ".join(words[start:end])):
                return found
    # Not a head of its own, for Melbourne Storm is a club.
    found = _HEADS.get("tropical storm" if words[:-1] == ["storm"] else " ".join(words[:-1]))
    return found if found and found[1] == "storms" else None
