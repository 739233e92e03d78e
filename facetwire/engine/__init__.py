"""Reaching an engine: the connection to any cluster, and the local engine."""
