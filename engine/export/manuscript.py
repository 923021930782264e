"""The two ends of a draft's history, between which a Word export tracks the changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.document import Document, Source
from engine.documents import read_text
from engine.writing.proposal import Proposal
from engine.writing.repair import repaired_text


@dataclass(frozen=True, slots=True)
class Manuscript:
    first: Document
    """The draft as the user gave it."""
    word_file: bytes | None
    """Its file, where that was a .docx."""
    last: Document


def with_repairs(draft: Document, proposals: Sequence[Proposal], sources: Sequence[Source]) -> Document:
    text = repaired_text(draft, proposals, sources) if proposals else ""
    return read_text(text) if text.strip() else draft
