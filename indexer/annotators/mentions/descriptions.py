"""How news introduces a name: "striker Wayne Rooney", "Samsung, the electronics maker"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.evidence import Setting
from indexer.terms import TermKind
from lexicon.words import FUNCTION_WORDS, singular

_NAME = r"[A-Z][\w&'’.-]*(?: (?:(?:of|for|and|&) )?[A-Z][\w&'’.-]*)*"
_TITLES = grammar.TITLES | grammar.DOUBTFUL_TITLES
_LINKS = ("of", "for", "to", "at", "with")
_CLAUSE_END = re.compile(r"[,;:!?\"“”—–] ?|(?<=[a-z]{4})\. | - ")
_HONORIFIC = re.compile(rf"\b(?:{'|'.join(sorted(grammar.HONORIFICS))})\.? \Z")
_OWNER = re.compile(r"['’]s?$")
# The words before a name, from the last: so many in lower case, and then another name.
_EMPLOYER_FIRST = re.compile(
    r"((?:[a-z]\S* ){0,3}?)(?:\(\w+\) )?([A-Z]\S* (?:(?:(?:of|for|and|&) )?[A-Z]\S* )*)"
)
_ONE_OF = re.compile(rf"(?:,? (?:such as|like|including)|) (?:{_NAME}(?:,|,? and) )*\Z")
_LISTED = re.compile(r"\b([a-z-]{3,}s)(?=,? (?:such as|like|including) | [A-Z])", re.IGNORECASE)
_APPOSITION = re.compile(
    r"(?: (?:Inc|Corp|Co|Ltd|Plc)\.?)?(?: \([^)]*\))?(?:, \d\d)?(,| is| was| [-–]) "
    r"(?:who is |which is )?(an? |the |[A-Z][\w ]+['’]s )?((?:[\w'’-]+(?:\.[A-Z]\.)? ?){1,7})"
)
_GOES_ON = re.compile(
    r" (?:sa(?:id|ys)|told|ha[sd]|is|was|will|[wc]ould|can"
    r"|\w+ed(?! (?:by|in|of|with|for|at|as) ))\b"
)
_EMPLOYER_AFTER = re.compile(rf",? (?:of|for|at|with|from) (?:the )?({_NAME})")
_AFFILIATION = re.compile(rf"(?:,? (?:of|from)|, with) (?:the )?({_NAME})")


class Description(NamedTuple):
    words: tuple[str, ...]  # in lower case, with the head last; none in "MSNBC's Ada Cole"
    employer: str = ""


@lru_cache(1 << 16)
def descriptions(setting: Setting) -> list[Description]:
    """What stands in apposition to the name here, and whom it says that the name works for."""
    return [*_before(setting), *_one_of_several(setting), *_after(setting)]


def _before(setting: Setting) -> Iterator[Description]:
    before = _HONORIFIC.sub("", setting.before)
    # After a comma, only "the minister, Smith," describes.
    comma = before.endswith(", ") and setting.after.startswith((",", "."))
    words = _CLAUSE_END.split(before.removesuffix(", ") if comma else before)[-1].split()
    if not words or not before.endswith(" ") or words[-1].lower() in FUNCTION_WORDS:
        return
    phrase = _phrase(words)
    ahead = words[: -len(phrase)]
    ahead = ahead[:-1] if ahead[-1:] == ["the"] else ahead
    serves = len(ahead) > 1 and ahead[-1] in _LINKS and _is_a_role(ahead[-2])
    if _OWNER.search(words[-1]):
        yield Description((), _employer(words))
    elif _is_a_role(words[-1]) or (words[-1].islower() and not serves):
        # The parser has counted a title, and "an aide to the mayor, Smith," may be either.
        if comma and serves or words[-1].rstrip(".") in _TITLES and not comma:
            return
        yield Description(_lower(phrase), _employer(words[:-1]))
    elif serves and (comma or words[-1][0].isupper()):  # The chairman of Tesco, Ada Cole,
        yield Description(_lower(_phrase(ahead[:-1])), " ".join(phrase))
    elif words[-1].istitle() and len(phrase) == 1:  # Carmaker Toyota
        yield Description(_lower(phrase))


def _phrase(words: list[str]) -> list[str]:
    return [*takewhile(lambda word: word.lower() not in FUNCTION_WORDS, words[::-1])][::-1]


def _employer(words: list[str]) -> str:
    """The name with which these words end, but for a few such as "deputy chief"."""
    found = _EMPLOYER_FIRST.match(" ".join([*reversed(words), ""]))
    if not found or not FUNCTION_WORDS.isdisjoint(found[1].split()):
        return ""
    name = [word for word in reversed(found[2].split()) if word not in grammar.TITLE_WORDS]
    return _OWNER.sub("", " ".join(name[bool(name) and name[0].lower() in FUNCTION_WORDS :]))


def _one_of_several(setting: Setting) -> Iterator[Description]:
    """As in "retailers such as Tesco", and "the actors Ada Cole and Jo March"."""
    before = setting.before
    if before.endswith((" as ", " like ", "including ", ", ", " and ")) or setting.after.startswith(
        " and "
    ):
        text = before + "X"
        for plural in _LISTED.finditer(text):
            if _ONE_OF.match(before, plural.end()):
                yield Description((singular(plural[1].lower()),))


def _after(setting: Setting) -> Iterator[Description]:
    after = setting.after
    if affiliation := _AFFILIATION.match(after):
        yield Description((), _trimmed(affiliation[1]))
    elif found := _APPOSITION.match(after):
        words = found[3].split()[: len(noun_phrase(found[3]))]
        rest = after[found.start(3) + len(" ".join(words)) :]
        listed = not words[-1].islower() and not _is_a_role(words[-1])  # Tesco, the Post Office
        bare = not found[2] and (found[1] != "," or not _is_a_role(words[-1]))
        listed |= not found[2] and words[-1].istitle() and rest.startswith(".")  # Cole, Gov. Wray
        # In "they met Smith, the minister said", a clause of its own has begun.
        if not (listed or bare or _GOES_ON.match(rest) or words[-1] in FUNCTION_WORDS):
            named = _EMPLOYER_AFTER.match(rest)
            employer = _employer([*(found[2] or "").split(), *words[:-1]])
            yield Description(_lower(words), employer or (_trimmed(named[1]) if named else ""))


def _trimmed(name: str) -> str:
    return _OWNER.sub("", _CLAUSE_END.split(name)[0].rstrip("."))


def _lower(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(word.lower().replace(".", "") for word in words)


@lru_cache(1 << 14)
def _is_a_role(word: str) -> bool:
    noun = word.lower().rstrip(".")
    return noun in grammar.POSTS or word in grammar.TITLES or bool(described_kind("person", [noun]))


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


def described_kind(kind: TermKind, words: Sequence[str]) -> str | None:
    """The branch that a noun phrase's head names, by its longest known ending."""
    table = nouns(kind)
    words = " ".join(words).replace("-", " ").split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    branch = next((table[ending] for ending in endings if ending in table), None)
    if kind == "organisation" and (branch == "companies" or not branch and words[-1:] == ["group"]):
        fields = nouns(kind, "fields")
        found = (fields.get(word) or fields.get(singular(word)) for word in reversed(words))
        return next(filter(None, found), branch)
    return branch


def described_kinds(kind: TermKind, settings: list[Setting]) -> Counter[str]:
    return Counter(found for one in settings for found in _kinds_in(kind, one))


@lru_cache(1 << 16)
def _kinds_in(kind: TermKind, setting: Setting) -> list[str]:
    return [*filter(None, (described_kind(kind, one.words) for one in descriptions(setting)))]


def story_kind(label: str) -> str | None:
    """The key of the kind of event that a story's noun names."""
    words = re.split(" (?:in|at|of|on) (?=[^a-z])", label)[0].lower().replace("-", " ").split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    kinds = nouns("event", "stories") | nouns("event", "stories_of_agents")
    return next(filter(None, map(kinds.get, endings)), None)
