"""The files in a zip archive. They are read in memory, so no name in it is ever a path on this machine."""

import io
import stat
import zipfile
import zlib
from collections.abc import Callable
from functools import partial

from engine.core.errors import InputError
from engine.documents.decoding import decoded

MOST_FILES = 2000
LARGEST_UNPACKED = 2**30
DEEPEST_NESTING = 3

_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)

Load = Callable[[], bytes]


class Allowance:
    """What one archive may still unpack to, with the archives inside it."""

    def __init__(self) -> None:
        self._files, self._bytes = MOST_FILES, LARGEST_UNPACKED

    def take(self, files: int, size: int) -> None:
        self._files, self._bytes = self._files - files, self._bytes - size
        if self._files < 0:
            raise InputError(f"holds more than the limit of {MOST_FILES:,} files. Split it")
        if self._bytes < 0:
            raise InputError(f"unpacks to more than the limit of {LARGEST_UNPACKED >> 30} GB. Split it")


def archived_files(data: bytes, allowance: Allowance) -> list[tuple[tuple[str, ...], int, Load]]:
    """Each file's folders and name, its size, and what reads it."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _FAULTS as error:
        raise InputError("is truncated or damaged. Download or save it again") from error
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    # zipfile gives no more of an entry than its stated size.
    allowance.take(len(entries), sum(entry.file_size for entry in entries))
    paths = (
        tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
        for name in _names(entries)
    )
    found = (
        (path, entry.file_size, partial(_read, archive, entry)) for path, entry in zip(paths, entries, strict=True)
    )
    return sorted((file for file in found if file[0]), key=lambda file: file[0])


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Windows and macOS write names in their own encoding, and do not say which."""
    unmarked = [entry for entry in entries if not (entry.flag_bits & _UTF8_NAME or entry.filename.isascii())]
    try:
        names = decoded("\n".join(entry.filename for entry in unmarked).encode("cp437")).split("\n")
        renamed = dict(zip(unmarked, names, strict=True))
    except (InputError, ValueError):
        renamed = {}
    return [renamed.get(entry, entry.filename) for entry in entries]


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("is encrypted in its archive. Unpack it, and give the file itself")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise InputError("is a link, not a file")
    # The other methods can be made to unpack gigabytes in one step.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("is packed by an unusual method. Unpack it, and give the file itself")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _FAULTS as error:
        raise InputError("is damaged in its archive. Download or save the archive again") from error
