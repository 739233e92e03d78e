"""Running the pipeline's tasks on a Dask cluster, whose workers share no disk with this process."""

import io
import pickle
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import cloudpickle

from es_mappings.errors import FacetwireError
from indexer import workers
from indexer.knowledge import KnowledgeSettings
from lexicon import Lexicon

try:
    import distributed
except ImportError:
    raise FacetwireError(
        "FACETWIRE_DASK is set, but Dask is not installed. Run: pip install 'facetwire[dask]'"
    ) from None

Result = TypeVar("Result")

_PATIENCE = 60  # seconds with no worker
_TASKS_A_THREAD = 3  # submitted ahead, so that results do not pile up unread
# What names a machine's folders. A worker uses its own, which are these attributes of its host.
_LOCAL = {Lexicon: "lexicon", KnowledgeSettings: "knowledge"}

_threads = threading.local()


@dataclass(frozen=True, repr=False)
class _Pickled:
    """A value that the scheduler need not understand, and that no task can change."""

    data: bytes

    def load(self) -> Any:
        return pickle.loads(self.data)

    def __sizeof__(self) -> int:
        return len(self.data)  # Dask spills to disk by this.


class _Argument(_Pickled):
    """A value that a task is given as it is, and not as a part to load."""


@dataclass(frozen=True)
class _Remote(Generic[Result]):
    """A task's result. If its worker dies, Dask computes it again."""

    future: Any

    def load(self) -> Result:
        value: Result = _result(self.future).load()
        return value


class Cluster:
    def __init__(self, client: Any, host: workers.HostMaker) -> None:
        self._client, self._host = client, host

    def map(self, function: Callable[[Any], Result], items: Iterable[Any]) -> Iterator[Result]:
        return (part.load() for part in self.persist(function, items))

    def persist(
        self, function: Callable[[Any], Result], items: Iterable[Any]
    ) -> Iterator[workers.Part[Result]]:
        stream, token = io.BytesIO(), uuid.uuid4().hex
        pickle.dump(self._host, stream)
        _Packer(stream).dump(function)
        # A task, since data that is scattered would be lost with its worker.
        recipe = self._client.submit(_Pickled, stream.getvalue(), key=f"recipe-{token}")
        ahead = _TASKS_A_THREAD * max(1, sum(self._client.nthreads().values()))
        waiting: deque[Any] = deque()
        for item in items:
            whole = type(item) is not tuple
            arguments = map(_argument, [item] if whole else item)
            waiting.append(self._client.submit(_run, token, recipe, whole, *arguments, pure=False))
            if len(waiting) > ahead:
                yield _finished(waiting.popleft())
        while waiting:
            yield _finished(waiting.popleft())


@contextmanager
def connect(address: str, host_for: Callable[[Any], workers.HostMaker]) -> Iterator[Cluster]:
    """`host_for` is given Dask's client, once that has a worker."""
    try:
        client = distributed.Client(address, set_as_default=False, timeout=10)
    except (OSError, ValueError, TypeError) as error:
        raise FacetwireError(
            f"No Dask scheduler answers at {address} ({error}). Check FACETWIRE_DASK."
        ) from error
    with client:
        _await_a_worker(client)
        yield Cluster(client, host_for(client))


def _await_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, _PATIENCE)
    except TimeoutError:
        raise FacetwireError(
            "The Dask cluster has had no worker for a minute. Start one, and run the command again."
        ) from None


def _argument(value: Any) -> Any:
    return value.future if isinstance(value, _Remote) else _Argument(pickle.dumps(value))


def _finished(future: Any) -> _Remote[Any]:
    while not future.done():
        try:
            future.exception(timeout=2)
        except (TimeoutError, CancelledError):
            if not future.done():
                _await_a_worker(future.client)
    if future.status != "finished":
        _result(future)
    return _Remote(future)


def _result(future: Any) -> Any:
    try:
        return future.result()
    except (distributed.KilledWorker, CancelledError) as error:
        raise FacetwireError(
            "The Dask cluster gave up: its scheduler was lost, or one task killed several "
            "workers, perhaps for want of memory. See their logs, and run the command again."
        ) from error


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def persistent_id(self, value: Any) -> str | None:
        return _LOCAL.get(type(value))


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, name: str) -> Any:
        return getattr(workers.host(), name)


def _run(token: str, recipe: _Pickled, whole: bool, *arguments: _Pickled) -> _Pickled:
    # Components are not made to be shared by threads, so each thread unpacks its own.
    if getattr(_threads, "token", None) != token:
        stream = io.BytesIO(recipe.data)
        workers.set_host(pickle.load(stream))
        _threads.function, _threads.token = _Unpacker(stream).load(), token
    values = tuple(one.load() if isinstance(one, _Argument) else one for one in arguments)
    result = _threads.function(values[0] if whole else values)
    return _Pickled(pickle.dumps(result, pickle.HIGHEST_PROTOCOL))
