"""Turning the errors that a user can mend into one message."""

from es_mappings.errors import FacetwireError
from facetwire.context import Context
from lexicon import DownloadError


def explain(error: BaseException, context: Context) -> str | None:
    """The message for the user, or `None` if the error is a fault of the program's own."""
    if isinstance(error, FacetwireError | DownloadError):
        return str(error)
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return f"{error.filename}: {cause}" if error.filename else cause
    from concurrent.futures import BrokenExecutor

    from facetwire.engine import connection

    if isinstance(error, BrokenExecutor | MemoryError):
        return "A process was killed or ran out of memory. Try a lower FACETWIRE_WORKERS."
    if isinstance(error, connection.ENGINE_ERRORS):
        return connection.explain(error, context.client)
    return None
