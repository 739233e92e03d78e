"""The vocabularies in use, as the extractor and the resource both see them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from indexer.hierarchies.branches import hierarchy
from indexer.knowledge.phrases import phrase_key
from indexer.knowledge.settings import KnowledgeSettings
from indexer.knowledge.vocabulary.model import TOPICS, Entry, Vocabulary
from indexer.terms import Concept, Context, Term
from lexicon.english import english
from lexicon.folding import term_key
from lexicon.words import singular


def name_key(name: str) -> str:
    """Equal for the singular and the plural."""
    return " ".join(singular(word) for word in phrase_key(name).split() if word != "and")


@dataclass(eq=False)
class Name:
    """One way to write one entry."""

    glossary: "Glossary"
    entry: Entry
    spelling: str
    is_doubtful: bool  # only an article can tell whether this entry is meant

    def fits(self, words: str) -> bool:
        """An acronym fits only in capitals: WHO is not "who"."""
        return not self.spelling.isupper() or words[:2].isupper() or self.glossary.is_in_capitals


class Glossary:
    def __init__(self, vocabulary: Vocabulary, settings: KnowledgeSettings) -> None:
        self.vocabulary = vocabulary
        self.lexicon = settings.lexicon if vocabulary.by_meaning else None
        entries = vocabulary.entries.values()
        self.is_in_capitals = all(entry.label.isupper() for entry in entries) and any(
            len(entry.label) > 6 for entry in entries
        )
        # In news, "Russian" is seldom the language or the people that a thesaurus means.
        peoples = english(self.lexicon).peoples if self.lexicon else ()
        self.names: defaultdict[str, list[Name]] = defaultdict(list)
        for entry in entries:
            spellings = {name_key(name): name for name in (*entry.synonyms, entry.label)}
            for key, spelling in spellings.items():
                if key and not entry.is_heading and spelling not in peoples:
                    self.names[key].append(Name(self, entry, spelling, self._is_word(key)))
        for names in self.names.values():
            for name in names:
                name.is_doubtful |= len(names) > 1 and self.lexicon is not None

    def term(self, entry: Entry) -> Term:
        """Its key is its own where another extractor's term of that spelling may mean otherwise."""
        key = term_key(entry.label)
        names = self.names.get(name_key(entry.label), [])
        if len(names) != 1 or names[0].is_doubtful or names[0].entry is not entry:
            key = f"{key} ({term_key(entry.key)})"
        return Term("subject", key, _capitalised(entry.label))

    def contexts(self, entry: Entry) -> list[Context]:
        path: tuple[Concept, ...] = ()
        for step in self.vocabulary.path(entry):
            own = Concept(re.sub(r"^\w+://|\W+", " ", step.key).strip(), _capitalised(step.label))
            path = self._topic_like(step) or (*path, own)
        synonyms = (Context("synonym", (Concept(term_key(name), name),)) for name in entry.synonyms)
        return [Context("same", path, self.vocabulary.facet), *synonyms]

    def _topic_like(self, entry: Entry) -> tuple[Concept, ...] | None:
        """The path of the built-in topic of this name, so that joining makes no second node."""
        if self.vocabulary.facet != TOPICS or self.vocabulary.replaces_topics:
            return None
        topics, key = _built_in_topics(), name_key(entry.label)
        if key in topics or entry.parent or not re.search(r",|&| and ", entry.label):
            return topics.get(key)
        # At the top, "Crime, law and justice" is the built-in "Crime and justice".
        words = key.split()
        tops = [top for top in topics if len(topics[top]) == 1 and set(top.split()) <= set(words)]
        tops.sort(key=lambda top: (-top.count(" "), words.index(top.split()[0])))
        return topics[tops[0]] if tops else None

    def _is_word(self, key: str) -> bool:
        return bool(self.lexicon and " " not in key and english(self.lexicon).entry(key))


def glossaries(settings: KnowledgeSettings) -> list[Glossary]:
    return [Glossary(Vocabulary.load(path), settings) for path in settings.used_vocabularies]


@cache
def _built_in_topics() -> dict[str, tuple[Concept, ...]]:
    return {name_key(each.path[-1].label): each.path for each in hierarchy("topics").values()}


def _capitalised(label: str) -> str:
    """Leaves "eSports" and "iPhone" as they are."""
    return label[0].upper() + label[1:] if label.split()[0].islower() else label
