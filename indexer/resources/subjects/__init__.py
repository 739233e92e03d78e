"""Where the subjects stand that the taxonomy does not list."""
