"""Reading and softening Chinese relations, from word lists alone."""
