"""The user's own term lists and taxonomies."""
