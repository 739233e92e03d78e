"""The contract between the indexer and its readers: names, mappings and stored records."""
