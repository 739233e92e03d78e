"""From terms, their context and the shift test to a tidy tree."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from discovery import shaping
from discovery.shifts import Shift
from indexer.analysis.counting import engine_term
from indexer.analysis.expansion import Expansion
from indexer.analysis.findings import Findings
from indexer.analysis.learning import Lesson
from indexer.analysis.tree.doubles import drop_shared_names, merge_doubles
from indexer.analysis.tree.draft import Draft, Link, node_id
from indexer.analysis.tree.overlaps import Overlaps
from indexer.analysis.tree.parts import nest_parts
from indexer.analysis.tree.restating import Restatements, same_name
from indexer.analysis.tree.subsuming import Subsumer
from indexer.analysis.tree.themes import add_themes
from indexer.extractors.subjects.wording import is_a_good
from indexer.hierarchies.taxonomy import FACET as TOPICS
from indexer.hierarchies.taxonomy import taxonomy
from indexer.resources.roles.resource import FACETS
from indexer.terms import Term, subject_key
from lexicon import Lexicon
from lexicon.english import English, english
from lexicon.places.gazetteer import FACET as PLACES
from lexicon.places.gazetteer import gazetteer

LEVELS = 5
_PROPS = ("artifact", "communication", "event")  # WordNet's categories
_LONG_LIST = 12
_FEWEST_IN_A_MINOR_FACET = 3


def arrange(
    findings: Findings,
    expansion: Expansion,
    evidence: Mapping[str, Shift],
    lesson: Lesson,
    lexicon: Lexicon,
    support: int,
) -> Draft:
    """`evidence` is by engine term. A node needs `support` articles."""
    draft = Draft(findings)
    for term in findings.terms:
        _follow_resources(draft, term, expansion, term in lesson.names)
    basics = _basics(draft, lexicon)
    _select(draft, evidence, support, basics)

    _hang_the_rest(draft, expansion, lesson, lexicon, support)
    _select(draft, evidence, support, (), only="wordnet")
    add_themes(draft, expansion, evidence, english(lexicon), support)
    merge_doubles(draft)
    drop_shared_names(draft, gazetteer(lexicon), english(lexicon))
    _drop_idle_groups(draft)
    nest_parts(draft, lesson.extraction.names.terms)
    _spare_topics(draft)
    _tidy(draft, basics, english(lexicon))
    return draft


def _follow_resources(draft: Draft, term: Term, expansion: Expansion, proper: bool) -> None:
    """Put the term where resources say that it belongs. WordNet is heard last, if at all."""
    name = term in draft.findings.own and term.kind in FACETS
    for resource, context in expansion[term]:
        placing = context.facet and context.relation in ("same", "broader")
        if not context.facet or not placing or resource == "wordnet":
            continue
        if resource != "roles":
            node = draft.add_path(context.facet, context.path, resource)
            draft.links[term].append(Link(node, resource))
            draft.nodes[node].named |= context.relation == "same" and term.kind != "topic"
        elif name:
            draft.add_leaf(term, draft.add_path(context.facet, context.path, resource), resource)
            name = False
    if name and proper:  # A story of no kind is none: "the England attack" is of bowlers.
        draft.add_leaf(term, draft.add_path(FACETS[term.kind], (), "names"), "names")


def _hang_the_rest(
    draft: Draft, expansion: Expansion, lesson: Lesson, lexicon: Lexicon, support: int
) -> None:
    findings, overlaps, words = draft.findings, Overlaps(draft), english(lexicon)
    restated = Restatements(findings, overlaps, lesson, taxonomy(lexicon), words)
    subsumer = Subsumer(draft, overlaps, lesson, taxonomy(lexicon), words, support)
    # A subject that a topic, a name or a place already stands for gets no second node.
    taken = {same_name(candidate.label) for candidate in draft.nodes.values()}
    taken |= {same_name(term.label) for term in findings.own if term.kind == "person"}
    homeless: dict[str, list[Term]] = defaultdict(list)
    for term in findings.terms:
        if not _needs_a_place(term, findings, expansion, support):
            continue
        if same_name(term.label) in taken or restated.is_a_topic(term):
            continue
        taken.add(same_name(term.label))
        hypernyms = next((one for by, one in expansion[term] if by == "wordnet"), None)
        if hypernyms is None and _is_a_prop(term, findings, words):
            continue
        parent = subsumer.parent(term, only_close=hypernyms is not None)
        if parent and not restated.shortens_a_cue(term, parent):
            homeless[parent].append(term)
        elif hypernyms and hypernyms.facet and hypernyms.relation == "broader":
            draft.add_leaf(
                term, draft.add_path(hypernyms.facet, hypernyms.path, "wordnet"), "wordnet"
            )
    for parent, terms in homeless.items():
        subsumer.hang(terms, parent)


def _needs_a_place(term: Term, findings: Findings, expansion: Expansion, support: int) -> bool:
    if term not in findings.own or findings.counts[term] < support:
        return False
    chart = {"place": "places", "subject": "topics"}.get(term.kind)
    return chart is not None and all(by != chart for by, _ in expansion[term])


def _is_a_prop(term: Term, findings: Findings, english: English) -> bool:
    """A made thing that no heading of products holds is only in the scene: wreckage, a medal."""
    entry = english.noun(term.label.lower()) if " " not in term.key else None
    return entry is not None and entry.category in _PROPS and not findings.is_name(term)


def _basics(draft: Draft, lexicon: Lexicon) -> set[str]:
    sections = {node for node, parent in draft.parents.items() if parent == node_id(TOPICS)}
    return sections | {node_id(PLACES, country) for country in gazetteer(lexicon).neighbours}


def _select(
    draft: Draft,
    evidence: Mapping[str, Shift],
    support: int,
    basics: Container[str],
    only: str | None = None,
) -> None:
    """Keep the context terms that pass the paper's test, and the terms that it cannot see.

    The test looks for terms that expansion adds, so it is blind to what articles name outright.
    """
    sizes = draft.sizes()
    kept: set[str] = set()
    for node, candidate in draft.nodes.items():
        shift = evidence.get(engine_term(candidate.label))
        outright = shift is None or shift.df >= support
        passes = bool(shift and shift.selected) or candidate.named
        passes |= outright and candidate.resource != "wordnet"
        # Sections and countries are worth showing for fewer articles than any test could vouch for.
        basic = node in basics and sizes[node] >= max(1, support // 3)
        if (passes and sizes[node] >= support) or basic or only not in (None, candidate.resource):
            kept.add(node)
            above = list(shaping.ancestors(draft.parents, node))
            # WordNet's many steps must each earn their place; other hierarchies are made to browse.
            kept.update(above[-2:] if candidate.resource == "wordnet" else above)
    draft.reshape(shaping.keep(draft.parents, kept.__contains__))


def _drop_idle_groups(draft: Draft) -> None:
    def grouping(node: str) -> bool:
        return not draft.nodes[node].named and ":" in node

    below = shaping.children(draft.parents)
    leaves = Counter(
        above
        for node in draft.nodes
        if draft.nodes[node].named
        for above in shaping.ancestors(draft.parents, node)
    )

    def worthwhile(node: str) -> bool:
        candidate, parent = draft.nodes[node], draft.parents[node]
        if parent is None:
            minor = candidate.resource == "wordnet"
            return leaves[node] >= _FEWEST_IN_A_MINOR_FACET if minor else bool(below[node])
        if candidate.resource not in ("roles", "wordnet") or not grouping(node):
            return True
        if draft.parents[parent] is None:
            return leaves[node] > 0
        # A narrower kind is there to divide a list, and a short list of people needs no dividing.
        least = _LONG_LIST if node.startswith(node_id(FACETS["person"])) else leaves[node]
        return leaves[node] > 1 and leaves[parent] > least

    def rooted(node: str) -> bool:
        return worthwhile(node) and worthwhile(node.partition(":")[0])

    draft.reshape(shaping.keep(draft.parents, rooted))


def _spare_topics(draft: Draft) -> None:
    """A lone subject steps up beside a lone topic, which would be lost as a link in a chain."""
    below, sizes = shaping.children(draft.parents), draft.sizes()
    left: dict[str, str] = {}
    for node, candidate in draft.nodes.items():
        above = list(shaping.ancestors(draft.parents, node))
        subject = candidate.named and above[-1:] == [node_id(TOPICS)] and not below[node]
        chained = len(above) > 2 and len(below[above[0]]) == len(below[above[1]]) == 1
        if subject and chained and sizes[node] < sizes[above[0]]:
            left[node], draft.parents[node] = above[:2]
    for links in draft.links.values():
        links += [Link(left[node], resource) for node, resource in links if node in left]


def _tidy(draft: Draft, basics: Container[str], english: English) -> None:
    below = shaping.children(draft.parents)

    def removable(node: str) -> bool:
        parent = draft.parents[node]
        if parent is None or draft.parents[parent] is None:
            return False
        # A name gives way only as a link in a chain: the England of UK > England > London.
        link = len(below[parent]) == 1 and node not in basics
        return link or not draft.nodes[node].named or node.startswith(node_id(TOPICS))

    draft.reshape(shaping.break_chains(draft.parents, draft.sizes(), removable))
    draft.reshape(
        shaping.keep(draft.parents, lambda node: not _lost_if_lifted(draft, node, english))
    )
    draft.reshape(shaping.limit_depth(draft.parents, LEVELS))
    sizes = draft.sizes()
    draft.reshape(shaping.keep(draft.parents, lambda node: sizes[node] > 0))


def _lost_if_lifted(draft: Draft, node: str, english: English) -> bool:
    """Too deep under Wheat, wheat exports would be lost beside it. Wheat flour would not."""
    above = list(shaping.ancestors(draft.parents, node))
    if len(above) < LEVELS or draft.nodes[node].resource != "subsumption":
        return False
    label, beside = draft.nodes[node].label.lower(), draft.nodes[above[-LEVELS]]
    repeats = subject_key(beside.label.lower()) in subject_key(label)
    return beside.resource == "topics" and repeats and not is_a_good(label, english)
