"""How articles describe a name: the title before it, the phrase set beside it, or a sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from search_ui.searching import spelling
from search_ui.searching.hits import Hit

MOST = 5
FEW = 3  # a phrase that only one article uses is shown only to make up so many
SENTENCES = 2
REACH = 140  # characters on either side of a name
MENTIONS = 3  # of each name in an article; it is introduced early
OPENING = 600  # characters
STEM = 4  # letters by which two words are alike: "Russian" and "Russia's"

_VERBS = "are|be|been|can|could|did|does|had|has|have|is|may|said|says|told|was|were|will|would"
_FUNCTION_WORDS = (
    f"{_VERBS}|a|about|after|against|also|although|among|an|and|as|at|because|before|between|both|"
    "but|by|during|even|for|from|he|her|his|how|however|if|in|including|into|it|its|like|"
    "meanwhile|not|now|of|on|or|our|over|she|since|so|than|that|the|their|then|they|this|though|"
    "to|toward|under|unlike|until|we|what|when|where|whether|which|while|who|why|with|yet"
)
_DAYS = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_START = r"(?<![\w'’.-])"
_CONTENT = rf"(?!(?i:{_FUNCTION_WORDS}|{_DAYS}) )"
_CAPITAL = rf"{_CONTENT}(?:(?:[A-Z]\.){{2,3}}|[A-Z][\w'’&-]*) "
_LOWER = rf"{_CONTENT}[a-z][a-z-]*(?<!ed)(?<!ly)(?<![^s]s) "  # not "praised" or "believes"
_FORMER = r"(?:(?:former|acting|ousted|outgoing) )?"
_RANK = r"(?:(?:Adm|Capt|Col|Dr|Gen|Gov|Lt|Maj|Prof|Rep|Rev|Sen|Sgt)\. ){1,2}"
_REMIT = rf"(?<![^s]s )(?:of|for|to the) (?:{_CAPITAL}){{1,2}}"  # not "Critics of"
_AGENT = rf"(?=[a-z]+(?:er|or|ist|man|ent|ief|ary|ian|oy) ){_LOWER}"  # by its suffix, a person
_BODY = "agency|airline|bank|broadcaster|chain|club|company|firm|giant|group|[a-z]*maker|party"
_AREA = "capital|city|district|island|nation|port|province|region|resort|state|town|village"

# Each pattern ends where the name starts.
_TITLES = (
    # "German Chancellor", "US Secretary of State", "California Rep."
    rf"{_FORMER}(?:{_CAPITAL}){{1,5}}(?:{_CAPITAL}|{_RANK}|{_REMIT})",
    # "North Korean leader", "Dutch prime minister"
    rf"{_FORMER}(?:{_CAPITAL}){{1,4}}(?:{_LOWER}){{0,2}}{_AGENT}",
)
_CLASSES = (
    # "Internet giant", "the northern city of"
    rf"(?:{_CAPITAL}){{0,2}}(?:{_CAPITAL}|{_LOWER})(?:{_LOWER})?(?:{_BODY}) ",
    rf"(?<=the )(?:{_CAPITAL}|{_LOWER}){{1,3}}(?:{_AREA})(?= of $)",
)
_BEFORE = {
    True: re.compile(rf"{_START}({'|'.join(_TITLES)})$"),
    False: re.compile(rf"{_START}({'|'.join(_CLASSES)})(?: of )?$"),
}
_SHARED = re.compile(r"(?:er|or|ent|ist|ie)s $")  # "French Foreign Ministers" are several people
_BESIDE = re.compile(
    r", (?:\d\d, )?(?:the|an?) ((?:[^\W_][\w'’&-]* ){1,11}?[\w'’]{3,})"
    r"(?=[,;]|\.(?: [A-Z]|$)| (?:who|which|that|whose|where) )(?!,? (?:and|or) |, the )"
)
_CLAUSE = re.compile(rf"\b(?:{_VERBS}|[a-z]+ed (?:{_FUNCTION_WORDS}))\b")
# After a preposition or in a list, what follows a name's comma is seldom about that name.
_SUBJECT = re.compile(r"(?:^|[.!?”\"] |\n|\b(?:But|but|said|says|that|told) )(?:[Tt]he )?$")
_SENTENCE = re.compile(r"\S.*?(?:[a-z]{3}|\d)[.!?][\"”]?(?=\s+[A-Z\"“]|\s*$)")

Articles = Sequence[tuple[Hit, str]]  # each with its text


class Description(NamedTuple):
    text: str
    source: Hit  # an article that has it


def phrases(names: Sequence[str], articles: Articles, *, person: bool) -> list[Description]:
    """Commonest first, without any that repeats another."""
    uses: Counter[str] = Counter()
    first: dict[str, Description] = {}
    for hit, text in articles:
        used = {spelling.words(p): p for name in names for p in _phrases(name, text, person)}
        for key, phrase in used.items():
            uses[key] += 1
            first.setdefault(key, Description(phrase[0].upper() + phrase[1:], hit))
    said: list[set[str]] = []
    found: list[Description] = []
    for key in sorted(uses, key=lambda key: (-uses[key], -len(key))):
        stems = {word[:STEM] for word in key.split() if len(word) > 1}
        if len(found) < (MOST if uses[key] > 1 else FEW) and not any(stems <= s for s in said):
            said.append(stems)
            found.append(first[key])
    return found


def sentences(name: str, articles: Articles) -> list[Description]:
    """Opening sentences that use a name, from articles that headline it if there are any."""
    pattern = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
    found: dict[str, Description] = {}
    for hit, text in sorted(articles, key=lambda article: not pattern.search(article[0].title)):
        opening = _SENTENCE.match(text[:OPENING].lstrip())
        if opening and 40 < len(opening[0]) < 2 * REACH and pattern.search(opening[0]):
            found.setdefault(opening[0], Description(opening[0], hit))
        if len(found) == SENTENCES:
            break
    return list(found.values())


def _phrases(name: str, text: str, person: bool) -> Iterator[str]:
    end = 0
    for _ in range(MENTIONS):
        if (start := text.find(name, end)) < 0:
            return
        end = start + len(name)
        before, after = text[max(0, start - REACH // 2) : start], text[end : end + REACH]
        if before[-1:].isalnum() or re.match(r"[\w-]| [A-Z]", after):
            continue  # part of a longer word or name
        if title := _BEFORE[person].search(before):
            if not _SHARED.search(title[1]):
                yield title[1].strip()
        elif (beside := _BESIDE.match(after)) and not _CLAUSE.search(beside[1]):
            is_list = beside[1].istitle() or not _SUBJECT.search(before)
            if person or not is_list:
                yield beside[1]
