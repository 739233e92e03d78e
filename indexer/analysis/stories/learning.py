"""Which phrases like "the Paris attacks" name one story, and not a kind of occurrence."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from indexer.analysis.aboutness import coherence
from indexer.analysis.english import English
from indexer.analysis.names import grammar
from indexer.analysis.names.descriptions import nouns
from indexer.analysis.names.extractor import NameModel
from indexer.analysis.names.parsing import Parser
from indexer.analysis.stories.extractor import Story, StoryModel
from indexer.analysis.subjects.keyphrases import subject_key
from indexer.analysis.topics.space import Vectors, unit
from indexer.analysis.words import FUNCTION_WORDS, singular
from indexer.document import Document

_AGENTS_TOO = nouns("event", "stories_of_agents")  # "The FBI inquiry" is any of the FBI's.
_KINDS = nouns("event", "stories") | _AGENTS_TOO
_NOUNS = "|".join(sorted(_KINDS, key=len, reverse=True))
_PHRASE = re.compile(
    rf"he\s(?<=\b[Tt]he\s)((?:[A-ZÀ-Þ][\w-]+\s){{1,3}})([a-z-]+\s)??((?:{_NOUNS})s?)\b(?!-)"
    r"(?=\s?(\w*))"
)
_MOST_CANDIDATES = 1500
_COHERENT = 0.36
_ONE_STORY, _ONE_STORY_OF_A_NAME = 0.75, 0.5  # cosines between two phrases' articles
_HOME_SHARE = 0.3
_EVERYDAY = 25  # uses in WordNet's tagged texts
_SHARE_OF_USUAL_LIKENESS = 0.75


class Phrase(NamedTuple):
    name: str
    modifier: str
    noun: str

    @property
    def text(self) -> str:
        return " ".join(filter(None, self))

    @property
    def kind(self) -> str | None:
        return story_kind(self.text)


def story_kind(label: str) -> str | None:
    """The key of the kind of event that a story's noun names."""
    words = label.split()
    endings = (" ".join(words[start:]) for start in range(1, len(words)))
    forms = (form for ending in endings for form in (ending, ending.removesuffix("s")))
    return next(filter(None, map(_KINDS.get, forms)), None)


def count_phrases(documents: Sequence[Document], english: English) -> Counter[Phrase]:
    def is_noun(word: str) -> bool:
        return bool(english.noun(word)) and not english.inflects_a_verb(word)

    counts: Counter[Phrase] = Counter()
    for document in documents:
        counts.update(
            {
                Phrase(" ".join(name.split()), modifier.strip(), noun)
                for name, modifier, noun, following in _PHRASE.findall(
                    document.text, document.body_start
                )
                # Not "the Iraq war veteran", nor "the Senate to probe".
                if modifier.strip() not in FUNCTION_WORDS
                and (following in FUNCTION_WORDS or not is_noun(following))
            }
        )
    return counts


def candidates(counts: Counter[Phrase], support: int) -> list[Phrase]:
    """The most frequent first, each in its usual number: "attack" or "attacks"."""
    usual: dict[str, Phrase] = {}
    totals: Counter[Phrase] = Counter()
    for phrase in sorted(counts, key=lambda phrase: (-counts[phrase], phrase)):
        totals[usual.setdefault(subject_key(phrase.text.lower()), phrase)] += counts[phrase]
    least = max(2, support - 1)
    return [phrase for phrase, count in totals.most_common(_MOST_CANDIDATES) if count >= least]


def learn_stories(
    phrases: Sequence[Phrase],
    strengths: csr_array,
    directions: Vectors,
    names: NameModel,
    parser: Parser,
) -> StoryModel:
    """`strengths` is articles by phrases."""
    users = strengths.T.tocsr()
    centres, alike = unit(users @ directions), coherence(users, directions)
    groups: list[list[int]] = []
    for at, phrase in enumerate(phrases):
        if alike[at] >= _COHERENT and _names_one_thing(phrase, names, parser):
            same = (
                g
                for g in groups
                if _one_story(phrases[g[0]], phrase, centres[g[0]] @ centres[at], parser)
            )
            if group := next(same, None):
                group.append(at)
            else:
                groups.append([at])
    model = StoryModel([], np.zeros((len(groups), directions.shape[1]), np.float32))
    for group, direction in zip(groups, model.directions, strict=True):
        weights = users[group].sum(axis=0)
        direction[:] = unit(weights @ directions)
        usual = float(np.average(directions @ direction, weights=weights))
        found = [phrases[at] for at in group]
        model.stories.append(
            Story(
                _label(found, np.diff(users[group].indptr).tolist()),
                sorted({name for phrase in found for name in _forms(phrase.name, parser)}),
                sorted({singular(phrase.noun): phrase.noun for phrase in found}.values()),
                round(_SHARE_OF_USUAL_LIKENESS * usual, 3),
            )
        )
    return model


def _names_one_thing(phrase: Phrase, names: NameModel, parser: Parser) -> bool:
    key = parser.key(phrase.name)
    if phrase.modifier and not parser.english.noun(phrase.modifier):
        entry = parser.english.entry(phrase.modifier)
        if not entry or entry.verb_share > 0.3 or entry.uses >= _EVERYDAY:
            return False
    # At home, "the US election" is whichever was the last.
    places = [parser.gazetteer.adjectives.get(key, ""), *parser.gazetteer.names.get(key, ())]
    if any(names.countries.get(place, 0) >= _HOME_SHARE for place in places):
        return False
    term = names.terms.get(key)
    by_an_agent = phrase.noun.removesuffix("s") in _AGENTS_TOO and not phrase.modifier
    if by_an_agent and (key in parser.gazetteer.adjectives or term and term.kind == "organisation"):
        return False
    return parser.gazetteer.famous(key) or term is not None or not _vague(phrase.name, parser)


def _vague(name: str, parser: Parser) -> bool:
    """Whether it could be any story's: "Friday", "Democratic", "Senate"."""
    entry = parser.english.entry(name.lower())
    return (
        name.split()[-1] in grammar.CALENDAR | grammar.DOUBTFUL_MONTHS
        or name in parser.english.peoples
        or name in grammar.CHAMBERS
        or grammar.is_head(name)
        or bool(entry and (entry.noun_share < 0.5 or entry.uses >= _EVERYDAY))
    )


def _one_story(one: Phrase, other: Phrase, likeness: float, parser: Parser) -> bool:
    # Syria and Syrian, or Boston and Boston Marathon.
    forms = product(_forms(one.name, parser), _forms(other.name, parser))
    if any(f"{long} ".startswith(f"{short} ") for short, long in map(sorted, forms)):
        return likeness >= _ONE_STORY_OF_A_NAME
    places = parser.gazetteer
    found = (places.names.get(parser.key(phrase.name)) for phrase in (one, other))
    two_towns = all(keys and places.place(keys[0]).level == "city" for keys in found)
    return one.kind == other.kind and likeness >= _ONE_STORY and not two_towns


def _label(phrases: list[Phrase], uses: list[int]) -> str:
    """A longer phrase says more, if it is not much rarer: "Iran nuclear deal"."""
    weights = [
        count * len(phrase.text.split()) ** 2 for phrase, count in zip(phrases, uses, strict=True)
    ]
    return phrases[weights.index(max(weights))].text


def _forms(name: str, parser: Parser) -> list[str]:
    place = parser.gazetteer.adjectives.get(parser.key(name))
    return [name, parser.gazetteer.place(place).label] if place else [name]
