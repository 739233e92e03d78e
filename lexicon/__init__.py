"""Pinned language data and its download."""

from lexicon.downloads import DownloadError, Mirrors
from lexicon.store import Lexicon

__all__ = ["DownloadError", "Lexicon", "Mirrors"]
