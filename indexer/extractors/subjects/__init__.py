"""Keyphrases."""
