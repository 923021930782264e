"""Read files and folders into sources, each with an id that a draft can cite."""

import hashlib
import itertools
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from engine.core.cache import Cache
from engine.core.document import BibEntry, File, Source
from engine.core.errors import InputError
from engine.core.paths import data_home
from engine.core.progress import silent
from engine.documents.bibliographies.abstracts import abstract_source
from engine.documents.bundles import Member, is_hidden, on_disk, unpacked
from engine.documents.guarded import read_guarded
from engine.text.titles import name_key, title_key


def read_sources(
    paths: Iterable[str | Path], *, bibliographies: Iterable[str | Path] = (), ocr: bool = False
) -> list[Source]:
    """A file that cannot be read is a source with a `problem`. The same content twice is one source.

    A bibliography is a source that ties citations. If it is among the `paths`, each of its abstracts is a source
    too, where the work has no file.
    """
    sources = read_files(paths, ocr=ocr)
    listed = (s.document.bibliography for s in sources if s.document and s.document.is_bibliography)
    sources += abstracts_of(itertools.chain.from_iterable(listed), sources)
    for attached in read_files(bibliographies):
        if all(attached.document != source.document for source in sources) or attached.problem:
            sources.append(replace(attached, id=free_id(attached.id, {source.id for source in sources})))
    return sources


def read_files(paths: Iterable[str | Path], *, ocr: bool = False) -> list[Source]:
    """Without the abstracts of bibliographies."""
    files = {file.resolve(): file for path in paths for file in _files(Path(path))}
    opened = {resolved: on_disk(file) for resolved, file in files.items()}
    included = {part for resolved, (_, parts) in opened.items() for part in parts if part.suffix == ".tex"}
    members = [inner for resolved, (file, _) in opened.items() if resolved not in included for inner in unpacked(file)]
    sources: dict[str | int, Source] = {}
    for place, (file, source_id) in enumerate(zip(members, ids_of(members), strict=True)):
        try:
            data = file.load()
            document = read_guarded(file.name, data, silent if ocr else None, file.stem, cache=Cache())
        except InputError as error:
            sources[place] = Source(source_id, None, str(error))
            continue
        first = sources.get(document.digest)
        sources[document.digest] = (
            Source(source_id, document, file=File(file.name, hashlib.sha256(data).hexdigest()))
            if first is None
            else replace(first, aliases=(*first.aliases, source_id))
        )
    return list(sources.values())


def abstracts_of(entries: Iterable[BibEntry], sources: Sequence[Source]) -> list[Source]:
    """A source for each entry that has an abstract, unless one of `sources` is that work already."""
    taken = {name for source in sources for name in (source.id, *source.aliases)}
    names = set(map(name_key, taken))
    held = {mark for s in sources if s.document for mark in (s.document.doi, title_key(s.document.title)) if mark}
    found = []
    for entry in entries:
        marks, key = {entry.doi, title_key(entry.title)} - {None, ""}, next(iter(entry.keys), "abstract")
        if entry.abstract and held.isdisjoint(marks) and name_key(key) not in names:
            # A reference manager's record number is not the number that a draft cites.
            source_id = free_id(
                entry.keys[-1] if key.isdecimal() and entry.keys[1:] else f"#{key}" if key.isdecimal() else key, taken
            )
            found.append(abstract_source(source_id, entry))
            taken.add(source_id)
            held |= set(filter(None, marks))
    return found


def free_id(stem: str, taken: Collection[str]) -> str:
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([stem], numbered) if name not in taken)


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
        is_our_own = ".sqlite3" in file.name and file.parent.resolve() == data_home().resolve()
        if file.is_file() and not (is_our_own or is_hidden(file.relative_to(path).parts)):
            yield file


def ids_of(files: Sequence[Member]) -> list[str]:
    """Stems. Those that collide gain their folders, or their extensions where the folder is the same too."""
    stems = Counter((file.folders, file.stem) for file in files)
    names = [file.name if stems[file.folders, file.stem] > 1 else file.stem for file in files]
    ids = list(names)
    for depth in range(1, max((len(file.folders) for file in files), default=0) + 1):
        counts = Counter(ids)
        ids = [
            "/".join([*file.folders[-depth:], name]) if counts[current] > 1 else current
            for file, name, current in zip(files, names, ids, strict=True)
        ]
    distinct: dict[str, None] = {}
    for source_id in ids:
        distinct[free_id(unicodedata.normalize("NFC", source_id), distinct)] = None
    return list(distinct)
