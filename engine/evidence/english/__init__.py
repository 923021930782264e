"""Reading and softening English relations, from word lists alone."""
