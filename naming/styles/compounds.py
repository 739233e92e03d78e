"""Two whole words: "Ballot Brief", "Daily Dough", "PennyPilot"."""

from collections.abc import Iterator

from naming.records import Candidate
from naming.styles.workbench import Workbench, joint_relevance, overlap


def compounds(bench: Workbench) -> Iterator[Candidate]:
    def compound(first: str, second: str, relevance: float, clarity: float) -> Iterator[Candidate]:
        if not overlap(first, second):
            words = first, second
            # "SalesScout" stumbles where "Sales Scout" does not.
            name = bench.join(words)
            clarity -= 0.1 * (first[-1] == second[0] and " " not in name)
            flair = bench.chime(first, second)
            yield Candidate(name, "compound", words, words, relevance, clarity, flair)

    kind = bench.subject.kind
    for topic in bench.nouns[:20]:
        relevance = 0.92 * topic.relevance
        for place, head in enumerate(kind.heads):
            yield from compound(topic.word, head, relevance, 1 - 0.006 * place)
        for lead in kind.leads:
            yield from compound(lead, topic.word, relevance, 0.9)
        for time in bench.subject.times:
            if time in ("weekly", "monthly"):
                yield from compound(topic.word, time, relevance, 0.95)
            else:
                yield from compound(time, topic.word, topic.relevance, 1.0)

    for first in bench.ingredients[:16]:
        for second in bench.nouns[:16]:
            if first.aspect != second.aspect and first.pos != "r":
                clarity = 0.85 if first.pos == "a" else 0.75
                yield from compound(
                    first.word, second.word, joint_relevance(first, second), clarity
                )
