"""Reads articles, discovers their facets and publishes a corpus."""
