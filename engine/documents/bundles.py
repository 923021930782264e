"""What holds several documents, or one in several files: folders, archives, JSON records and LaTeX projects."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath

from engine.core.errors import InputError
from engine.documents.archives import DEEPEST_NESTING, Allowance, Load, archived_files
from engine.documents.decoding import decoded
from engine.documents.formats import check_content, check_size, failing_as
from engine.documents.latex.includes import LARGEST_PROJECT, Find, flattened, is_root
from engine.documents.records import records_in

_RECORDS = (".json", ".jsonl", ".ndjson")
# What a LaTeX project and a saved web page bring along.
_TRIMMINGS = re.compile(r"\.(?:aux|bbl|bcf|blg|bst|cls|clo|sty|log|out|toc|fls|eps|png|jpe?g|gif|svg|css|js)$", re.I)


@dataclass(frozen=True, slots=True)
class Member:
    """One document's file. `folders` and `stem` make its id, and `load` raises an InputError that names it."""

    name: str
    stem: str
    folders: tuple[str, ...]
    load: Load


def member(path: Sequence[str], size: int, load: Load) -> Member:
    name = unicodedata.normalize("NFC", path[-1])

    def checked() -> bytes:
        check_size(name, size)
        with failing_as(name):
            return load()

    return Member(name, PurePath(name).stem, tuple(path[:-1]), checked)


def is_hidden(path: Sequence[str]) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) or part in ("Thumbs.db", "desktop.ini") for part in path)


def on_disk(path: Path) -> tuple[Member, set[Path]]:
    """A file, and the others that it includes: only those in its own folder or below it."""
    folder = path.resolve().parent

    def find(name: str) -> bytes | None:
        try:
            target = (folder / name).resolve()
            with target.open("rb") if target.is_relative_to(folder) and target.is_file() else nullcontext() as file:
                return file.read(LARGEST_PROJECT + 1) if file else None
        except (OSError, RuntimeError):
            return None

    whole, used = _with_includes(member(path.absolute().parts[1:], path.stat().st_size, path.read_bytes), find)
    return whole, {(folder / name).resolve() for name in used}


def unpacked(bundle: Member, allowance: Allowance | None = None, depth: int = 1) -> list[Member]:
    """The documents in a file. One that is no bundle stands for itself, as does one that cannot be opened."""
    suffix = PurePath(bundle.name).suffix.lower()
    if suffix not in (".zip", *_RECORDS):
        return [bundle]
    try:
        data = bundle.load()
        with failing_as(bundle.name):
            check_content(bundle.name, data)
            if suffix in _RECORDS:
                return list(_records(bundle, data))
            if depth > DEEPEST_NESTING:
                raise InputError(f"is nested deeper than the limit of {DEEPEST_NESTING} archives. Unpack it")
            allowance = allowance or Allowance()
            found = [
                inner for file in _archived(bundle, data, allowance) for inner in unpacked(file, allowance, depth + 1)
            ]
            if not found:
                raise InputError("is an archive with no document in it")
            return found
    except InputError as error:
        return [replace(bundle, load=partial(_fail, str(error)))]


def _fail(message: str) -> bytes:
    raise InputError(message)


def _records(bundle: Member, data: bytes) -> Iterator[Member]:
    records = records_in(decoded(data), bundle.stem, as_lines=not bundle.name.lower().endswith(".json"))
    if records is None:
        yield bundle
    for record in records or ():
        name = f"{bundle.name}, {record.place}.json"
        value = record.value if isinstance(record.value, dict) else {"text": record.value}
        # With a text field of its own, it is one document whatever else it holds.
        load = partial(_fail, f"{bundle.name}, {record.place} {record.problem}.")
        if not record.problem:
            load = partial(str.encode, json.dumps({"passage": "", **value}))
        yield Member(name, record.id, (*bundle.folders, bundle.stem), load)


def _archived(bundle: Member, data: bytes, allowance: Allowance) -> list[Member]:
    listed = [file for file in archived_files(data, allowance) if not is_hidden(file[0])]
    raw = {path: load for path, size, load in listed if size <= LARGEST_PROJECT}
    files, parts = [], set()
    for path, size, load in listed:
        file = member((*bundle.folders, bundle.stem, *path), size, load)
        file, used = _with_includes(file, partial(_beside, raw, path[:-1]))
        parts |= {(*path[:-1], *name.split("/")) for name in used if name.lower().endswith(".tex")}
        files.append((path, file))
    return [file for path, file in files if path not in parts and not _TRIMMINGS.search(file.name)]


def _beside(files: dict[tuple[str, ...], Load], folder: tuple[str, ...], name: str) -> bytes | None:
    load = files.get((*folder, *name.split("/")))
    return load() if load else None


def _with_includes(file: Member, find: Find) -> tuple[Member, set[str]]:
    if not file.name.lower().endswith(".tex"):
        return file, set()
    try:
        data = file.load()
        with failing_as(file.name):
            check_content(file.name, data)
            whole, used = flattened(file.name, data, find)
    except InputError as error:
        return replace(file, load=partial(_fail, str(error))), set()
    return replace(file, load=lambda: whole), used


def is_manuscript(file: Member) -> bool:
    """Whether it is the main file of a LaTeX project."""
    return file.name.lower().endswith(".tex") and is_root(file.load())
