"""Saving what a command made. A repaired or written text is Markdown as it is, or a Word document."""

import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.core.errors import InputError
from engine.export.word.plain import docx_of

TEXT_SUFFIXES = (".md", ".txt", ".docx")


def check_destination(path: Path | None, inputs: Sequence[Path], suffixes: Sequence[str] = TEXT_SUFFIXES) -> None:
    """Asked before the work, so that none is lost to a slip in the name."""
    if path is None:
        return
    if not path.name.lower().endswith(tuple(suffixes)):
        raise InputError(f"--output must end in {', '.join(suffixes)}.")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: it is a folder, or its folder does not exist.")
    if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
        raise InputError("--output must not be the draft or a source, which would be lost.")


def save_text(markdown: str, path: Path) -> None:
    save(docx_of(markdown) if path.suffix.lower() == ".docx" else markdown.encode(errors="replace"), path)


def save(data: bytes, path: Path) -> None:
    """The file is replaced whole, so that a crash or a full disk leaves the old one."""
    target = path.resolve()
    unfinished = target.with_name(f".citeproof-{secrets.token_hex(4)}")
    try:
        unfinished.write_bytes(data)
        if target.exists():
            shutil.copymode(target, unfinished)
        unfinished.replace(target)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
