"""Worker processes, and the scratch files through which they share a build's data."""

import atexit
import ctypes
import gc
import os
import pickle
import shutil
import signal
import tempfile
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import cloudpickle
import psutil
from filelock import FileLock, Timeout
from joblib.externals.loky.backend import get_context
from threadpoolctl import threadpool_limits

from es_mappings.errors import FacetwireError

Item = TypeVar("Item")
Result = TypeVar("Result")
Value = TypeVar("Value", covariant=True)
HostMaker = Callable[[], Any]  # picklable; see `host`

BATCH_ARTICLES = 250
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_hosts: list[Any] = []


class Part(Protocol[Value]):
    """A value that a task can load wherever it runs."""

    def load(self) -> Value: ...


class Executor(Protocol):
    """Runs a function on each of some items. The function is sent to each worker once."""

    def map(self, function: Callable[[Any], Result], items: Iterable[Any]) -> Iterator[Result]:
        """The results, in order."""

    def persist(
        self, function: Callable[[Any], Result], items: Iterable[Any]
    ) -> Iterator[Part[Result]]:
        """As `map`, but each result stays with the workers, to be an item or in a tuple that is."""


class Stored(NamedTuple, Generic[Item]):
    """A value in a scratch file. Pickle is safe here: the folder is private to one build."""

    path: Path

    def load(self) -> Item:
        value: Item = pickle.loads(self.path.read_bytes())
        return value


def store(folder: Path, value: Item, dumps: Callable[..., bytes] = pickle.dumps) -> Stored[Item]:
    path = folder / uuid.uuid4().hex
    path.write_bytes(dumps(value, pickle.HIGHEST_PROTOCOL))
    return Stored(path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private folder that goes when the build ends, or when the next starts if it was killed."""
    parent.mkdir(parents=True, exist_ok=True)
    with FileLock(parent / "lock"):
        for other in parent.glob("build-*"):
            try:
                with FileLock(other / "lock", timeout=0):
                    shutil.rmtree(other, ignore_errors=True)
            except (Timeout, OSError):
                continue
        folder = Path(tempfile.mkdtemp(prefix="build-", dir=parent))
        held = FileLock(folder / "lock")
        held.acquire()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        held.release()


class Workers:
    """Runs tasks on several cores, or in this process when `count` is 1."""

    def __init__(self, count: int, folder: Path, host: HostMaker | None = None) -> None:
        self._count, self._folder = count, folder
        # Forking is unsafe beside threads, and Python's own spawning runs the user's script again.
        start = partial(_start_worker, os.getpid(), host)
        self._pool = ProcessPoolExecutor(count, get_context("loky"), start) if count > 1 else None

    def warm_up(self, task: Callable[[], object]) -> None:
        """Start the processes on a task that only fills their caches, without waiting for it."""
        for _ in range(self._count if self._pool else 0):
            self._pool.submit(task)  # type: ignore[union-attr]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        _prepared.cache_clear()

    def persist(
        self, function: Callable[[Any], Result], items: Iterable[Any]
    ) -> Iterator[Part[Result]]:
        return self.map(partial(_store_result, self._folder, function), items)

    def map(self, function: Callable[[Any], Result], items: Iterable[Any]) -> Iterator[Result]:
        if self._pool is None:
            yield from map(function, items)
            return
        recipe = store(self._folder, function, cloudpickle.dumps)  # It may be a notebook's.
        waiting: deque[Future[Result]] = deque()
        try:
            for item in items:
                waiting.append(self._pool.submit(_run, recipe, item))
                if len(waiting) > 2 * self._count:  # Results must not pile up unread.
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenProcessPool as error:
            raise FacetwireError(
                "A worker process was killed, perhaps for want of memory. "
                "Run the command again, with fewer FACETWIRE_WORKERS if this recurs."
            ) from error


def tune_memory() -> None:
    """Analysis makes many small objects with few cycles, and large arrays that are soon freed."""
    gc.set_threshold(200_000, 50, 100)
    # Left alone, glibc gives each array's pages back, and the next array faults them in again.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 64 << 20)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@lru_cache(1)
def _prepared(recipe: Stored[Any]) -> Any:
    return recipe.load()


def _store_result(folder: Path, function: Callable[[Any], Result], item: Any) -> Stored[Result]:
    return store(folder, function(item))


def _run(recipe: Stored[Any], item: Any) -> Any:
    return _prepared(recipe)(item)


def host() -> Any:
    """In a worker, what has its machine's own `client`, `lexicon` and `knowledge`."""
    return _hosts[-1]


def set_host(make: HostMaker) -> None:
    _hosts[:] = [make()]


def _start_worker(parent: int, make_host: HostMaker | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # for libraries yet to load
    threadpool_limits(1)
    tune_memory()
    atexit.register(os._exit, 0)  # Freeing its tables one object at a time would take seconds.
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()
    if make_host:
        set_host(make_host)


def _exit_with(parent: int) -> None:
    while psutil.pid_exists(parent) and os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
