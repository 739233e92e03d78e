"""Asking the search index for words as they are written.

The index holds each word in lower case. A word of two to four capitals has a second, marked token,
and a query that keeps such a word in capitals asks for that token alone. In a query, words joined
by `EITHER` are alternatives for one position. The field `text` also indexes the headline.
"""

import re
from typing import Any

from es_mappings import dictionary

EITHER = "_"
LONGEST_ACRONYM = 4  # as in search.json
EMOJI = "\u2600-\u27bf\U0001f000-\U0001faff"  # the ranges that search.json takes for words

# Initials such as "U.S" are one word, and so is "don't".
LETTERS = re.compile(
    r"(?<![^\W_])(?:[^\W\d_]\.)+[^\W\d_](?![^\W_])|[^\W_]+(?:['’](?![sS]\b)[^\W_]+)*"
)


def phrase(text: str) -> dict[str, Any]:
    """The query for the articles that the search `"text"` finds."""
    return {"match_phrase": {"text": cased(text, is_shouted(text))}}


def is_shouted(text: str) -> bool:
    """Whether several words are all in capitals, so that capitals mark no acronym."""
    return text.isupper() and len(text.split()) > 1


def cased(text: str, shouted: bool) -> str:
    """Initials joined, and in lower case but for acronyms that could be another word."""

    def case(match: re.Match[str]) -> str:
        word, letters = match[0], match[0].replace(".", "")
        could_be = 1 < len(letters) <= LONGEST_ACRONYM and letters.isascii() and letters.isalpha()
        if could_be and word.isupper() and ("." in word or not shouted):
            # A longer acronym that is no common word must still find "Nato".
            is_acronym = len(letters) == 2 or dictionary.is_common(letters)
        else:
            is_acronym = word.lower() == "u.s"  # which no writer means as the pronoun
        return letters.upper() if is_acronym else letters.replace("İ", "I").lower()

    return LETTERS.sub(case, text.replace(EITHER, " "))
