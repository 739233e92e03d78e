"""The kinds of running stories, which the noun of a story's label tells."""

import re
from functools import cache

from indexer.hierarchies.branches import Branch, hierarchy
from lexicon.words import singular


@cache
def story_nouns() -> dict[str, Branch]:
    """In the singular."""
    branches = hierarchy("kinds/event.toml") | hierarchy("kinds/story.toml")
    return {singular(noun): one for one in branches.values() for noun in one.listed("stories")}


def story_kind(label: str) -> Branch | None:
    words = re.split(" (?:in|for|of|on) (?=[^a-z])", label)[0].lower().replace("-", " ").split()
    endings = (singular(" ".join(words[start:])) for start in range(len(words)))
    return next(filter(None, map(story_nouns().get, endings)), None)
