"""Whether a name behaves as a body's does: it speaks, acts, owns things and has staff."""

import re

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.descriptions import described_kinds
from indexer.annotators.mentions.evidence import Evidence
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import LOCATIVE

THE = re.compile(r"\b(?:[Tt]he|[Aa]n?|its|their|his) \Z")
AT_A_PLACE = re.compile(r"\b(?:[Ii]n|[Aa]t|near|off|across|outside|from) (?:the )?\Z")
SPEAKS = re.compile(
    r" (?:\([^)]*\) )?(?:said|says|told|announced|reported|agreed|denied|declined|warned|confirmed"
    r"|has said|ha(?:s|ve) (?:agreed|announced|signed|launched|denied|confirmed))\b"
)
_CLUB_STAFF = "boss|manager|coach|captain|skipper|striker|midfielder|defender|keeper|winger|fans"
HAS_STAFF = re.compile(
    rf"(?:['’]s)? (?:{_CLUB_STAFF}|spokes\w+|chief|chairman|president|director|leader|officials?"
    r"|executives?|shares|employees|staff|members|fighters|militants|frontman|analyst"
    r"|founder|CEO)\b"
)
# A verb, if the name is its subject.
_ACTS = re.compile(
    r"(?: \([^)]*\))? (?:(?:ha[sd]|have|will|would|plans|wants|believes|claims|hopes|expects"
    r"|\w{2,}ed (?:that|its|an?|the|to))\b|(?:is|are) \w+ing\b)"
)
_OBJECT = re.compile(r"\b(?:of|in|on|at|for|to|from|with|by|under|near|around)(?: the)? \Z")
_OWNS = re.compile(r"['’]s? ")
_PHRASE_ENDS = re.compile(r"[.,;:]| (?:is|was|and|to|in|for|with|as|on)\b")
_PLURAL = re.compile(r" (?:have|are|were)\b")
_IN_COMPANY = re.compile(r"(?:,| and| of| for| with| to| like| as| by| from) (?:[A-Z]\S* )*\Z")
_IN_A_MATCH = re.compile(r"\b(?:beat|against|win over|defeat (?:by|to)|\d-\d|joined|playing) \Z")
_OF_A_CLUB = re.compile(rf"(?:['’]s)? (?:{_CLUB_STAFF})\b")
_CLUBS = " City", " Town", " County"


def agency(evidence: Evidence) -> float:
    """The share of its settings in which the name speaks or acts."""
    acting = sum(
        bool(SPEAKS.match(after) or _ACTS.match(after)) and not _OBJECT.search(before)
        for before, _, after in evidence.settings
    )
    return acting / max(len(evidence.settings), 1)


def is_many(evidence: Evidence) -> bool:
    """Whether it has a manager or takes a plural verb, as a team or a band does."""
    staffed = sum(
        one.after[:1] == " " and bool(HAS_STAFF.match(one.after)) for one in evidence.settings
    )
    plural = sum(
        bool(_PLURAL.match(after)) and not _IN_COMPANY.search(before)
        for before, _, after in evidence.settings
    )
    return not evidence.titled and (staffed + plural) * 6 >= len(evidence.settings)


def acts_as_a_body(name: str, evidence: Evidence, parser: Parser) -> bool:
    """An iPod, a stadium and a town are capitalised too, but seldom do or have anything."""
    settings, located = len(evidence.settings), evidence.share(LOCATIVE)
    described = described_kinds("organisation", evidence.settings).total() / settings
    deeds = agency(evidence) + 1.5 * described
    staff = evidence.share(_IN_A_MATCH, HAS_STAFF)
    head = grammar.head_kind(name)
    if head == "place":  # Derby County, but not Maricopa County
        return (
            name.endswith(_CLUBS)
            and located < 0.1
            and deeds + evidence.share(_IN_A_MATCH, _OF_A_CLUB) > 0
        )
    if not head and name.split()[0] in grammar.DOUBTFUL_TITLES:  # Justice Young
        return bool(evidence.company or described)
    things = evidence.share(after=_OWNS)
    if name.isupper():  # "The NHS is", but not "the LGBT community"
        whole = (
            THE.search(one.before) and _PHRASE_ENDS.match(one.after) for one in evidence.settings
        )
        things += sum(map(bool, whole)) / settings
    signs = settings * (deeds + evidence.company / evidence.articles + (staff + things) / 2)
    placed = evidence.share(AT_A_PLACE) > 0.45 or located >= 0.25
    if placed or parser.key(name) in parser.gazetteer.names or len(name) < 3:
        return deeds + staff >= 0.15 and signs > 1
    # The more often a name occurs, the more such signs turn up by chance.
    return round(signs, 2) >= max(1, min(1.5, settings / 6), settings / 18)
