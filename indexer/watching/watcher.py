"""The loop of `facetwire watch`. Threads wait for the network; only this one writes."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any

from elasticsearch import ApiError, TransportError

from es_mappings import published
from es_mappings.administration import Report
from es_mappings.errors import CorpusNotFoundError, FacetwireError
from es_mappings.sources import Source
from indexer.corpus.lease import builder
from indexer.corpus.ledger import Ledger, read_ledger
from indexer.corpus.operations import Writer
from indexer.corpus.sources import Sources
from indexer.corpus.transaction import now
from indexer.reading.entries import Accepted, Entry, Rejected
from indexer.watching import embargoes
from indexer.watching.fetching import FetchError
from indexer.watching.polling import Poll, poll
from indexer.watching.teasers import Pages

_TICK_SECONDS = 1.0
_AT_ONCE = 8
_LONGEST_BACK_OFF = 6 * 3600
_AFTER_FAILURE_SECONDS = 15
_BETWEEN_REBUILDS = 600  # so that one that fails is not started again and again


@dataclass
class Watcher:
    writer: Writer
    rebuild: Callable[[], object]
    say: Callable[[str], None]
    explain: Callable[[Exception], str]
    _pages: Pages = field(default_factory=Pages)
    _polls: dict[Future[Poll], Source] = field(default_factory=dict)
    _not_before: dict[str, float] = field(default_factory=dict)
    _next_rebuild: float = 0.0

    @property
    def _sources(self) -> Sources:
        return Sources(self.writer.client, self.writer.corpus)

    def _ledger(self) -> Ledger:
        return read_ledger(self.writer.client, self.writer.corpus).ledger

    def once(self) -> None:
        """Poll every source now, unless its server has asked for a pause."""
        waiting = [each for each in self._sources.all() if each.retry_after <= time.time()]
        while waiting or self._polls:
            waiting = self._start(waiting)
            self._finish_polls()
        self._publish_due()
        self._rebuild_if_stale()

    def forever(self) -> None:
        while True:
            try:
                self.step()
            except Exception as error:  # such as an engine that is restarting
                self.say(self.explain(error))
                time.sleep(_AFTER_FAILURE_SECONDS)

    def step(self) -> None:
        busy = {source.id for source in self._polls.values()}
        busy |= {name for name, moment in self._not_before.items() if moment > time.time()}
        due = [s for s in self._sources.all() if s.next_poll <= time.time() and s.id not in busy]
        self._start(sorted(due, key=lambda source: source.next_poll))
        self._finish_polls()
        self._publish_due()
        self._rebuild_if_stale()

    def _start(self, sources: list[Source]) -> list[Source]:
        """Returns those that there is no room for yet."""
        room = _AT_ONCE - len(self._polls)
        for source in sources[:room]:
            future: Future[Poll] = Future()
            arguments = future, source, self._sources.seen(source)
            # A pool's threads would keep the process from stopping while a server stalls.
            threading.Thread(target=self._poll, args=arguments, daemon=True).start()
            self._polls[future] = source
        return sources[room:]

    def _poll(self, future: Future[Poll], source: Source, seen: set[str]) -> None:
        try:
            future.set_result(poll(source, seen, self._pages))
        except Exception as error:
            future.set_exception(error)

    def _finish_polls(self) -> None:
        if not self._polls:
            time.sleep(_TICK_SECONDS)
        for future in wait(self._polls, _TICK_SECONDS, FIRST_COMPLETED).done:
            source = self._polls.pop(future)
            try:
                self._store(source, future.result())
            except (ApiError, TransportError):
                # The engine cannot record this poll, and the source must not pay for that.
                self._not_before[source.id] = time.time() + source.every
                raise
            except Exception as error:
                self._failed(source, error)

    def _store(self, source: Source, found: Poll) -> None:
        if source.id not in {each.id for each in self._sources.all()}:
            return  # It was removed during the poll.
        changes: dict[str, Any] = {"last_success": now(), "failures": 0}
        entries = embargoes.holding(found.entries, source.id, self._sources)
        if refusal := self._add(source.name, entries):
            changes |= {"last_error": refusal, "last_error_at": now()}
        # Until there is a build, withdrawals cannot be stored, and so must be read again.
        if found.changes and self._ledger().build:
            changes |= found.changes
        self._sources.update(source, next_poll=time.time() + source.every, **changes)

    def _add(self, name: str, entries: Iterable[Entry]) -> str | None:
        """Store the entries. Returns the cause of the first that could not be read."""
        is_new = self._ledger().build is None
        refusals: list[str] = []

        def note(entry: Entry) -> Entry:
            if isinstance(entry, Rejected) and not refusals:
                refusals.append(f"{entry.where}: {entry.cause}"[:500])
            return entry

        # A run fails if it has nothing to store, so look for something first.
        rest, ahead = map(note, entries), []
        for entry in rest:
            ahead.append(entry)
            if isinstance(entry, Accepted) or not (is_new or isinstance(entry, Rejected)):
                write = self.writer.index if is_new else self.writer.add
                self._tell(name, write(chain(ahead, rest)))
                break
        for refusal in refusals:
            self.say(refusal)
        return next(iter(refusals), None)

    def _tell(self, name: str, report: Report) -> None:
        self.say(" ".join([f"{name}:", report.summary()[0], *report.notes]))

    def _failed(self, source: Source, error: Exception) -> None:
        cause = str(error) if isinstance(error, FacetwireError) else self.explain(error)
        self.say(f"{source.name}: {cause}")
        asked = error.retry_after if isinstance(error, FetchError) else 0.0
        longest = max(source.every, _LONGEST_BACK_OFF if source.is_feed else 60)
        pause = min(source.every * 2 ** min(source.failures + 1, 20), longest)
        self._sources.update(
            source,
            last_error=cause[:500],
            last_error_at=now(),
            failures=source.failures + 1,
            retry_after=asked,
            next_poll=max(asked, time.time() + pause),
        )

    def _publish_due(self) -> None:
        if due := self._sources.held(due_by=time.time()):
            self._add("After their embargo", map(embargoes.as_entry, due))
            for held in due:
                self._sources.release(held)

    def _rebuild_if_stale(self) -> None:
        if time.time() < self._next_rebuild:
            return
        ledger = self._ledger()
        if ledger.holder or not (ledger.added and ledger.built):
            return
        if builder(self.writer.client, self.writer.corpus):
            return
        try:
            live = published.current(self.writer.client, self.writer.corpus)
        except CorpusNotFoundError:
            return
        is_old = datetime.now(UTC) - datetime.fromisoformat(ledger.built) > timedelta(days=1)
        if live.needs_reindex or (is_old and 100 * ledger.added >= live.articles):
            self._next_rebuild = time.time() + _BETWEEN_REBUILDS
            self.say("The facets are stale, and are being discovered again.")
            self.rebuild()
