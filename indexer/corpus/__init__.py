"""Storing a corpus and publishing its builds. `operations.Writer` is the way in."""
