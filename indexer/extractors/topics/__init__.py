"""Topics of the built-in taxonomy."""
