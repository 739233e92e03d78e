"""Naming's one error."""

from es_mappings.errors import FacetwireError


class NamingError(FacetwireError):
    """The request cannot be answered as it stands."""


NOTHING_TO_NAME = (
    "The description has only stop words, or no words. Say what the thing is about, "
    'as in "a weekly podcast about local food".'
)
