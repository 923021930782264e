"""Reading one file so that no fault of a reader spreads, and never twice where the result may be kept."""

import hashlib
from functools import partial
from pathlib import PurePath

from engine.core.cache import Cache, Kind, remembered
from engine.core.document import Document
from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.documents.formats import check_size, read_single
from engine.documents.isolation import ReaderProcess
from engine.documents.limits import LONGEST_SOURCE

# These readers are Python, which a small file cannot crash, and starting a process would take longer than they do.
_PLAIN = (".md", ".markdown", ".txt", ".json", ".bib", ".bibtex", ".ris")
_SMALL = 2**20

_process = ReaderProcess()


def read_guarded(
    name: str,
    data: bytes,
    ocr: Progress | None = None,
    title: str = "",
    *,
    longest: int = LONGEST_SOURCE,
    cache: Cache | None = None,
) -> Document:
    check_size(name, len(data))
    read = partial(read_single, name, data, title=title, longest=longest)

    def guarded() -> Document:
        if PurePath(name).suffix.lower() not in _PLAIN or len(data) > _SMALL:
            return _process.run(name, read, ocr)
        try:
            return read()
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"{name} could not be read: its reader failed ({type(error).__name__}).") from error

    key = [name, hashlib.sha256(data).hexdigest(), ocr is not None, title, longest]
    return remembered(cache, Kind.READING, key, Document, guarded)
