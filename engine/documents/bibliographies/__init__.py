"""BibTeX, RIS and CSL files, and the entries that a draft carries in its fields and links."""
