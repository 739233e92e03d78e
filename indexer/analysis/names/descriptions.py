"""How news introduces a name: "striker Wayne Rooney", "Samsung, the electronics maker"."""

import re
from collections import Counter
from functools import cache

from indexer.analysis.names import grammar
from indexer.analysis.names.evidence import Setting
from indexer.analysis.words import FUNCTION_WORDS, singular
from indexer.terms import TermKind

_BEFORE = re.compile(r"((?:[\w-]+ ){0,2}[a-z][a-z-]+)(,?) \Z")
_AFTER = re.compile(
    r"(?: (?:Inc|Corp|Co|Ltd|Plc)\.?)?(?: \([^)]*\))?(?:, \d\d)?(?:,| is| was| -) "
    r"(?:who is |which is )?(?:an?|the|[A-Z][\w ]+['’]s) ((?:[\w.'’-]+ ?){1,7})"
)


def descriptions(setting: Setting) -> list[list[str]]:
    """The noun phrases that describe the name here, as lower-case words with the head last."""
    found = []
    if before := _BEFORE.search(setting.before):
        words = before[1].lower().split()
        # After a comma, only "the minister, Smith" describes; "said the minister, Smith and" too.
        if not before[2] or setting.after.startswith(","):
            found.append(words)
    if after := _AFTER.match(setting.after):
        found.append(noun_phrase(after[1]))
    return [words for words in found if words and words[-1] not in FUNCTION_WORDS]


def noun_phrase(text: str) -> list[str]:
    """The words up to the end of the first noun phrase."""
    words: list[str] = []
    for word in text.lower().replace(".", "").split():
        ends = word in FUNCTION_WORDS or word.endswith("ed") and "-" not in word
        if words and ends and word not in ("and", "most"):
            break
        words.append(word)
    return words


@cache
def nouns(kind: TermKind, fact: str = "nouns") -> dict[str, str]:
    """Each noun's branch of the kinds."""
    return {
        noun.replace("-", " "): branch.key
        for branch in grammar.kinds(kind).values()
        for noun in branch.listed(fact)
    }


def described_kind(kind: TermKind, words: list[str]) -> str | None:
    """The branch that a noun phrase's head names, by its longest known ending."""
    table = nouns(kind)
    words = " ".join(words).replace("-", " ").split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    branch = next((table[ending] for ending in endings if ending in table), None)
    if branch == "spokespeople" and not {"opposition", "shadow"}.isdisjoint(words):
        return "politicians"
    if kind == "organisation" and (branch == "companies" or words[-1:] == ["group"]):
        fields = nouns(kind, "fields")
        found = (fields.get(word) or fields.get(singular(word)) for word in reversed(words))
        return next(filter(None, found), branch)
    return branch


def described_kinds(kind: TermKind, settings: list[Setting]) -> Counter[str]:
    found = (described_kind(kind, words) for one in settings for words in descriptions(one))
    return Counter(filter(None, found))
