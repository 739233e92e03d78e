"""Facets for unlabelled news. Each name is imported when first used, so commands start quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from es_mappings.errors import FacetwireError as FacetwireError
    from facetwire.api.corpus import Corpus as Corpus
    from facetwire.api.model import Model as Model
    from facetwire.api.model import discover as discover
    from facetwire.api.model import load as load
    from facetwire.api.names import suggest_names as suggest_names
    from indexer.components import Batch as Batch
    from indexer.components import CorpusTerms as CorpusTerms
    from indexer.components import Extractor as Extractor
    from indexer.components import Resource as Resource
    from indexer.components import Sample as Sample
    from indexer.terms import Concept as Concept
    from indexer.terms import Context as Context
    from indexer.terms import Mention as Mention
    from indexer.terms import Term as Term

_MODULES = {
    name: module
    for module, names in {
        "es_mappings.errors": ["FacetwireError"],
        "facetwire.api.corpus": ["Corpus"],
        "facetwire.api.model": ["Model", "discover", "load"],
        "facetwire.api.names": ["suggest_names"],
        "indexer.components": ["Batch", "CorpusTerms", "Extractor", "Resource", "Sample"],
        "indexer.terms": ["Concept", "Context", "Mention", "Term"],
    }.items()
    for name in names
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'facetwire' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
