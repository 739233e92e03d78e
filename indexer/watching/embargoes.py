"""Keeping embargoed articles until they are due. By then their source may no longer have them."""

from collections.abc import Iterable, Iterator

from indexer.corpus.revisions import is_later
from indexer.corpus.sources import Held, Sources
from indexer.reading.entries import Accepted, Entry, Rejected, Withdrawn


def holding(entries: Iterable[Entry], source_id: str, sources: Sources) -> Iterator[Entry]:
    """The same entries. An embargoed one is held; any later version ends or replaces a hold."""
    held: dict[str, Held] | None = None
    for entry in entries:
        if not isinstance(entry, Rejected):
            if held is None:
                held = {each.article.key: each for each in sources.held()}
            old = held.get(entry.key)
            if not (old and is_later(old.revision, entry.revision)):
                if new := _held(entry, source_id):
                    sources.hold(new)
                    held[entry.key] = new
                elif old:
                    sources.release(held.pop(entry.key))
        yield entry


def as_entry(held: Held) -> Accepted:
    return Accepted(held.article, held.where, held.permanent, held.revision)


def _held(entry: Accepted | Withdrawn, source_id: str) -> Held | None:
    article = entry.article
    if isinstance(entry, Withdrawn) and entry.due and article and (article.title or article.text):
        due = entry.due.timestamp()
        return Held(source_id, due, article, entry.where, entry.permanent, entry.revision)
    return None
