"""What can go wrong with outside knowledge."""

from es_mappings.errors import FacetwireError


class KnowledgeFileError(FacetwireError):
    """A dump, a vocabulary or a store cannot be read."""


class ServiceError(FacetwireError):
    """A web service refused, or stayed down."""
