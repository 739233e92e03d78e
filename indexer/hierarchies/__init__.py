"""The built-in taxonomy of topics, and the kinds of names."""
