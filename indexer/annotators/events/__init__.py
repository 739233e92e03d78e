"""Which articles report one happening."""
