"""What the user gave, byte for byte. Everything else in a project can be computed again from it."""

import hashlib
import sqlite3
from dataclasses import dataclass
from typing import Self

from pydantic import TypeAdapter, ValidationError

from engine.core.document import Document
from engine.core.progress import Progress
from engine.documents import read_bytes, read_text
from engine.documents.limits import LONGEST_SOURCE, check_length

_DOCUMENT = TypeAdapter(Document)


@dataclass(frozen=True, slots=True)
class Original:
    """A file and its name, or pasted text and its title."""

    name: str
    data: bytes
    pasted: bool = False

    @classmethod
    def from_text(cls, text: str, title: str = "") -> Self:
        return cls(title.strip(), text.encode(errors="replace"), pasted=True)

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> Self:
        return cls(row["name"], row["data"], bool(row["pasted"]))

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def read(self, ocr: Progress | None = None, longest: int = LONGEST_SOURCE) -> Document:
        if not self.pasted:
            return read_bytes(self.name, self.data, ocr, longest)
        check_length(self.name or "The text", text := self.data.decode(), longest)
        return read_text(text, self.name)


def dump_document(document: Document) -> str:
    return _DOCUMENT.dump_json(document).decode()


def load_document(stored: str) -> Document | None:
    """None when another release stored it in a shape that this one does not know."""
    try:
        return _DOCUMENT.validate_json(stored)
    except ValidationError:
        return None
