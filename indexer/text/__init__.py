"""Cleaning articles and finding phrases in them."""
