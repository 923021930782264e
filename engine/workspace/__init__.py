"""Projects in SQLite, and the background jobs that work on them."""
