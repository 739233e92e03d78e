"""Pinned language data and its download."""
