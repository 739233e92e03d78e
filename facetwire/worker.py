"""A gunicorn worker in which a client that stalls delays nobody else.

The threaded worker gives a connection a thread until its request has been read and answered, with
no time limit. Here threads are many, silence ends a connection, and a full worker drops one of
whichever address holds the most. The engine client's pool bounds the work that really runs at once.
"""

import logging
import socket
import struct
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from gunicorn import util
from gunicorn.workers.gthread import TConn, ThreadWorker

THREADS = 256  # started only as they are needed
SILENCE_SECONDS = 60
_TIMEVAL = struct.pack("ll", SILENCE_SECONDS, 0)


class Worker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._addresses: dict[TConn, str] = {}  # of connections with a thread, oldest first
        self.log.error_log.addFilter(_is_not_a_time_out)

    def enqueue_req(self, conn: TConn) -> None:
        if len(self._addresses) >= self.cfg.threads:
            self._drop_one()
        self._addresses[conn] = conn.client[0]
        super().enqueue_req(conn)

    def finish_request(self, conn: TConn, fs: "Future[Any]") -> None:
        self._addresses.pop(conn, None)
        super().finish_request(conn, fs)

    def handle(self, conn: TConn) -> Any:
        with suppress(OSError):
            # Kernel time-outs, since gunicorn resets Python's.
            conn.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, _TIMEVAL)
            conn.sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, _TIMEVAL)
        keep = super().handle(conn)
        if not keep:
            # Otherwise gunicorn waits for the client's goodbye in the thread that accepts.
            with suppress(OSError):
                util.close_graceful(conn.sock.dup())
            _hang_up(conn)
        return keep

    def _drop_one(self) -> None:
        ((busiest, _),) = Counter(self._addresses.values()).most_common(1)
        oldest = next(conn for conn, address in self._addresses.items() if address == busiest)
        del self._addresses[oldest]
        _hang_up(oldest)


def _is_not_a_time_out(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], BlockingIOError))


def _hang_up(conn: TConn) -> None:
    """Any read or write of the connection, in any thread, then returns at once."""
    with suppress(OSError):
        conn.sock.shutdown(socket.SHUT_RDWR)
