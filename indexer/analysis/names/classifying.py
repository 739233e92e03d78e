"""Whether a name is a person's, an organisation's, a place's, an event's or a subject's.

Rules settle the plain cases. For the rest, spaCy reads a few sentences and votes. A name that
the evidence leaves in doubt gets no kind: a missing node costs readers less than a wrong one.
"""

import re
from collections.abc import Sequence

from indexer.analysis.names import grammar
from indexer.analysis.names.credits import is_byline, is_source
from indexer.analysis.names.descriptions import described_kinds, descriptions
from indexer.analysis.names.evidence import Evidence, Setting
from indexer.analysis.names.parsing import Parser
from indexer.analysis.names.uses import LOCATIVE
from indexer.terms import TermKind
from lexicon import Lexicon

VOTERS = 3
# After one everyday word these name nothing in particular: State Government, Interim Committee.
_ANY_COUNTRYS = ("Government", "Opposition", "Committee")
_THE = re.compile(r"\b(?:[Tt]he|[Aa]n?|its|their|his) \Z")
_ONE_OF_MANY = re.compile(r"\b[Aa]n? (?:[\w-]+ )?\Z")
_OF = re.compile(r"(?:[Ss]ecretary|[Dd]epartment|[Mm]inist\w+) (?:of|for) \Z")
_SPEAKS = re.compile(
    r" (?:\([^)]*\) )?(?:said|says|told|announced|reported|agreed|denied|declined|warned|confirmed"
    r"|has said|ha(?:s|ve) (?:agreed|announced|signed|launched|denied|confirmed))\b"
)
_HAS_STAFF = re.compile(
    r"(?:['’]s)? (?:spokes\w+|chief|chairman|president|director|boss|manager|leader|officials?"
    r"|executives?|shares|employees|staff|members|fighters|militants|coach|captain|skipper|striker"
    r"|midfielder|defender|keeper|winger|fans|frontman|analyst|founder|CEO)\b"
)
# A verb, if the name is its subject.
_ACTS = re.compile(
    r"(?: \([^)]*\))? (?:(?:ha[sd]|have|will|would|plans|wants|believes|claims|hopes|expects"
    r"|\w{2,}ed (?:that|its|an?|the|to))\b|(?:is|are) \w+ing\b)"
)
_OBJECT = re.compile(r"\b(?:of|in|on|at|for|to|from|with|by|under|near|around)(?: the)? \Z")
_PHRASE_ENDS = re.compile(r"[.,;:]| (?:is|was|and|to|in|for|with|as|on)\b")
_PLURAL = re.compile(r" (?:have|are|were)\b")
_IN_COMPANY = re.compile(r"(?:,| and| of| for| with| to| like| as| by| from) (?:[A-Z]\S* )*\Z")
_PORTFOLIO = re.compile(r" (?:Minister|Secretary|Department|[Ss]pokes\w+ for)\b")
_PERSONAL = re.compile(r"(?:, \d\d,|,? who\b|, (?:a|the) former| and (?:his|her)\b)")
_IN_A_MATCH = re.compile(r"\b(?:beat|against|win over|defeat (?:by|to)|\d-\d|joined|playing) \Z")
_ON_A_DAY = re.compile(
    r"\b(?:[Oo]n|[Ff]or|[Bb]y|before|after|until|since|of|the|mark\w*|celebrat\w+) \Z"
)
_CAMEL_CASE = re.compile("[a-z]{2}[A-Z]")
_AT_A_PLACE = re.compile(r"\b(?:[Ii]n|[Aa]t|near|off|across|outside|from) (?:the )?\Z")
_OWNS = re.compile(r"['’]s? ")
_TITLE_GOES_ON = re.compile(r"(?:['’]s|:| the| of| and| in| a)(?: the)? [A-Z]")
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


def unusable(name: str, evidence: Evidence, parser: Parser) -> bool:
    """Adjectives, months and capitalised ordinary words: "Islamic", "the Committee"."""
    key, last = parser.key(name), name.split()[-1]
    if key in parser.gazetteer.adjectives or not evidence.settings:
        return True
    if parser.gazetteer.famous(key):
        return False
    if is_byline(evidence) or (len(set(name.split())) < len(name.split()) < 5 and "&" not in name):
        return True
    trades = evidence.is_company or described_kinds("organisation", evidence.settings)
    if last in grammar.TITLES or (
        last in parser.english.peoples and not (evidence.titled or trades)
    ):
        return True
    head = grammar.head(name)
    loose = head is None or (head == ("organisation", None) and not grammar.is_body(name))
    if name.replace(" ", "-") in grammar.GENERIC_HEADS:
        return True
    if all(map(parser.ordinary, name.split())) and (
        (name.count(" ") == 1 and last in _ANY_COUNTRYS)
        # Primary Industries is a minister's portfolio.
        or (
            (loose or head == ("organisation", "companies"))
            and evidence.share(_OF, _PORTFOLIO) > 0.3
        )
    ):
        return True
    if " " in name:  # "National Security" and "Water Resources" are parts of names.
        everyday = all(map(parser.common, name.split()))
        return (
            everyday
            and loose
            and not (evidence.company or evidence.titled or _stands_alone(evidence))
        )
    entry = parser.english.entry(name.lower())
    generic = grammar.is_head(name) or evidence.share(_THE) + evidence.share(_OF) > 0.3
    return (
        name in grammar.DOUBTFUL_MONTHS
        or name.removesuffix("s") in grammar.TITLE_WORDS
        or (name in parser.given_names and not trades)
        or bool(entry and not entry.senses and name.istitle() and not evidence.company)
        or (generic and parser.common(name))
        or name.replace(".", "") in grammar.LEGAL_FORMS
        or head in (("organisation", None), ("place", None), ("subject", None))
        or (key in parser.gazetteer.abbreviations and name.isupper() and not evidence.is_company)
        or (name.isupper() and evidence.share(_ONE_OF_MANY) > 0.35)  # An NGO
        or name in grammar.TRADES
        or (parser.ordinary(name) and not grammar.is_head(name) and not _stands_alone(evidence))
    )


def _stands_alone(evidence: Evidence) -> bool:
    """Whether an everyday word acts as a name, like Apple, and is not just a piece of one."""
    acts = _agency(evidence) + evidence.share(after=_HAS_STAFF) / 4
    described = described_kinds("organisation", evidence.settings).total() > 1
    return (
        acts >= 0.15
        or described
        or evidence.titled > 0
        or evidence.share(LOCATIVE) >= 0.25
        or (evidence.headlines * 3 > evidence.about)
    )


def _agency(evidence: Evidence) -> float:
    """The share of its settings in which the name speaks or acts."""
    acting = sum(
        bool(_SPEAKS.match(after) or _ACTS.match(after)) and not _OBJECT.search(before)
        for before, _, after in evidence.settings
    )
    return acting / max(len(evidence.settings), 1)


def _many(evidence: Evidence) -> bool:
    """Whether it has a manager or takes a plural verb, as a team or a band does."""
    signs = sum(
        bool(
            _HAS_STAFF.match(after)
            and after[0] == " "
            or _PLURAL.match(after)
            and not _IN_COMPANY.search(before)
        )
        for before, _, after in evidence.settings
    )
    return not evidence.titled and signs * 6 >= len(evidence.settings)


def is_a_passer_by(evidence: Evidence) -> bool:
    """Photographers, reporters and the like have a name and nothing more."""
    introduced = evidence.titled or any(map(descriptions, evidence.settings))
    return not (introduced or evidence.headlines or evidence.by_surname * 3 >= evidence.articles)


def plain_kind(name: str, evidence: Evidence, parser: Parser) -> TermKind | None:
    """The kind, where rules leave no doubt."""
    articles, key = evidence.articles, parser.key(name)
    if parser.gazetteer.famous(key):
        return "person" if evidence.titled * 2 > articles else "place"
    cited = is_source(evidence) and name.lower().removesuffix("s") not in grammar.CURRENCIES
    cited &= not (evidence.titled or evidence.by_surname or grammar.head_kind(name) == "place")
    if evidence.is_company or cited:
        return "organisation"
    definite = evidence.share(_THE) > 0.35
    if evidence.titled * 4 > articles and not definite:
        return "person"
    if key in parser.gazetteer.names and evidence.share(LOCATIVE) >= 0.25:
        return "place"
    personal = parser.looks_personal(name)
    as_body, as_person = (
        described_kinds(kind, evidence.settings).total() for kind in ("organisation", "person")
    )
    if max(as_body, as_person) >= max(1 + (" " not in name), len(evidence.settings) / 12):
        # A producer or a contractor may be a person, who then goes by a title or a surname.
        human = evidence.titled or evidence.by_surname * 4 > articles
        if as_body > as_person and not human and key not in parser.gazetteer.names:
            return "organisation"  # Wine giant McGuigan Simeon
        if as_person > 3 * as_body and " " not in name and not (definite or name.isupper()):
            return "person"  # Rapper Eminem
    if evidence.share(after=_HAS_STAFF) >= 0.2 and key not in parser.gazetteer.names:
        kind = grammar.head_kind(name) or "organisation"
        if kind == "place":  # Leicester City has a manager, but Old Trafford only lends its name.
            return "organisation" if name.endswith((" City", " Town")) else None
        return kind
    if personal and not (definite or as_body or _many(evidence)):
        signs = evidence.by_surname * 4 > articles, evidence.titled, evidence.share(after=_PERSONAL)
        if sum(map(bool, signs)) + (name.split()[0] in parser.given_names) > 1:
            return "person"
    head = grammar.head(name)
    if head and head[0] == "place" and evidence.share(_AT_A_PLACE) < 0.3:
        return None
    if name.endswith(" Day") and evidence.share(_ON_A_DAY) < 0.4:
        return None
    return head[0] if head and not personal else None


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
    if evidence.share(_WORK) >= max(0.25, 1.5 / len(evidence.settings)):
        return "subject" if evidence.share(after=_TITLE_GOES_ON) < 0.3 else None
    personal, given = parser.looks_personal(name), name.split()[0] in parser.given_names
    speaks = min(1.0, 4 * evidence.share(after=_SPEAKS))
    definite, locative = evidence.share(_THE), evidence.share(LOCATIVE)
    by_surname = min(1.0, 2 * evidence.by_surname / evidence.articles)
    coined = not name.isupper() and not all(map(parser.ordinary, name.split()))
    famous = evidence.headlines >= support and definite < 0.2
    towns = map(parser.gazetteer.place, parser.gazetteer.names.get(parser.key(name), ()))
    scores: dict[TermKind, float] = {
        "person": 0.7 * votes("PERSON")
        + described("person")
        + min(0.6, 3 * evidence.share(after=_PERSONAL))
        + (0.7 * by_surname + 0.5 * given + 0.2 * speaks + 0.6 * famous if personal else -0.8)
        - 2 * definite * (evidence.titled * 5 < evidence.articles)
        - _many(evidence),
        "organisation": 0.9 * votes("ORG")
        + 0.3 * (coined and " " not in name and locative < 0.1)
        + 0.3 * bool(_CAMEL_CASE.search(name) and not personal)
        + 1.2 * described("organisation")
        + min(1.0, 8 * evidence.share(after=_HAS_STAFF))
        + (0 if personal else 0.8 * speaks)
        + 0.5 * bool(evidence.company or personal and _many(evidence))
        + 1.0 * (parser.key(name) in parser.english.organisation_kinds)
        + 0.3 * (name.isupper() and (definite > 0.3 or evidence.about >= 3 * support))
        + 0.3 * any(short.isupper() for short in evidence.short_forms),
        "event": 0.7 * votes("EVENT") + described("event"),
        "place": 0.6 * votes("GPE", "LOC", "FAC")
        + 1.2 * locative
        + 0.45 * any(town.renown > 80_000 for town in towns),
    }
    vouched = parser.key(name) in parser.english.organisation_kinds
    if not (vouched or _acts_as_a_body(name, evidence, parser)):
        del scores["organisation"]
    best = max(scores, key=scores.__getitem__)
    if scores[best] > 1:
        return best
    if votes("GPE", "LOC", "FAC") > 0.5 or evidence.share(_AT_A_PLACE) > 0.4:
        return None
    # What is left is a subject if it makes headlines again and again: Brexit, Medicaid, iPod.
    newsworthy = evidence.headlines >= 1.5 * support and evidence.about >= 2 * support
    return (
        "subject" if coined and newsworthy and len(name) > 3 and not (personal or speaks) else None
    )


def _acts_as_a_body(name: str, evidence: Evidence, parser: Parser) -> bool:
    """An iPod, a stadium and a town are capitalised too, but seldom do or have anything."""
    settings = len(evidence.settings)
    described = described_kinds("organisation", evidence.settings).total() / settings
    deeds = _agency(evidence) + 1.5 * described
    staff = evidence.share(_IN_A_MATCH, _HAS_STAFF)
    if grammar.head_kind(name) == "place" or name.split()[0] in grammar.DOUBTFUL_TITLES:
        return evidence.company > 0 or staff >= max(
            0.1, 2 / settings
        )  # Derby County, but not Justice Young
    signs = deeds + evidence.company / evidence.articles + (staff + evidence.share(after=_OWNS)) / 2
    if name.isupper():  # "The NHS is", but not "the LGBT community"
        signs += (
            sum(bool(_THE.search(b) and _PHRASE_ENDS.match(a)) for b, _, a in evidence.settings)
            / settings
            / 2
        )
    placed = evidence.share(_AT_A_PLACE) > 0.45 or evidence.share(LOCATIVE) >= 0.25
    if placed or parser.key(name) in parser.gazetteer.names or len(name) < 3:
        return deeds + staff >= 0.15 and signs * settings > 1
    return signs * settings >= max(0.99, min(1.49, settings / 6), settings / 18)
