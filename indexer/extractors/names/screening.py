"""Names that make no node, whatever their kind."""

import re

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.credits import is_byline
from indexer.annotators.mentions.descriptions import described_kinds, descriptions
from indexer.annotators.mentions.evidence import Evidence
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import LOCATIVE
from indexer.extractors.names.conduct import HAS_STAFF, THE, agency

# After one everyday word these name nothing in particular: State Government, Interim Committee.
_ANY_COUNTRYS = ("Government", "Opposition", "Committee")
_ONE_OF_MANY = re.compile(r"\b[Aa]n? (?:[\w-]+ )?\Z")
_OF = re.compile(r"(?:[Ss]ecretary|[Dd]epartment|[Mm]inist\w+) (?:of|for) \Z")
_PORTFOLIO = re.compile(r" (?:Minister|Secretary|Department|[Ss]pokes\w+ for)\b")
_QUOTED_BEFORE = re.compile(r"(?:\b(?:said|says|according to)|,[\"”]) (?:\w\w )?\Z")
_QUOTED_AFTER = re.compile(r"(?:,? [^.]{0,80}?)?,? (?:said|says|told)\b")


def unusable(name: str, evidence: Evidence, parser: Parser) -> bool:
    """Adjectives, months and capitalised ordinary words: "Islamic", "the Committee"."""
    key, words = parser.key(name), name.split()
    if key in parser.gazetteer.adjectives or not evidence.settings:
        return True
    if parser.gazetteer.famous(key):
        return False
    trades = bool(evidence.is_company or described_kinds("organisation", evidence.settings))
    return (
        is_byline(evidence)
        or (len(set(words)) < len(words) < 5 and "&" not in name)
        or words[-1] in grammar.TITLES
        or (words[-1] in parser.english.peoples and not (evidence.titled or trades))
        or "-".join(words) in grammar.GENERIC_HEADS
        or _is_a_portfolio(name, evidence, parser)
        or (
            _is_a_phrase(name, evidence, parser)
            if words[1:]
            else _is_a_word(name, evidence, parser, trades)
        )
    )


def _is_a_portfolio(name: str, evidence: Evidence, parser: Parser) -> bool:
    """Primary Industries has a minister."""
    vague = grammar.head(name) in (None, ("organisation", None), ("organisation", "companies"))
    return (
        vague and all(map(parser.ordinary, name.split())) and evidence.share(_OF, _PORTFOLIO) > 0.3
    )


def _is_a_phrase(name: str, evidence: Evidence, parser: Parser) -> bool:
    """As "National Security" and "Water Resources" are, which are parts of names."""
    first, *rest = name.split()
    if len(rest) == 1 and rest[0] in _ANY_COUNTRYS and parser.ordinary(first):
        return True
    head = grammar.head(name)
    if head and head[1] == grammar.TRADES.get(rest[-1], "") and parser.english.noun(name.lower()):
        return True  # Natural Gas and National Insurance are in the dictionary.
    loose = head is None or (head == ("organisation", None) and not grammar.is_body(name))
    everyday = all(map(parser.common, name.split()))
    return everyday and loose and not (evidence.company or _stands_alone(evidence))


def _is_a_word(name: str, evidence: Evidence, parser: Parser, trades: bool) -> bool:
    if name.isupper() and _is_shorthand(name, evidence, parser):
        return True
    entry = parser.english.entry(name.lower())
    generic = grammar.is_head(name) or evidence.share(THE) + evidence.share(_OF) > 0.3
    return (
        name in grammar.DOUBTFUL_MONTHS
        or name.removesuffix("s") in grammar.TITLE_WORDS
        or (name in parser.given_names and not trades)
        or bool(entry and not entry.senses and name.istitle() and not evidence.company)
        or (generic and parser.common(name))
        or grammar.head(name) in (("organisation", None), ("place", None), ("subject", None))
        or name in grammar.TRADES
        or (parser.ordinary(name) and not grammar.is_head(name) and not _stands_alone(evidence))
    )


def _is_shorthand(letters: str, evidence: Evidence, parser: Parser) -> bool:
    """Capitals for what is no name: "an NGO", "liquefied natural gas (LNG)", a state's "N.Y."."""
    words = r"[ -]".join(rf"{re.escape(letter)}[a-z]+" for letter in letters.lower())
    spelt_out = re.compile(rf"\b{words}(?: \(|, or )\Z")
    return not evidence.is_company and (
        parser.key(letters) in parser.gazetteer.abbreviations
        or letters.replace(".", "") in grammar.LEGAL_FORMS
        or evidence.share(_ONE_OF_MANY) > 0.35
        or evidence.share(spelt_out) > 0
    )


def _stands_alone(evidence: Evidence) -> bool:
    """Whether an everyday word acts as a name, like Apple, and is not just a piece of one."""
    acts = agency(evidence) + evidence.share(after=HAS_STAFF) / 4
    described = described_kinds("organisation", evidence.settings).total() > 1
    return (
        acts >= 0.12
        or described
        or evidence.titled > 0
        or evidence.share(LOCATIVE) >= 0.25
        or (evidence.headlines * 3 > evidence.about)
    )


def is_a_passer_by(evidence: Evidence, support: int) -> bool:
    """A photographer has a name and nothing more, and an analyst is just asked for a comment."""
    if evidence.headlines:
        return False
    in_office = any(title not in grammar.HONORIFICS for title, _ in evidence.titles)
    quoted = evidence.share(_QUOTED_BEFORE, _QUOTED_AFTER) > 0.6
    described = any(map(descriptions, evidence.settings))
    if quoted and not in_office and evidence.about <= support * (1 if described else 2):
        return True
    return not (evidence.titled or described) and evidence.by_surname * 3 < evidence.articles
