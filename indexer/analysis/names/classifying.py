"""Whether a name is a person's, an organisation's, a place's, an event's or a subject's.

Rules settle the plain cases. For the rest, spaCy reads a few sentences and votes.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from indexer.analysis.names import grammar
from indexer.analysis.names.descriptions import described_kinds
from indexer.analysis.names.evidence import Evidence, Setting
from indexer.analysis.names.parsing import Parser
from indexer.terms import TermKind
from lexicon import Lexicon

VOTERS = 3
_THE = re.compile(r"\b(?:[Tt]he|[Aa]n?|its|their|his) \Z")
_LOCATIVE = re.compile(r"\b(?:[Ii]n|near|across|outside|(?:city|town|province|state) of|\w+ern) \Z")
_ACTS = re.compile(
    r"(?:['’]s)? (?:\([^)]*\) )?(?:said|says|told|announced|reported|plans|agreed|denied|declined"
    r"|warned|confirmed|spokes\w+|chief|chairman|president|director|boss|manager|leader|officials?"
    r"|executives?|shares|employees|staff|members|fighters|militants|coach|captain|striker|fans)\b"
)
_PERSONAL = re.compile(r"(?:, \d\d,|,? who\b|,? whose\b|, (?:a|the) former| and (?:his|her)\b)")
_SPACY_KINDS: dict[str, TermKind] = {
    "PERSON": "person", "ORG": "organisation", "EVENT": "event",
    "GPE": "place", "LOC": "place", "FAC": "place",
}  # fmt: skip


def read_settings(settings: Sequence[Setting], lexicon: Lexicon) -> list[str]:
    """spaCy's label for the name in each setting, or an empty string."""
    nlp = lexicon.nlp("ner")
    leads = [" ".join(setting.before.split(" ")[1:][-5:]) for setting in settings]
    texts = (
        lead + setting.name + " ".join(setting.after.split(" ")[:6])
        for lead, setting in zip(leads, settings, strict=True)
    )
    return [
        next((e.label_ for e in doc.ents if e.start_char <= len(lead) < e.end_char), "")
        for lead, doc in zip(leads, nlp.pipe(texts, batch_size=256), strict=True)
    ]


def unusable(name: str, evidence: Evidence, parser: Parser) -> bool:
    """Adjectives, months and capitalised ordinary words: "Islamic", "the Committee"."""
    if parser.key(name) in parser.gazetteer.adjectives:
        return True
    if " " in name or parser.gazetteer.famous(parser.key(name)):
        return name.split()[-1] in grammar.TITLES or name.split()[-1] in parser.english.peoples
    entry = parser.english.entry(name.lower())
    return (
        name in grammar.DOUBTFUL_MONTHS
        or name in grammar.TITLE_WORDS
        or name in parser.english.peoples
        or name in parser.given_names
        and not evidence.company
        or bool(entry and not entry.senses and name.istitle() and not evidence.company)
        or parser.common(name)
        and evidence.share(_THE) > 0.3
    )


def plain_kind(name: str, evidence: Evidence, parser: Parser) -> TermKind | None:
    """The kind, where rules leave no doubt."""
    articles, key = evidence.articles, parser.key(name)
    titled = evidence.titled * 4 > articles
    if parser.gazetteer.famous(key):
        return "person" if evidence.titled * 2 > articles else "place"
    if evidence.company * 5 > articles:
        return "organisation"
    definite = evidence.share(_THE) > 0.35
    if titled and not definite:
        return "person"
    if key in parser.gazetteer.names and evidence.share(_LOCATIVE) >= 0.25:
        return "place"
    personal = parser.looks_personal(name)
    if personal and not definite and not described_kinds("organisation", evidence.settings):
        signs = evidence.by_surname * 4 > articles, evidence.titled, evidence.share(after=_PERSONAL)
        if sum(map(bool, signs)) + (name.split()[0] in parser.given_names) > 1:
            return "person"
    head = grammar.head(name)
    return head[0] if head and not personal else None


def voted_kind(name: str, evidence: Evidence, labels: list[str], parser: Parser) -> TermKind | None:
    """The kind on the balance of spaCy's labels and the name's settings; None if it is unclear."""
    settings = max(len(evidence.settings), 1)
    weights: dict[TermKind, float] = defaultdict(float)
    for label in labels:
        if label in _SPACY_KINDS:
            weights[_SPACY_KINDS[label]] += 1 / len(labels)
    if labels.count("NORP") * 2 > len(labels) and not name.endswith("s"):
        return None
    described = {
        kind: min(1.0, 4 * described_kinds(kind, evidence.settings).total() / settings)
        for kind in ("person", "organisation", "event")
    }
    definite = evidence.share(_THE)
    personal = parser.looks_personal(name)
    weights["person"] += (
        described["person"]
        + min(1.0, 3 * evidence.share(after=_PERSONAL))
        + min(1.0, 2 * evidence.by_surname / evidence.articles) * personal
        + (0.3 if personal else -0.7)
        + 0.3 * (personal and name.split()[0] in parser.given_names)
        - 2 * definite
    )
    weights["organisation"] += (
        1.5 * described["organisation"]
        + min(1.0, 4 * evidence.share(after=_ACTS)) * (0.3 if personal else 1)
        + 0.5 * bool(evidence.company)
    )
    weights["event"] += described["event"]
    weights["place"] += 2 * evidence.share(_LOCATIVE) - 0.4
    best = max(weights, key=weights.__getitem__)
    if weights[best] > 1.05:
        return best
    return None if personal and weights["person"] > 0.5 else "subject"
