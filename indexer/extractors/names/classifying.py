"""Whether a name is a person's, an organisation's, a place's, an event's or a subject's.

Rules settle the plain cases. For the rest, spaCy reads a few sentences and votes. A name that
the evidence leaves in doubt gets no kind: a missing node costs readers less than a wrong one.
"""

import re
from collections.abc import Sequence

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.credits import is_source
from indexer.annotators.mentions.descriptions import described_kinds, descriptions
from indexer.annotators.mentions.evidence import Evidence, Setting
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import LOCATIVE
from indexer.extractors.names.conduct import (
    AT_A_PLACE,
    HAS_STAFF,
    SPEAKS,
    THE,
    acts_as_a_body,
    is_many,
)
from indexer.terms import TermKind
from lexicon import Lexicon

VOTERS = 3
_PERSONAL = re.compile(r"(?:, \d\d,|,? who\b|, (?:a|the) former| and (?:his|her)\b)")
_ON_A_DAY = re.compile(
    r"\b(?:[Oo]n|[Ff]or|[Bb]y|before|after|until|since|of|the|mark\w*|celebrat\w+) \Z"
)
_CAMEL_CASE = re.compile("[a-z]{2}[A-Z]")
_TITLE_GOES_ON = re.compile(r"(?:['’]s|:| the| of| and| in| a)(?: the)? [A-Z]")
_OF_A_WORK = re.compile(r" (?:films?|movies?|franchise|sequel|episodes?|actor|actress|creator)\b")
_WORK = re.compile(
    r"\b(?:film|movie|musical|drama|comedy|thriller|sitcom|series|novel|console|browser|virus"
    r"|worm|drug|smartphone|game|hit show|TV show|biopic|sequel),? [\"“'‘]?(?:The )?\Z"
)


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


def plain_kind(name: str, evidence: Evidence, parser: Parser) -> TermKind | None:
    """The kind, where rules leave no doubt."""
    articles, key = evidence.articles, parser.key(name)
    if parser.gazetteer.famous(key):
        return "person" if evidence.titled * 2 > articles else "place"
    cited = is_source(evidence) and name.lower().removesuffix("s") not in grammar.CURRENCIES
    cited &= not (evidence.titled or evidence.by_surname or grammar.head_kind(name) == "place")
    if evidence.is_company or cited:
        return "organisation"
    definite = evidence.share(THE) > 0.35
    if evidence.titled * 4 > articles and not definite:
        return "person"
    if key in parser.gazetteer.names and evidence.share(LOCATIVE) >= 0.25:
        return "place"
    personal = parser.looks_personal(name)
    as_body, as_person = (
        described_kinds(kind, evidence.settings).total() for kind in ("organisation", "person")
    )
    given = name.split()[0] in parser.given_names
    if not (as_body or as_person) and _is_a_work(evidence):
        return None
    if max(as_body, as_person) >= max(1 + (given or " " not in name), len(evidence.settings) / 12):
        # A producer or a contractor may be a person, who then goes by a title or a surname.
        human = evidence.titled or evidence.by_surname * 4 > articles
        if as_body > as_person and not human and len(key) > 2 and key not in parser.gazetteer.names:
            return "organisation"  # Wine giant McGuigan Simeon
        if (
            as_person > 3 * as_body
            and (given or " " not in name)
            and not (definite or name.isupper())
        ):
            return "person"  # Rapper Eminem
    if evidence.share(after=HAS_STAFF) >= 0.2 and key not in parser.gazetteer.names:
        kind = grammar.head_kind(name) or "organisation"
        # Leicester City has a manager, but Old Trafford only lends its name.
        if kind == "place" or evidence.share(LOCATIVE) >= 0.25:
            return "organisation" if acts_as_a_body(name, evidence, parser) else None
        return kind
    if personal and not (definite or as_body or is_many(evidence)):
        signs = evidence.by_surname * 4 > articles, evidence.titled, evidence.share(after=_PERSONAL)
        if sum(map(bool, signs)) + given > 1:
            return "person"
    head = grammar.head(name)
    if head and head[0] == "place" and evidence.share(AT_A_PLACE) < 0.3:
        return None
    vague = head == ("organisation", None) and not grammar.is_body(name)
    vague &= all(
        parser.ordinary(word) or parser.key(word) in parser.gazetteer.names for word in name.split()
    )
    if vague and not acts_as_a_body(name, evidence, parser):  # The Sydney International
        return None
    if name.endswith(" Day") and evidence.share(_ON_A_DAY) < 0.4:
        return None
    return head[0] if head and not personal else None


def _holds_a_post(evidence: Evidence) -> bool:
    found = (one.words for setting in evidence.settings for one in descriptions(setting))
    return any(words[-1] in grammar.POSTS for words in found if words)


def _is_a_work(evidence: Evidence) -> bool:
    return evidence.share(_WORK, _OF_A_WORK) >= max(0.25, 1.5 / len(evidence.settings))


def voted_kind(
    name: str, evidence: Evidence, labels: list[str], parser: Parser, support: int
) -> TermKind | None:
    """The kind on the balance of spaCy's labels and the name's settings."""

    def votes(*wanted: str) -> float:
        return sum(label in wanted for label in labels) / len(labels)

    def described(kind: TermKind) -> float:
        return min(
            1.0, 4 * described_kinds(kind, evidence.settings).total() / len(evidence.settings)
        )

    if votes("NORP", "DATE", "LANGUAGE") > 0.5:
        return None
    if _is_a_work(evidence):
        return "subject" if evidence.share(after=_TITLE_GOES_ON) < 0.3 else None
    personal, given = parser.looks_personal(name), name.split()[0] in parser.given_names
    last = name.split()[-1]
    worded = parser.common(last) and not evidence.by_surname
    if personal and not given and (worded or parser.gazetteer.famous(parser.key(last))):
        # Thames Water and Atletico Madrid only look like Zadie Smith and Denzel Washington.
        personal = bool(described("person")) or _holds_a_post(evidence)
    speaks = min(1.0, 4 * evidence.share(after=SPEAKS))
    definite, locative = evidence.share(THE), evidence.share(LOCATIVE)
    by_surname = min(1.0, 2 * evidence.by_surname / evidence.articles)
    coined = not name.isupper() and not all(map(parser.ordinary, name.split()))
    famous = evidence.headlines >= support and definite < 0.2
    towns = map(parser.gazetteer.place, parser.gazetteer.names.get(parser.key(name), ()))
    scores: dict[TermKind, float] = {
        "person": 0.7 * votes("PERSON")
        + max(described("person"), 0.5 * (personal and _holds_a_post(evidence)))
        + min(0.6, 3 * evidence.share(after=_PERSONAL))
        + (0.7 * by_surname + 0.5 * given + 0.2 * speaks + 0.6 * famous if personal else -0.8)
        - 2 * definite * (evidence.titled * 5 < evidence.articles)
        - is_many(evidence),
        "organisation": 0.9 * votes("ORG")
        + 0.3 * (coined and " " not in name and locative < 0.1)
        + 0.3 * bool(_CAMEL_CASE.search(name) and not personal)
        + (0.5 if personal and given else 1.2) * described("organisation")
        + min(1.0, 8 * evidence.share(after=HAS_STAFF))
        + (0 if personal else 0.8 * speaks)
        + 0.5 * bool(evidence.company or personal and is_many(evidence))
        + 1.0 * (parser.key(name) in parser.english.organisation_kinds)
        + 0.3 * (name.isupper() and (definite > 0.3 or evidence.about >= 3 * support))
        + 0.3 * any(short.isupper() for short in evidence.short_forms),
        "event": 0.7 * votes("EVENT") + described("event"),
        "place": 0.6 * votes("GPE", "LOC", "FAC")
        + 1.2 * locative
        + 0.45 * any(town.renown > 80_000 for town in towns),
    }
    vouched = len(name) > 2 and parser.key(name) in parser.english.organisation_kinds
    if not (vouched or acts_as_a_body(name, evidence, parser)):
        del scores["organisation"]
    best = max(scores, key=scores.__getitem__)
    if scores[best] > 1:
        return best
    if votes("GPE", "LOC", "FAC") > 0.5 or evidence.share(AT_A_PLACE) > 0.4:
        return None
    # What is left is a subject if it makes headlines again and again: Brexit, Medicaid, iPod.
    newsworthy = evidence.headlines >= 1.5 * support and evidence.about >= 2 * support
    return (
        "subject" if coined and newsworthy and len(name) > 3 and not (personal or speaks) else None
    )
