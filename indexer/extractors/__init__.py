"""Components that find each article's important terms."""
