"""What the names extractor learns from a corpus."""

from dataclasses import dataclass, field

from indexer.terms import Term


@dataclass
class NameModel:
    terms: dict[str, Term] = field(default_factory=dict)  # by the key of each of their names
    kinds: dict[str, str] = field(default_factory=dict)  # by each term's own key
    short_forms: list[str] = field(default_factory=list)  # keys that stand for a longer name
    publisher: str = ""  # the key of the outlet whose articles these seem to be
    # For each of `kinds`, the share of the term's articles that name it three times or more.
    repeated: list[float] = field(default_factory=list)
