"""A local copy of Wikipedia's names and links, and what draws on it."""
