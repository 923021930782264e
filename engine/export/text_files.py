"""A repaired or written text as a file: Markdown as it is, or a Word document with its headings and paragraphs."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

from engine.core.errors import InputError
from engine.writing.retelling import unescaped

TEXT_SUFFIXES = (".md", ".txt", ".docx")
_UNFIT_FOR_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_destination(path: Path | None, inputs: Sequence[Path]) -> None:
    """Asked before the work, so that none is lost to a slip in the name."""
    if path is None:
        return
    if path.suffix.lower() not in TEXT_SUFFIXES:
        raise InputError(f"--output must end in {', '.join(TEXT_SUFFIXES)}.")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: it is a folder, or its folder does not exist.")
    if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
        raise InputError("--output must not be the draft or a source, which would be lost.")


def save_text(markdown: str, path: Path) -> None:
    try:
        path.write_bytes(docx_of(markdown) if path.suffix.lower() == ".docx" else markdown.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error


def docx_of(markdown: str) -> bytes:
    import docx

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    for block in re.split(r"\n\s*\n|\n(?=\s*(?:#+|[-*+]|\d+[.)]) )", _UNFIT_FOR_XML.sub("", markdown).strip()):
        block = unescaped(block.strip())
        if heading := re.match(r"(#{1,6}) +(.*)\n?", block):
            document.add_heading(heading[2], len(heading[1]) - 1)
            block = block[heading.end() :]
        if block:
            document.add_paragraph(block)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()
