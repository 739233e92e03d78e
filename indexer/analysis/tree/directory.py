"""Filing articles under a finished tree, in a build or later."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from es_mappings.records import Reason
from indexer.analysis.spool import Reading
from indexer.analysis.tree.draft import Link
from indexer.results import Filing
from indexer.terms import Term

_MOST_TERMS = 30
_MOST_WORDS = 5


class Entry(NamedTuple):
    links: list[Link]
    context: list[str]


def entry_key(term: Term) -> str:
    return f"{term.kind}:{term.key}"


@dataclass
class Directory:
    entries: dict[str, Entry]  # by `entry_key`
    votes: dict[str, int]  # for every node, how many of an article's terms must lead to it

    def file(self, reading: Reading) -> Filing:
        words: dict[str, list[str]] = {}
        resources: dict[str, str] = {}
        votes: Counter[str] = Counter()
        context: list[str] = []
        for _, mention in reading.mentions:
            links, labels = self.entries.get(entry_key(mention.term), ((), ()))
            context += labels
            for node, resource in dict(links).items():
                words.setdefault(node, []).extend(mention.words)
                resources.setdefault(node, resource)
                votes[node] += 1
        reasons = [
            Reason(node, list(dict.fromkeys(words[node]))[:_MOST_WORDS], resources[node])
            for node, count in votes.items()
            if count >= self.votes[node]
        ]
        terms = [
            mention.term.label for _, mention in reading.mentions if mention.term.kind != "topic"
        ]
        return Filing(
            reasons,
            terms[:_MOST_TERMS],
            list(dict.fromkeys(context)),
            reading.story,
            reading.english,
            reading.embedding,
        )
