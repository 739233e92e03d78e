"""Real words and sayings, used for their second meaning: "Undertow", "Paper Trail"."""

from collections.abc import Iterator

from naming.records import Candidate
from naming.styles.workbench import Workbench


def metaphors(bench: Workbench) -> Iterator[Candidate]:
    def metaphor(name: str, relevance: float, flair: float, note: str) -> Candidate:
        words = tuple(name.lower().split())
        # A product wants a name of its own more than a programme does.
        flair /= 2 if len(words) > 1 and bench.subject.kind.is_brand else 1
        return Candidate(name, "metaphor", words, words, min(relevance, 1.0), 1.0, flair, note)

    for theme, strength in bench.subject.themes:
        for figure in theme.figures:
            relevance = strength * (0.74 + 0.6 * bench.closeness(figure))
            yield metaphor(figure, relevance, 0.7, f"an image for “{theme.cues[0]}”")
    for manner in bench.subject.manners:
        for figure in manner.figures:
            relevance = 0.62 + 0.6 * bench.closeness(figure)
            yield metaphor(figure, relevance, 0.7, f"an image for “{manner.cues[0]}”")

    for topic in bench.ingredients:
        for form in (topic.word, topic.word + "s"):
            for saying in bench.thesaurus.sayings_with.get(form, ()):
                relevance = topic.relevance * (0.6 + 0.7 * bench.closeness(saying))
                yield metaphor(saying, relevance, 0.6, f"a saying with “{topic.word}”")
        if topic.origin == "simile":
            note = f"stands for “{topic.aspect}”"
            yield metaphor(topic.word.capitalize(), topic.relevance, 0.4, note)
        elif topic.origin != "description" and topic.pos == "n":
            note = f"suggests “{topic.aspect}”"
            yield metaphor(topic.word.capitalize(), 0.75 * topic.relevance, 0.0, note)
