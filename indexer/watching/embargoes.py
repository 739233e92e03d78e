"""Keeping embargoed articles until they are due. By then their source may no longer have them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from indexer.corpus import identity
from indexer.corpus.decisions import evidence_of
from indexer.corpus.revisions import is_later
from indexer.corpus.sources import Held, Sources
from indexer.reading.entries import Accepted, Entry, Rejected, Withdrawn


def holding(entries: Iterable[Entry], source_id: str, sources: Sources) -> Iterator[Entry]:
    """The same entries. An embargoed one is held; any later version ends or replaces a hold."""
    holds: _Holds | None = None
    for entry in entries:
        if not isinstance(entry, Rejected):
            holds = holds or _Holds(sources)
            versions = holds.versions_of(entry)
            if not any(is_later(old.revision, entry.revision) for old in versions):
                holds.exchange(versions, _held(entry, source_id))
        yield entry


class _Holds:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._by_key: dict[str, Held] = {}
        self._keys: defaultdict[str, set[str]] = defaultdict(set)  # by name
        for held in sources.held():
            self._note(held)

    def versions_of(self, entry: Accepted | Withdrawn) -> list[Held]:
        if not self._by_key:
            return []
        row = evidence_of(entry)
        keys = {key for name in row.names for key in self._keys.get(name, ())}
        named = (self._by_key[key] for key in keys if key in self._by_key)
        return [held for held in named if identity.same_article(row, evidence_of(as_entry(held)))]

    def exchange(self, old: list[Held], new: Held | None) -> None:
        for held in old:
            self._sources.release(self._by_key.pop(held.article.key))
        if new:
            if (key := new.article.key) in self._by_key:  # an unrelated article's
                key = identity.second_key(key, identity.digest(new.article))
                new.article = replace(new.article, key=key)
            self._sources.hold(new)
            self._note(new)

    def _note(self, held: Held) -> None:
        self._by_key[held.article.key] = held
        for name in identity.names(held.article):
            self._keys[name].add(held.article.key)


def as_entry(held: Held) -> Accepted:
    return Accepted(held.article, held.where, held.permanent, held.revision)


def _held(entry: Accepted | Withdrawn, source_id: str) -> Held | None:
    article = entry.article
    if isinstance(entry, Withdrawn) and entry.due and article and (article.title or article.text):
        due = entry.due.timestamp()
        return Held(source_id, due, article, entry.where, entry.permanent, entry.revision)
    return None
