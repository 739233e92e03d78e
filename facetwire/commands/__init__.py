"""The commands, one module an area. Each imports its heavy parts only when it runs."""
