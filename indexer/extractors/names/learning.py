"""From the evidence on each name to a table of the things that a corpus names."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from indexer.annotators.mentions.credits import is_source
from indexer.annotators.mentions.evidence import Evidence, Setting
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import POSSESSIVE, initials
from indexer.extractors.names.classifying import VOTERS, plain_kind, voted_kind
from indexer.extractors.names.merging import USUAL_NAMES, Merger, spelling
from indexer.extractors.names.screening import is_a_passer_by, unusable
from indexer.terms import Term, TermKind

_MOST_NAMES = 4000


@dataclass
class NameModel:
    terms: dict[str, Term]  # by the key of each of their names
    towns: list[str]  # names that this corpus uses for lesser places of the gazetteer
    sources: list[str]  # keys of the organisations that it mostly cites
    countries: dict[str, float]  # how much of the corpus is set in each


@dataclass
class _Thing:
    keys: list[str]
    name: str
    label: str
    evidence: Evidence
    kind: TermKind | None = None


def learn_names(
    evidence: dict[str, Evidence],
    parser: Parser,
    support: int,
    read: Callable[[Sequence[Setting]], list[str]],
) -> tuple[NameModel, dict[Term, Evidence]]:
    """The names that at least `support` articles are about. `read` asks spaCy."""
    merger = Merger(evidence, parser)
    things = [
        _pooled(keys, evidence, parser)
        for keys in merger.groups()
        if sum(evidence[key].about for key in keys if key in evidence) >= support
    ]
    things.sort(key=lambda thing: -thing.evidence.about)
    things = _whole(things[:_MOST_NAMES], merger, parser)
    for thing in things:
        thing.kind = plain_kind(thing.name, thing.evidence, parser)
    unsure = [thing for thing in things if thing.kind is None]
    labels = iter(read([one for thing in unsure for one in thing.evidence.settings[:VOTERS]]))
    for thing in unsure:
        votes = [next(labels) for _ in thing.evidence.settings[:VOTERS]]
        thing.kind = voted_kind(thing.name, thing.evidence, votes, parser, support)

    model = NameModel({}, [], [], _familiar_countries(evidence, parser))
    found = {}
    for thing in things:
        if thing.kind == "place" and thing.keys[0] in parser.gazetteer.names:
            model.towns.append(thing.keys[0])
        elif thing.kind and not (
            thing.kind == "person" and is_a_passer_by(thing.evidence, support)
        ):
            term = Term(thing.kind, thing.keys[0], thing.label)
            model.terms.update(dict.fromkeys(thing.keys, term))
            found[term] = thing.evidence
            if thing.kind == "organisation" and is_source(thing.evidence):
                model.sources.append(term.key)
    for term, known in found.items():
        surname = term.key.split()[-1]
        alone = evidence.get(surname, Evidence()).articles
        if term.kind == "person" and parser.gazetteer.famous(surname) and known.by_surname > alone:
            model.terms.setdefault(surname, term)
    return model, found


def _whole(things: list[_Thing], merger: Merger, parser: Parser) -> list[_Thing]:
    """Those whose name is all of the name of one thing."""
    starts: Counter[str] = Counter()  # Kim Jong is the start of Kim Jong Un and of Kim Jong-nam.
    for thing in things:
        if thing.keys[0] in merger.people:
            starts[thing.keys[0].rpartition(" ")[0]] += thing.evidence.articles

    def partial(thing: _Thing) -> bool:
        key = thing.keys[0]
        return not parser.gazetteer.famous(key) and (
            (key in merger.ambiguous and key not in USUAL_NAMES)
            or (key in merger.people and starts[key] > thing.evidence.articles)
            or merger.fragments.is_fragment(thing.name, thing.evidence)
        )

    return [t for t in things if not unusable(t.name, t.evidence, parser) and not partial(t)]


def _pooled(keys: list[str], evidence: dict[str, Evidence], parser: Parser) -> _Thing:
    pooled = Evidence()
    known = [evidence[key] for key in keys if key in evidence]
    for found in known:
        pooled.update(found)
    if usual := USUAL_NAMES.get(keys[0]):
        return _Thing(keys, usual, usual, pooled)
    name = label = spelling(known[0])
    # NATO and Toyota are better known than what they are short for; a surname never is.
    for found in known[1:]:
        short = spelling(found)
        acronym = len(short) > 2 and short.upper() in initials(name)
        if (
            acronym
            and found.articles > 2 * known[0].articles
            or (
                pooled.company > pooled.titled
                and name.split()[0] == short
                and not parser.ordinary(short)
                and found.articles * 2 > known[0].articles
            )
        ):
            label = short
    if (
        known[0].share(after=POSSESSIVE) > 0.8
        and pooled.articles > 3
        and " of " not in label
        and not (pooled.titled or label.isupper() or parser.looks_personal(label))
    ):
        label += "'s"  # McDonald's
    peers = sum(count for (title, _), count in pooled.titles.items() if title == "Lord")
    if " " not in label and peers * 2 > pooled.articles:
        label = f"Lord {label}"
    return _Thing(keys, name, label, pooled)


def _familiar_countries(evidence: dict[str, Evidence], parser: Parser) -> dict[str, float]:
    """Each country's share of the corpus's mentions of well-known places."""
    counts: Counter[str] = Counter()
    for key, found in sorted(evidence.items()):
        if country := parser.gazetteer.country_named(key):
            counts[country] += found.articles
    total = counts.total()
    return {country: round(count / total, 4) for country, count in counts.items()}
