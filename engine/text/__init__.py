"""Sentences, words and citation markers."""
