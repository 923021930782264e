"""Reading a file as one document, such as a draft."""

from dataclasses import replace
from pathlib import Path

from engine.core.cache import Cache
from engine.core.document import Document
from engine.core.errors import InputError
from engine.core.progress import Progress, silent
from engine.documents.bundles import Member, is_manuscript, member, on_disk, unpacked
from engine.documents.formats import BIBLIOGRAPHIES
from engine.documents.guarded import read_guarded
from engine.documents.limits import LONGEST_DRAFT, LONGEST_SOURCE, checked_draft


class SeveralDocuments(InputError):
    """The file would do as sources."""


def read_bytes(name: str, data: bytes, ocr: Progress | None = None, longest: int = LONGEST_SOURCE) -> Document:
    """Read a file's content. The message of an InputError names the file and the cause."""
    return _read(member([name], len(data), lambda: data), ocr, longest, None)


def read_file(path: str | Path, *, ocr: bool = False) -> Document:
    """With `ocr`, the pages of a PDF that are scanned or garbled are read from their pictures."""
    return _read_path(Path(path), ocr, LONGEST_SOURCE)


def read_draft(path: Path, *, ocr: bool = False) -> Document:
    return as_a_draft(_read_path(path, ocr, LONGEST_DRAFT), path.name)


def as_a_draft(document: Document, name: str) -> Document:
    if document.is_bibliography:
        raise InputError(f"{name} is a bibliography, not a draft. Add it to the sources.")
    return checked_draft(document, name)


def _read_path(path: Path, ocr: bool, longest: int) -> Document:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        return _read(on_disk(path)[0], silent if ocr else None, longest, Cache())
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error


def _read(bundle: Member, ocr: Progress | None, longest: int, cache: Cache | None) -> Document:
    """An archive may hold a manuscript with its bibliographies, and a LaTeX project its figures too."""
    files = unpacked(bundle)
    lists = [file for file in files if file.name.lower().endswith(BIBLIOGRAPHIES) and len(files) > 1]
    others = [file for file in files if file not in lists]
    roots = [file for file in others if is_manuscript(file)] if len(others) > 1 else []
    drafts = [file for file in roots if file.name.lower() == "main.tex"] or roots or others
    if len(drafts) != 1:
        raise SeveralDocuments(f"{bundle.name} holds {len(drafts or lists)} documents. Give the draft on its own.")
    document = read_guarded(drafts[0].name, drafts[0].load(), ocr, longest=longest, cache=cache)
    for file in lists:
        try:
            listed = read_guarded(file.name, file.load(), cache=cache)
            entries, warnings = listed.bibliography, tuple(f"{file.name}: {fault}" for fault in listed.warnings)
        except InputError as error:
            entries, warnings = (), (str(error),)
        document = replace(
            document,
            bibliography=tuple(dict.fromkeys(document.bibliography + entries)),
            warnings=document.warnings + warnings,
        )
    return document
