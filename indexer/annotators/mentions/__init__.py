"""Finding the names in an article, before anything is known of what they name."""
