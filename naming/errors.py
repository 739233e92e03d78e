"""Naming's one error."""

from es_mappings.errors import FacetwireError


class NamingError(FacetwireError):
    """The request cannot be answered as it stands."""
