"""From the evidence on each name to a table of the things that a corpus names."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import cast

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.deciding import decide
from indexer.extractors.names.evidence import AFTER, BEFORE, Evidence
from indexer.extractors.names.grouping import things
from indexer.extractors.names.variants import USUAL_NAMES, Candidate, candidates
from indexer.hierarchies.kinds import LANDMARKS, kinds
from indexer.terms import Term, TermKind

# Text that has lost its accents has one of these marks for each: "M?ller", "Andr? said".
_LOST_LETTER = re.compile(r"^[?\ufffd]+(?!s\b) ?[a-z]")
_POSSESSIVE, _PEER, _THE = map(re.compile, ("^['’][sS]", r"Lord \Z", r"The \Z"))
_OWNS_NOTHING = re.compile(r"^['’]s(?:[,.]|\s(?:Corp|Inc|and|has|is|said|was)\b)")
_RAREST = 8  # A form with fewer than the support's articles over this is not worth joining.


@dataclass
class NameModel:
    terms: dict[str, Term] = field(default_factory=dict)  # by the key of each of their names
    kinds: dict[str, str] = field(default_factory=dict)  # by each term's own key
    short_forms: list[str] = field(default_factory=list)  # keys that stand for a longer name
    publisher: str = ""  # the key of the outlet whose articles these seem to be
    # For each of `kinds`, the shares of its articles that headline the name and that repeat it.
    rates: list[tuple[float, float]] = field(default_factory=list)


def learn_names(
    evidence: Mapping[str, Evidence],
    articles: int,
    support: int,
    parser: Parser,
    had_node: Callable[[str], bool] = lambda key: False,
) -> NameModel:
    """The names that are prominent in at least `support` of the corpus's `articles`."""
    usable = {
        key: found
        for key, found in evidence.items()
        if found.articles * _RAREST > support and found.share(_LOST_LETTER, AFTER) < 0.6
    }
    model, outlets = NameModel(), Counter[str]()
    for thing, row, short_forms in things(candidates(usable, parser), support, parser, had_node):
        key = thing.keys[0]
        kind = decide(thing, row, thing.evidence.headlines >= support or had_node(key), parser)
        top = kinds()[kind].path[0].key
        if top not in ("place", "part", "none"):
            term_kind = "place" if top == LANDMARKS.key else cast(TermKind, top)
            model.terms.update(dict.fromkeys(thing.keys, Term(term_kind, key, _label(thing, top))))
            model.kinds[key] = kind
            model.short_forms += short_forms
            seen = thing.evidence.articles + 2
            model.rates.append((thing.evidence.headlines / seen, thing.evidence.repeated / seen))
            if kind == "news-media":
                outlets[key] = thing.evidence.articles
    # A synonym that ends another name may mean either: Spurs, of Tottenham or of San Antonio.
    ends = {key.split()[-1]: key for key in model.kinds}
    model.short_forms += [k for k, term in model.terms.items() if ends.get(k, term.key) != term.key]
    model.publisher = _publisher(outlets, articles)
    return model


def _label(thing: Candidate, top: str) -> str:
    """The name, with any word that belongs to it and that capitals do not show."""
    name, evidence = thing.name, thing.evidence
    if top == "person":
        return f"Lord {name}" if " " not in name and evidence.share(_PEER, BEFORE) > 0.5 else name
    if top == "work" and evidence.share(_THE, BEFORE) > 0.6:
        return f"The {name}"
    if thing.keys[0] in USUAL_NAMES or name.isupper() or grammar.head(name):
        return name
    if evidence.share(_POSSESSIVE, AFTER) > 0.6 and evidence.share(_OWNS_NOTHING, AFTER):
        return f"{name}'s"  # McDonald's
    if evidence.articles < 4:
        return name
    following = Counter(word for _, after in evidence.contexts for word in after.split()[:1])
    for word, count in following.most_common(1):
        usual = word.isalpha() and 2 * count > len(evidence.contexts)
        if usual and top in (grammar.head(word) or ()):
            return f"{name} {word}"  # Some papers write "Metropolitan police".
    return name


def _publisher(outlets: Counter[str], articles: int) -> str:
    """The outlet that the corpus names far more often than any other, if there is one."""
    (key, most), (_, next_most) = (*outlets.most_common(2), ("", 0), ("", 0))[:2]
    return key if most > max(2 * next_most, articles / 30, 10) else ""
