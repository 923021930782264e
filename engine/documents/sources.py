"""Read files and folders into sources, each with an id that a draft can cite."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from engine.core.document import File, Source
from engine.core.errors import InputError
from engine.documents.formats import read_file


def read_sources(paths: Iterable[str | Path]) -> list[Source]:
    """A file that cannot be read is a source with a `problem`. The same content twice is one source."""
    files = list({file.resolve(): file.absolute() for path in paths for file in _files(Path(path))}.values())
    sources: dict[str | Path, Source] = {}
    for file, source_id in zip(files, _ids(files), strict=True):
        try:
            document = read_file(file)
        except InputError as error:
            sources[file] = Source(source_id, None, str(error))
            continue
        first = sources.get(document.digest)
        sources[document.digest] = (
            Source(source_id, document, file=described(file))
            if first is None
            else replace(first, aliases=(*first.aliases, source_id))
        )
    return list(sources.values())


def described(path: Path) -> File:
    with path.open("rb") as opened:
        return File(path.name, hashlib.file_digest(opened, "sha256").hexdigest())


def _files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
        if file.is_file() and not hidden:
            yield file


def _ids(files: list[Path]) -> list[str]:
    """Stems. Those that collide gain their folders, or their extensions where the folder is the same too."""
    stems = Counter(file.with_suffix("") for file in files)
    names = [file.name if stems[file.with_suffix("")] > 1 else file.stem for file in files]
    ids = list(names)
    for depth in range(1, max((len(file.parts) for file in files), default=0)):
        counts = Counter(ids)
        ids = [
            "/".join([*file.parts[1:-1][-depth:], name]) if counts[current] > 1 else current
            for file, name, current in zip(files, names, ids, strict=True)
        ]
    return [unicodedata.normalize("NFC", source_id) for source_id in ids]
