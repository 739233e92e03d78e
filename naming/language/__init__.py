"""What naming knows of English, compiled once into files that load in a moment."""
