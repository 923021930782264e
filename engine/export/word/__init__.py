"""Word files: a text as a new document, and a draft with comments and tracked changes."""
