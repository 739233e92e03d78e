"""Features that several extractors need, computed once for each article."""
