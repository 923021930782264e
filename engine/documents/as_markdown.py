"""Saving a Word or PDF draft as text that reads back as the same draft."""

from collections.abc import Iterator
from itertools import groupby

from engine.core.document import Document, Role
from engine.documents.formats import read_text
from engine.documents.references import LABEL
from engine.text.edits import Edit


def markdown_marks(document: Document) -> Iterator[Edit]:
    """What the text needs to keep its headings, tables and reference numbers. A text draft needs nothing."""
    text, reread = document.text, read_text(document.text)
    if reread.sentences == document.sentences and reread.references == document.references:
        return
    references, row_end = iter(document.references), None
    for _, group in groupby(document.sentences, key=lambda sentence: sentence.paragraph):
        sentences = list(group)
        start, end, role = sentences[0].start, sentences[-1].end, sentences[0].role
        if role is Role.HEADING:
            yield Edit(start, start, "## " if start else "# ")
        elif role is Role.TABLE:
            yield Edit(start, start, "| ") if row_end is None else Edit(row_end, start, "\n| ")
            yield Edit(end, end, " |")
        elif role is Role.REFERENCES and not LABEL.match(text, start):
            key = next(iter(next(references).keys), "")
            yield Edit(start, start, f"[{key}] " * key.isdecimal())
        elif role is Role.REFERENCES:
            next(references)
        elif all(sentence.role is Role.FURNITURE for sentence in sentences):
            yield from (Edit(start, start, "<!-- "), Edit(end, end, " -->"))
        row_end = end if role is Role.TABLE else None
