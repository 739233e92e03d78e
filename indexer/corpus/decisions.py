"""What a row does to the stored articles that it may be related to. Nothing here has an effect."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from es_mappings.records import Article
from indexer.corpus import identity, revisions
from indexer.corpus.identity import Evidence, near_copy, same_article, text_overlap
from indexer.corpus.revisions import Edition, is_later
from indexer.reading.entries import Accepted, Withdrawn

# An admin's removal bars every copy. A withdrawal bars the article up to its revision, and a hold
# only before it. A draft bars earlier revisions of its own text, and is no article's version.
Status = Literal["stored", "removed", "withdrawn", "held", "draft", "readmitted"]
Result = Literal["indexed", "updated", "unchanged", "duplicate", "rejected"]
_MAX_NAMES = 20


@dataclass(frozen=True)
class Record:
    """What the store has under one key."""

    key: str
    status: Status
    names: tuple[str, ...]  # the latest first
    published: Edition | None = None
    earlier: tuple[Edition, ...] = ()
    known: Evidence | None = None  # all that is left if it is not published

    @cached_property
    def evidence(self) -> Evidence:
        if self.known is not None:
            return self.known
        assert self.published is not None
        return Evidence.of(
            self.published.article,
            names=frozenset(self.names),
            digests=frozenset(edition.digest for edition in (self.published, *self.earlier)),
            revision=self.published.revision,
            summary=self.published.summary,
        )

    def under(self, key: str) -> "Record":
        """A new record, with the key that it is to have."""
        if key == self.key:
            return self
        if self.published is None:
            return replace(self, key=key)
        article = replace(self.published.article, key=key)
        return replace(self, key=key, published=self.published._replace(article=article))

    def taken_down(self, status: Status, revision: str | None) -> "Record":
        return _tombstone(self.key, status, replace(self.evidence, revision=revision))


class Decision(NamedTuple):
    result: Result
    cause: str | None = None  # why the row is left out, or a warning
    record: Record | None = None  # to store
    about: Record | None = None  # the stored article that the row is a version of


def evidence_of(entry: Accepted | Withdrawn) -> Evidence:
    article = entry.article or Article(entry.key, "", None, "", "")
    return Evidence.of(
        article,
        revision=entry.revision,
        permanent=identity.name(identity.first_key(article.key)) if entry.permanent else None,
        summary=isinstance(entry, Accepted) and entry.summary,
        taken_down=isinstance(entry, Withdrawn),
    )


def accept(entry: Accepted, row: Evidence, related: Sequence[Record], readmit: bool) -> Decision:
    """A record that is `about` nothing still needs a free key."""
    new = Edition(entry.article, entry.revision, entry.summary)
    old = _best(row, related)
    if bar := next(filter(None, (_bar(record, row, old, readmit) for record in related)), None):
        return Decision("rejected", bar)
    if old and old.published:
        return _update(old, old.published, new, row)
    for twin in related:
        if twin.published and row.digests & twin.evidence.digests:
            return Decision("duplicate", f"the same title and text as {twin.key}")
    if old:
        return Decision("indexed", None, Record(old.key, "stored", _names(row, old), new), old)
    return Decision("indexed", None, Record(entry.key, "stored", _names(row, None), new, known=row))


def withdraw(
    entry: Withdrawn, row: Evidence, related: Sequence[Record], seen: Callable[[Record], bool]
) -> Decision:
    """`seen` says whether this run has also read an article as published."""
    old = _best(row, related)
    if old and (old.status == "removed" or is_later(old.evidence.revision, row.revision)):
        return Decision("rejected", entry.cause)
    if entry.draft:
        return _draft(entry, row, old, bool(old and seen(old)))
    status: Status = "withdrawn" if entry.permanent and not entry.embargoed else "held"
    if old and old.published:
        return Decision("rejected", entry.cause, old.taken_down(status, row.revision), old)
    # Without a revision nothing could ever outrank it, so it bars nothing.
    if row.revision is None:
        return Decision("rejected", entry.cause)
    if old is None:
        return Decision("rejected", entry.cause, _tombstone(entry.key, status, row))
    if old.evidence.revision == row.revision and old.status in (status, "withdrawn"):
        return Decision("rejected", entry.cause)
    return Decision("rejected", entry.cause, old.taken_down(status, row.revision), old)


def restore(record: Record, chosen: Edition) -> Record:
    """Publish an earlier version. Reading the present one again does not bring it back."""
    assert record.published is not None
    published = chosen._replace(revision=record.published.revision, overruled=False)
    others = [record.published._replace(overruled=True), *record.earlier]
    return replace(record, published=published, earlier=tuple(revisions.kept(published, others)))


def bars(tombstone: Record, row: Evidence) -> bool:
    """Whether what was taken down keeps this row out."""
    known = tombstone.evidence
    if tombstone.status == "removed":
        return same_article(row, known) or near_copy(row, known)
    if known.revision is None:
        return False
    if tombstone.status == "draft":
        return bool(row.digests & known.digests) and is_later(known.revision, row.revision)
    if not same_article(row, known):
        return False
    if tombstone.status == "held" and row.revision is not None:
        return is_later(known.revision, row.revision)
    return not is_later(row.revision, known.revision)


def _best(row: Evidence, related: Sequence[Record]) -> Record | None:
    def rank(record: Record) -> tuple[bool, bool, float, str]:
        same_text = bool(row.digests & record.evidence.digests)
        return same_text, record.status == "stored", text_overlap(row, record.evidence), record.key

    found = [r for r in related if r.status != "draft" and same_article(row, r.evidence)]
    return found[0] if len(found) == 1 else max(found, key=rank, default=None)


def _bar(record: Record, row: Evidence, old: Record | None, readmit: bool) -> str | None:
    if record.published or (old and old.published and record.status != "draft"):
        return None
    if record.status == "removed":
        barred = not readmit and bars(record, row)
        return "it was removed (--readmit brings it back)" if barred else None
    if not bars(record, row):
        return None
    if record.status == "withdrawn":
        return "its publisher has withdrawn it"
    return "a later version is under embargo or not published"


def _update(record: Record, old: Edition, new: Edition, row: Evidence) -> Decision:
    if new == old and row.names.issubset(record.names):  # most rows of a file that is read again
        return Decision("unchanged", about=record)
    worse = revisions.why_worse(new, old)
    overruled = any(e.overruled and e.digest == new.digest for e in record.earlier)
    if overruled and not is_later(new.revision, old.revision):
        worse = "an admin has restored another version"
    # Two feeds that carry one article would otherwise take turns to update it.
    other_key = identity.first_key(new.article.key) != identity.first_key(record.key)
    if other_key and new.digest == old.digest and not is_later(new.revision, old.revision):
        worse = "the same text is stored"
    winner, loser = (old, new) if worse else (new, old)
    article = revisions.completed(winner.article, loser.article)
    article.key = record.key
    changed = _checksum(article) != _checksum(old.article)
    same_text = new.article.text == old.article.text
    published = Edition(
        article if changed else old.article,
        winner.revision or (None if revisions.is_poorer(old, new) else old.revision),
        old.summary and new.summary if same_text else winner.summary,
    )
    # A teaser that is only the first words is not worth a place among the versions.
    adds_nothing = loser.summary and revisions.is_excerpt(loser.article, article)
    others = [*record.earlier] if adds_nothing else [loser, *record.earlier]
    if worse and any(edition.digest == new.digest for edition in record.earlier):
        others = [*record.earlier]
    earlier = tuple(revisions.kept(published, others))
    after = Record(record.key, "stored", _names(row, record), published, earlier)
    store = None if after == record else after

    if changed:
        rewritten = not worse and _is_rewritten(record.evidence, row, old, new)
        warning = f"most of the text of {record.key} has changed; `facetwire versions` has the old"
        return Decision("updated", warning if rewritten else None, store, record)
    if worse and new.digest != old.digest:
        outcome: Result = "duplicate" if revisions.is_poorer(new, old) else "rejected"
        return Decision(outcome, f"{worse}, {record.key}", store, record)
    return Decision("unchanged", None, store, record)


def _is_rewritten(before: Evidence, row: Evidence, old: Edition, new: Edition) -> bool:
    if old.summary and not new.summary or not new.article.text or not before.length:
        return False
    return 2 * len(before.pairs & row.pairs) < before.length


def _draft(entry: Withdrawn, row: Evidence, old: Record | None, seen: bool) -> Decision:
    """A draft with a new text is an edit. One with the published text has been unpublished."""
    if old and old.published:
        stored = old.published.article
        same = row.title in ("", stored.title) and row.text in ("", stored.text)
        if same and (not seen or is_later(row.revision, old.published.revision)):
            return Decision("rejected", entry.cause, old.taken_down("held", row.revision), old)
    cause = f"{entry.cause}; the published version stays" if old and old.published else entry.cause
    if row.revision is None:
        return Decision("rejected", cause)
    nameless = replace(row, names=frozenset())
    return Decision("rejected", cause, _tombstone(f"draft:{min(row.digests)}", "draft", nameless))


def _tombstone(key: str, status: Status, known: Evidence) -> Record:
    remains = Evidence(
        known.names,
        known.digests,
        known.date,
        revision=known.revision,
        taken_down=True,
        remains=(known.title_hash, known.sketch),
    )
    return Record(key, status, tuple(sorted(known.names)), known=remains)


def _names(row: Evidence, old: Record | None) -> tuple[str, ...]:
    known = old.names if old else ()
    return (*sorted(row.names.difference(known)), *known)[:_MAX_NAMES]


def _checksum(article: Article) -> str:
    """Not the origin: the same article in a file of another name has not changed."""
    return identity.hashed(replace(article, origin=""))
