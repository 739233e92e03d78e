"""The steps that `indexer.pipeline` takes, one to a module."""
