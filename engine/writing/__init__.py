"""Repairing a draft, and writing a review."""
