"""The mathematics of facet discovery, as pure functions."""
