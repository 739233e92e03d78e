"""Headlines that capitalise every word."""

import re
from collections.abc import Iterable
from itertools import pairwise

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.document import Document
from lexicon.runs import OPENING, POSSESSIVE

_HEADLINE_WORD = re.compile(r"[^\W\d_]+(?:\.[^\W\d_]+\.?)*")


def in_sentence_case(document: Document, runs: Iterable[str], parser: Parser) -> str:
    """The headline with capitals on names alone, as far as the body and the corpus can tell."""
    named = " ".join([run.partition(" ")[2] if run[0] == OPENING else run for run in runs])
    named = POSSESSIVE.sub(" ", named)
    in_body = dict(zip(named.lower().split(), named.split(), strict=True))
    shouted, words = document.shouted, document.title.title().split()
    for pair in map(" ".join, pairwise(words)):
        if pair in parser.bonds and grammar.head(pair):  # World Bank, though both words are common
            in_body = dict(zip(pair.lower().split(), pair.split(), strict=True)) | in_body

    def recase(match: re.Match[str]) -> str:
        word = match[0]
        if word.islower():
            return word
        if spelling := in_body.get(word.lower()):
            return spelling
        if shouted and "." not in word and (len(word) > 3 or parser.common(word.title())):
            word = word.title()
        following = match.string[match.start() : match.end() + 20].split(maxsplit=2)[:2]
        names = (word, " ".join(following))
        placed = word != "Us" and any(parser.gazetteer.famous(parser.key(name)) for name in names)
        if placed and parser.english.lemma(word.lower()) and f" {word.lower()}" in document.body:
            placed = parser.gazetteer.famous(parser.key(names[1])) or word in document.body
            return word if placed else word.lower()  # Turkey, or a turkey
        given = word in parser.given_names and not parser.common(following[-1])
        keep = placed or given or not parser.common(word)
        return word if keep else word.lower()

    return _HEADLINE_WORD.sub(recase, document.title)
