"""A Markdown text as a new Word document, with its headings, lists, tables and emphasis."""

import io
import re
from itertools import groupby
from typing import Any

from engine.core.document import Document, Role
from engine.documents import read_text
from engine.documents.paragraphs import paragraphs_of
from engine.export.tables import fit_for_xml
from engine.text.emphasis import Emphasis
from engine.text.vocabulary import WIDE
from engine.writing.retelling import unescaped

_BULLET = re.compile(r"\s*[-*+•]\s+")


def docx_of(markdown: str) -> bytes:
    return saved(new_document(read_text(markdown)))


def saved(word: Any) -> bytes:
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()


def new_document(document: Document) -> Any:
    import docx

    word, text = docx.Document(), document.text
    word.core_properties.author = word.core_properties.comments = ""
    for role, blocks in groupby(paragraphs_of(document), key=lambda block: block.role):
        if role is Role.TABLE:
            _table(word, [text[block.start : block.end] for block in blocks])
            continue
        for block in blocks:
            words = text[block.start : block.end]
            if role is Role.HEADING:
                hashes = text[text.rfind("\n", 0, block.start) + 1 : block.start].count("#")
                _fill(word.add_heading("", min(hashes, 6) - 1 if hashes else 1), words)
            elif bullet := _BULLET.match(words):
                _fill(word.add_paragraph(style="List Bullet"), words[bullet.end() :])
            else:
                _fill(word.add_paragraph(), words)
    return word


def styled_pieces(markdown: str) -> list[tuple[str, str]]:
    """On one line and without its marks, as (text, CSS classes)."""
    text = re.sub(rf"(?<={WIDE.pattern})\n(?={WIDE.pattern})", "", markdown)
    text = re.sub(r"[ \t]*[\r\n]\s*", " ", text)
    return [(fit_for_xml(unescaped(words)), style) for words, style in Emphasis(text).pieces(0, len(text))]


def _fill(paragraph: Any, markdown: str) -> None:
    for words, style in styled_pieces(markdown):
        run = paragraph.add_run(words)
        run.bold, run.italic = "bold" in style or None, "italic" in style or None


def _table(word: Any, lines: list[str]) -> None:
    rows = [re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|")) for line in lines]
    table = word.add_table(0, max(map(len, rows)), "Table Grid")
    for row in rows:
        for cell, words in zip(table.add_row().cells, row, strict=False):
            _fill(cell.paragraphs[0], words.strip())
