"""Why input could not be read."""

from es_mappings.errors import FacetwireError


class ReadError(FacetwireError):
    """A source or an option cannot be used."""


class UnreadableFile(ReadError):
    """One file cannot be read. Inside a folder or an archive, the other files still are."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"{where}: {cause}.")
        self.where = where
        self.cause = cause

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return type(self), (self.where, self.cause)


class BadRow(Exception):
    """One row or item cannot be an article. The message is the cause."""
