"""Turn files and pasted text into Documents: one reader a format, and what the readers share."""

from engine.documents.files import read_bytes, read_file
from engine.documents.formats import SUFFIXES, read_text, reread
from engine.documents.sources import read_sources

__all__ = ["SUFFIXES", "read_bytes", "read_file", "read_sources", "read_text", "reread"]
