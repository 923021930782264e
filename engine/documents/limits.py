"""How much text is read. The limits of a file's size are with its format."""

from engine.core.document import Document
from engine.core.errors import InputError

LONGEST_SOURCE = 25_000_000
LONGEST_DRAFT = 2_000_000
LONGEST_SENTENCE = 10_000
"""All in characters. A source's sentence may be longer, since it is cut into passages."""
MOST_SENTENCES = 30_000


def check_length(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        kind = "a draft" if limit == LONGEST_DRAFT else "one document"
        raise InputError(f"{name} has {len(text):,} characters, more than the limit of {limit:,} for {kind}. Split it.")


def checked_draft(document: Document, name: str) -> Document:
    name = name or "The draft"
    check_length(name, document.text, LONGEST_DRAFT)
    if len(document.body) > MOST_SENTENCES:
        raise InputError(f"{name} has more than the limit of {MOST_SENTENCES:,} sentences for a draft. Split it.")
    if long := next((sentence.text for sentence in document.body if len(sentence.text) > LONGEST_SENTENCE), None):
        raise InputError(
            f"{name} has a sentence of {len(long):,} characters, more than the limit of {LONGEST_SENTENCE:,}. "
            f"Split the one that starts “{' '.join(long[:60].split())}”."
        )
    return document
