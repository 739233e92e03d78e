"""Text as an array of word codes, so that phrases can be counted in whole batches at once."""

import re
from functools import lru_cache
from hashlib import blake2b
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint64]

# A code is a hash of the word in the singular. Its two lowest bits are these flags.
CAPITALISED, FUNCTION = np.uint64(1), np.uint64(2)
WORD = ~(CAPITALISED | FUNCTION)
BREAK = bytes(8)  # The code of punctuation, which no phrase crosses.

FUNCTION_WORDS = frozenset(
    [
        "a",
        "about",
        "above",
        "according",
        "across",
        "after",
        "again",
        "against",
        "ago",
        "all",
        "almost",
        "along",
        "already",
        "also",
        "although",
        "always",
        "am",
        "amid",
        "among",
        "an",
        "and",
        "another",
        "any",
        "anyone",
        "anything",
        "are",
        "around",
        "as",
        "at",
        "be",
        "because",
        "been",
        "before",
        "behind",
        "being",
        "below",
        "besides",
        "between",
        "beyond",
        "both",
        "but",
        "by",
        "can",
        "cannot",
        "could",
        "despite",
        "did",
        "do",
        "does",
        "doing",
        "done",
        "down",
        "during",
        "each",
        "either",
        "else",
        "even",
        "ever",
        "every",
        "everyone",
        "everything",
        "few",
        "for",
        "from",
        "further",
        "had",
        "has",
        "have",
        "having",
        "he",
        "her",
        "here",
        "hers",
        "herself",
        "him",
        "himself",
        "his",
        "how",
        "however",
        "i",
        "if",
        "in",
        "including",
        "indeed",
        "inside",
        "instead",
        "into",
        "is",
        "it",
        "its",
        "itself",
        "just",
        "last",
        "later",
        "least",
        "less",
        "like",
        "many",
        "may",
        "maybe",
        "me",
        "meanwhile",
        "might",
        "more",
        "moreover",
        "most",
        "much",
        "must",
        "my",
        "myself",
        "near",
        "neither",
        "never",
        "nevertheless",
        "next",
        "no",
        "nobody",
        "none",
        "nor",
        "not",
        "nothing",
        "now",
        "of",
        "off",
        "often",
        "on",
        "once",
        "one",
        "only",
        "onto",
        "or",
        "other",
        "others",
        "our",
        "ours",
        "out",
        "outside",
        "over",
        "own",
        "per",
        "perhaps",
        "rather",
        "said",
        "same",
        "say",
        "says",
        "several",
        "shall",
        "she",
        "should",
        "since",
        "so",
        "some",
        "someone",
        "something",
        "still",
        "such",
        "than",
        "that",
        "the",
        "their",
        "theirs",
        "them",
        "themselves",
        "then",
        "there",
        "therefore",
        "these",
        "they",
        "this",
        "those",
        "though",
        "through",
        "throughout",
        "thus",
        "to",
        "today",
        "tomorrow",
        "too",
        "toward",
        "towards",
        "under",
        "unless",
        "unlike",
        "until",
        "up",
        "upon",
        "us",
        "very",
        "via",
        "was",
        "we",
        "were",
        "what",
        "whatever",
        "when",
        "where",
        "whereas",
        "whether",
        "which",
        "while",
        "who",
        "whom",
        "whose",
        "why",
        "will",
        "with",
        "within",
        "without",
        "would",
        "yes",
        "yesterday",
        "yet",
        "you",
        "your",
        "yours",
        "dont",
        "doesnt",
        "didnt",
        "cant",
        "wont",
        "isnt",
        "arent",
        "wasnt",
        "werent",
        "hasnt",
        "havent",
        "couldnt",
        "wouldnt",
        "shouldnt",
        "im",
        "ive",
        "youre",
        "theyre",
        "weve",
        "theyve",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
    ]
)
_PIECE = re.compile(r"[^\W_]+(?:['’&.][^\W_]+)*|[,;:.!?()\[\]\"“”—–|]")
_LONGEST_WORD = 40


def singular(word: str) -> str:
    """Harman's S-stemmer: not always a real word, but the same for both numbers."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")) or word == "news":
        return word[:-2] + "y" if word.endswith("ie") and len(word) > 4 else word
    if word.endswith("ies") and len(word) > 5:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def _plain(piece: str) -> str:
    return re.sub(r"['’]s$|['’.]", "", piece)[:_LONGEST_WORD]


@lru_cache(1 << 17)
def _packed_codes(token: str) -> bytes:
    packed = b""
    for piece in _PIECE.findall(token):
        if not piece[0].isalnum():
            packed += BREAK
            continue
        word = _plain(piece)
        lower = word.lower()
        acronym = 1 < len(word) <= 4 and word.isupper()  # US is not us, nor AIDS aid.
        digest = blake2b((word if acronym else singular(lower)).encode(), digest_size=8).digest()
        function = not acronym and (lower in FUNCTION_WORDS or word[0].isdigit() or len(word) < 2)
        packed += bytes([digest[0] & 252 | (word != lower) | function << 1]) + digest[1:]
    return packed


@lru_cache(1 << 17)
def _token_words(token: str) -> tuple[str, ...]:
    return tuple(_plain(piece.lower()) for piece in _PIECE.findall(token) if piece[0].isalnum())


def codes(text: str) -> Codes:
    return np.frombuffer(b"".join(map(_packed_codes, text.split())), "<u8")


def words(text: str) -> list[str]:
    """The words of a text in lower case, without full stops, apostrophes or a possessive s."""
    return list(chain.from_iterable(map(_token_words, text.split())))


def distinct_words(text: str) -> set[str]:
    return set(chain.from_iterable(map(_token_words, set(text.split()))))
