"""Citeproof."""
