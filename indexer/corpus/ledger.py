"""The one document that says what a corpus is. Rewriting it is how a change is committed."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from elasticsearch import ConflictError, Elasticsearch, NotFoundError

from es_mappings.administration import Edit
from es_mappings.indices import FORMAT_VERSION, Corpus

# The builder's lease is a second document of the same shape, of which only the holder matters.
LEDGER, BUILDER = "ledger", "builder"


@dataclass(frozen=True)
class Holder:
    task: str
    host: str
    machine: str  # equal only where process numbers mean the same
    pid: int
    token: str

    def __str__(self) -> str:
        return f"{self.task} on {self.host} (process {self.pid})"


@dataclass(frozen=True)
class Ledger:
    # Each claim takes a higher epoch, which marks all that its writer stores.
    epoch: int = 0
    holder: Holder | None = None
    renewed: float = 0.0

    writing: int | None = None  # the epoch that is storing articles, until it commits
    building: int | None = None  # a rebuild's epoch, whose articles and indices do not count yet
    committed: int = 0  # the latest epoch whose articles count
    abandoned: list[int] = field(default_factory=list)  # earlier ones whose articles do not
    articles_since: int = 0  # older articles have been replaced
    removals_since: int = 0  # and older removals, by a restore

    build: str | None = None
    build_format: int = 1  # which a ledger of format 1 does not state
    built: str | None = None
    added: int = 0
    purged: bool = False  # text has been taken down that the model may have learnt from
    modelless: bool = False  # the build is from a backup that left its model out for that reason
    unfiled: bool = False  # recovery published some articles without facets
    columns: list[str] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    edits_made: int = 0

    # What has been committed, but perhaps not yet shown to readers.
    pending: Literal["build", "articles", "edits"] | None = None

    @property
    def can_file(self) -> bool:
        """Whether the build has a model that can file new articles."""
        return self.build_format == FORMAT_VERSION and not self.modelless

    def portable(self) -> dict[str, Any]:
        """The fields that mean the same in another engine."""
        names = (
            "build_format",
            "built",
            "added",
            "unfiled",
            "modelless",
            "columns",
            "edits",
            "edits_made",
        )
        return {name: getattr(self, name) for name in names}


class Reading(NamedTuple):
    ledger: Ledger
    version: dict[str, Any]  # arguments that make a write fail if the ledger has changed since


def read_ledger(client: Elasticsearch, corpus: Corpus, name: str = LEDGER) -> Reading:
    try:
        answer = client.get(index=corpus.index("state"), id=name)
    except NotFoundError:
        return Reading(Ledger(), {"op_type": "create"})
    body = answer["_source"]["body"]
    body["holder"] = body["holder"] and Holder(**body["holder"])
    body["edits"] = [Edit(**edit) for edit in body["edits"]]
    version = {"if_seq_no": answer["_seq_no"], "if_primary_term": answer["_primary_term"]}
    return Reading(Ledger(**body), version)


def write_ledger(
    client: Elasticsearch, corpus: Corpus, ledger: Ledger, over: Reading, name: str = LEDGER
) -> bool:
    """False if the ledger has changed since `over` was read."""
    try:
        client.index(
            index=corpus.index("state"),
            id=name,
            document={"kind": name, "body": ledger},
            require_alias=True,
            **over.version,
        )
    except ConflictError:
        return False
    return True
