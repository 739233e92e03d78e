"""The stored records of edits, runs and jobs, and what the admin pages may ask for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, Self

from es_mappings.indices import Corpus
from es_mappings.sources import Source

Action = Literal["rename", "hide", "merge", "move", "pin"]
ArticleAction = Literal["file", "unfile"]
Task = Literal["index", "add", "reindex"]
Outcome = Literal["rejected", "duplicate", "warning"]
JobState = Literal["running", "done", "failed", "cancelled"]

_NAMED = 3  # of a list, in a summary

OUTDATED = (
    "An earlier release made this build, and it is served as it stands. "
    "`facetwire reindex` brings the new search and facets."
)


@dataclass(frozen=True)
class Edit:
    """One change to the tree. Edits are replayed in order on the nodes of every build."""

    id: int
    action: Action | ArticleAction | Literal["make"]
    node: str
    value: (
        str | None
    )  # a label, the id of the node to merge into or move under, or an article's key
    description: str  # in the labels of the day, as 'Move "Turkey" under "Europe"'
    made: str  # ISO 8601
    parent: str | None = None  # of a node that is made by hand
    query: str | None = None  # which finds its articles


@dataclass(frozen=True)
class ArticleVersion:
    id: str
    published: bool
    title: str
    text: str
    date: str | None
    origin: str
    revision: str | None  # its version number and time of change, as far as it stated them


class LeftOut(NamedTuple):
    """A row of the input that did not become an article or, for a warning, not all of which did."""

    where: str
    outcome: Outcome
    cause: str


@dataclass
class Report:
    """What one run did. The first five counts add up to the rows that it read."""

    task: str
    started: str  # ISO 8601
    indexed: int = 0
    updated: int = 0
    unchanged: int = 0
    duplicates: int = 0
    rejected: int = 0
    warnings: int = 0
    removed: int = 0  # stored articles that were withdrawn or removed
    not_english: int = 0
    articles: int = 0  # in the corpus afterwards
    nodes: int = 0
    seconds: float = 0.0
    needs_reindex: bool = False
    id: str = ""  # unique among the corpus's reports
    files: list[str] = field(default_factory=list)  # the first few that it read
    # What a rebuild changed: the paths of nodes, and the edits that no longer fit.
    nodes_added: list[str] = field(default_factory=list)
    nodes_gone: list[str] = field(default_factory=list)
    nodes_moved: list[str] = field(default_factory=list)
    lapsed_edits: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # sentences for the admin
    left_out: list[LeftOut] = field(default_factory=list)  # up to 10,000 of each outcome

    @property
    def rows(self) -> int:
        return self.indexed + self.updated + self.unchanged + self.duplicates + self.rejected

    def summary(self) -> list[str]:
        """A few sentences for the admin."""
        lines = []
        if self.task in ("index", "add"):
            lines.append(
                f"Read {counted(self.rows, 'row')}: {self.indexed:,} indexed, "
                f"{self.updated:,} updated, {self.unchanged:,} unchanged, "
                f"{counted(self.duplicates, 'duplicate')}, {self.rejected:,} rejected."
            )
        if self.warnings:
            lines.append(f"Stored with a warning: {counted(self.warnings, 'article')}.")
        if self.removed:
            lines.append(f"Removed {counted(self.removed, 'article')}.")
        lines.append(
            f"The corpus has {counted(self.articles, 'article')} under "
            f"{counted(self.nodes, 'facet node')}. That took {self.seconds:.1f} s."
        )
        for change, listed in (
            ("Nodes added", self.nodes_added),
            ("Nodes gone", self.nodes_gone),
            ("Nodes moved", self.nodes_moved),
            ("Edits that lapsed", self.lapsed_edits),
        ):
            if listed:
                more = "; ..." if len(listed) > _NAMED else "."
                lines.append(f"{change} ({len(listed):,}): {'; '.join(listed[:_NAMED])}{more}")
        if self.not_english:
            lines.append(
                f"Not in English: {counted(self.not_english, 'article')}, "
                "which can be searched but will have few facets."
            )
        if self.needs_reindex:
            lines.append(
                "A fifth or more of the articles came after the facets were discovered: "
                "a reindex would help."
            )
        return lines + self.notes


@dataclass(frozen=True)
class Upload:
    """What to do with an uploaded file."""

    task: Literal["index", "add"]
    options: Mapping[str, Any]  # the fields of ReadOptions
    replace: bool = False
    readmit: bool = False
    facet_columns: list[str] | None = None  # `None` keeps the corpus's choice


@dataclass
class Job:
    id: str
    task: Task
    filename: str | None
    started: str  # ISO 8601
    state: JobState = "running"
    stage: str = "Starting"
    done: int = 0
    total: int | None = None
    summary: list[str] = field(default_factory=list)  # once it is done
    error: str | None = None  # once it has failed
    upload: Upload | None = None
    report: str | None = None  # the id of its run's report
    cancel_asked: bool = False

    @classmethod
    def parse(cls, stored: Mapping[str, Any]) -> Self:
        upload = stored.get("upload")
        return cls(**{**stored, "upload": upload and Upload(**upload)})


@dataclass(frozen=True)
class Health:
    corpus: Corpus
    articles: int
    nodes: int
    built: str | None  # None until a build has been published
    needs_reindex: bool
    writer: str | None  # who is changing the corpus now, as "index on HOST (process 12)"
    problems: list[str]  # each with its remedy; empty when all is well
    outdated: bool = False  # an earlier release made the build


class Administration(Protocol):
    """Every method raises FacetwireError, or an error of the engine's client."""

    def corpora(self) -> list[Health]:
        """Every corpus, including one whose first build is running or has failed."""

    def health(self, corpus: Corpus) -> Health: ...

    def drop(self, corpus: Corpus) -> None:
        """Raises CorpusBusyError during another write."""

    def start_upload(self, corpus: Corpus, file: Path, upload: Upload) -> Job:
        """Move `file` away and read it in a detached process."""

    def start_reindex(self, corpus: Corpus) -> Job: ...

    def job(self, corpus: Corpus, job_id: str) -> Job | None: ...

    def jobs(self, corpus: Corpus) -> list[Job]:
        """The latest jobs, newest first."""

    def cancel(self, corpus: Corpus, job_id: str) -> None:
        """Ask the job to stop, which leaves the corpus as it was unless it is all but done."""

    def reports(self, corpus: Corpus) -> list[Report]:
        """The latest runs that read input, newest first."""

    def edit(
        self, corpus: Corpus, action: Action | ArticleAction, node: str, value: str | None = None
    ) -> Edit:
        """Takes effect at once. Raises EditError, or CorpusBusyError during another write."""

    def make(self, corpus: Corpus, label: str, parent: str, query: str | None) -> Edit:
        """A node for the articles that the query finds, by default those that give the label."""

    def versions(self, corpus: Corpus, article: str) -> list[ArticleVersion]:
        """The published one first. Here and below, `article` is a key or an id."""

    def restore_version(self, corpus: Corpus, article: str, version: str) -> None: ...

    def remove(self, corpus: Corpus, article: str) -> None: ...

    def readmit(self, corpus: Corpus, article: str) -> None: ...

    def removals(self, corpus: Corpus) -> list[str]: ...

    def edits(self, corpus: Corpus) -> list[tuple[Edit, bool]]:
        """Oldest first, each with whether it applies to the present tree."""

    def undo(self, corpus: Corpus, edit_id: int) -> Edit: ...

    def sources(self, corpus: Corpus) -> list[Source]: ...

    def add_feed(self, corpus: Corpus, url: str, every: int, fetch_pages: bool) -> Source:
        """It will be polled only at public addresses."""

    def remove_source(self, corpus: Corpus, source_id: str) -> Source: ...


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
