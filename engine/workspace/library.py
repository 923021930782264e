"""A project's sources. A file is saved first and read later, so an upload is never lost to a slow reader."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from engine.core.document import Document, File, Source
from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.documents.bundles import member, unpacked
from engine.documents.sources import abstracts_of, free_id, ids_of
from engine.workspace.database import ProjectTable, now
from engine.workspace.originals import Original, dump_document, load_document

_ONE = "WHERE project_id = ? AND id = ?"

_held: dict[tuple[str, str, str | None], Document] = {}
"""The documents of the library last read whole, by when each was added, its id and its digest."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A source as the library lists it, without its text."""

    id: str
    name: str
    sha256: str
    aliases: tuple[str, ...]
    problem: str | None
    digest: str | None
    title: str
    pages: int | None
    sentences: int
    warnings: tuple[str, ...]
    added_at: str

    @property
    def waiting(self) -> bool:
        return self.digest is None and self.problem is None


class Library(ProjectTable):
    def entries(self) -> tuple[Entry, ...]:
        rows = self._rows(
            "SELECT id, name, sha256, aliases, problem, digest, title, pages, sentences, warnings, added_at "
            "FROM sources WHERE project_id = ? ORDER BY rowid"
        )
        return tuple(_entry(row) for row in rows)

    def add(self, original: Original, wanted_id: str = "") -> tuple[str, bool]:
        """The source's id, and whether it is new. The same file again only lends its name as an alias."""
        with self._change() as connection:
            same = connection.execute(
                "SELECT id FROM sources WHERE project_id = ? AND sha256 = ?", (self.project_id, original.sha256)
            ).fetchone()
            taken, stem = self._names_in_use(connection), wanted_id or _stem(original)
            if same:
                if original.name and stem not in taken:
                    self._add_aliases(connection, same["id"], [stem])
                return same["id"], False
            source_id = free_id(stem, taken)
            connection.execute(
                "INSERT INTO sources (project_id, id, name, pasted, sha256, added_at, data) VALUES (?,?,?,?,?,?,?)",
                (self.project_id, source_id, original.name, original.pasted, original.sha256, now(), original.data),
            )
            return source_id, True

    def add_found(self, sources: Sequence[Source]) -> None:
        """Keep abstracts from a search or a bibliography, as the Markdown that they were read from."""
        for source in sources:
            if source.document:
                self.read(self.add(Original(f"{source.id}.md", source.document.text.encode()), source.id)[0])

    def add_abstracts(self, source_id: str) -> None:
        """Those of a bibliography, for each of its works that is not here yet."""
        if document := self.document(source_id):
            self.add_found(abstracts_of(document.bibliography, self.sources()))

    def read(self, source_id: str, ocr: Progress | None = None) -> None:
        """Read a saved file, and keep its document or its problem. A bundle gives way to its files, which then wait."""
        original = self.original(source_id)
        if original is None or self._unpack(source_id, original):
            return
        try:
            self._keep(source_id, original, original.read(ocr))
        except InputError as error:
            self.mark_unreadable(source_id, str(error))

    def mark_unreadable(self, source_id: str, problem: str) -> None:
        with self._change() as connection:
            connection.execute(
                f"UPDATE sources SET problem = ?, digest = NULL, document = NULL {_ONE}",
                (problem, self.project_id, source_id),
            )

    def remove(self, source_id: str) -> None:
        with self._change() as connection:
            connection.execute(f"DELETE FROM sources {_ONE}", (self.project_id, source_id))

    def original(self, source_id: str) -> Original | None:
        rows = self._rows(f"SELECT name, pasted, data FROM sources {_ONE}", source_id)
        return Original.from_row(rows[0]) if rows else None

    def document(self, source_id: str) -> Document | None:
        stored = self._stored_document(source_id)
        if stored is None:
            return None
        if document := load_document(stored):
            return document
        self.read(source_id)
        stored = self._stored_document(source_id)
        return load_document(stored) if stored else None

    def source(self, entry: Entry) -> Source:
        document = _held.get(_reading(entry)) or self.document(entry.id)
        problem = None if document else entry.problem or f"{entry.name} has not been read."
        return Source(entry.id, document, problem, entry.aliases, File(entry.name, entry.sha256))

    def sources(self, entries: Sequence[Entry] | None = None) -> list[Source]:
        """All of them, as `entries` lists them if it is given. The next job finds them in memory."""
        entries = self.entries() if entries is None else entries
        sources = [self.source(entry) for entry in entries]
        _held.clear()
        for entry, source in zip(entries, sources, strict=True):
            if source.document and source.document.digest == entry.digest:
                _held[_reading(entry)] = source.document
        return sources

    def _unpack(self, source_id: str, original: Original) -> bool:
        """The bundle goes last, so that after a crash it is unpacked again."""
        bundle = member([original.name], len(original.data), lambda: original.data)
        files = [bundle] if original.pasted else unpacked(bundle)
        if [file.folders for file in files] == [bundle.folders]:
            return False
        # One of its files may have its name, and another process may have got so far already.
        with self._change() as connection:
            this = (self.project_id, source_id, original.sha256)
            if not connection.execute(f"SELECT 1 FROM sources {_ONE} AND sha256 = ?", this).fetchone():
                return True
            spare = free_id(f"{original.name} (unpacking)", self._names_in_use(connection))
            connection.execute("DELETE FROM links WHERE project_id = ? AND source_id = ?", (self.project_id, source_id))
            connection.execute(f"UPDATE sources SET id = ? {_ONE}", (spare, self.project_id, source_id))
        for file, wanted_id in zip(files, ids_of(files), strict=True):
            try:
                self.add(Original(file.name, file.load()), wanted_id)
            except InputError as error:
                self.mark_unreadable(self.add(Original(file.name, str(error).encode()), wanted_id)[0], str(error))
        self.remove(spare)
        return True

    def _stored_document(self, source_id: str) -> str | None:
        rows = self._rows(f"SELECT document FROM sources {_ONE}", source_id)
        return rows[0]["document"] if rows else None

    def _keep(self, source_id: str, original: Original, document: Document) -> None:
        with self._change() as connection:
            # The hash guards against the file having been removed, and its id reused, while it was being read.
            this = (self.project_id, source_id, original.sha256)
            row = connection.execute(f"SELECT aliases FROM sources {_ONE} AND sha256 = ?", this).fetchone()
            if row is None:
                return
            twin = connection.execute(
                "SELECT id FROM sources WHERE project_id = ? AND id != ? AND digest = ?",
                (self.project_id, source_id, document.digest),
            ).fetchone()
            if twin:
                self._add_aliases(connection, twin["id"], [source_id, *json.loads(row["aliases"])])
                connection.execute(f"DELETE FROM sources {_ONE}", (self.project_id, source_id))
                return
            summary = (document.title, document.pages, len(document.body), json.dumps(document.warnings))
            connection.execute(
                "UPDATE sources SET problem = NULL, title = ?, pages = ?, sentences = ?, warnings = ?, "
                f"digest = ?, document = ? {_ONE}",
                (*summary, document.digest, dump_document(document), self.project_id, source_id),
            )

    def _names_in_use(self, connection: sqlite3.Connection) -> set[str]:
        rows = connection.execute("SELECT id, aliases FROM sources WHERE project_id = ?", (self.project_id,))
        return {name for row in rows for name in (row["id"], *json.loads(row["aliases"]))}

    def _add_aliases(self, connection: sqlite3.Connection, source_id: str, aliases: list[str]) -> None:
        key = (self.project_id, source_id)
        known = json.loads(connection.execute(f"SELECT aliases FROM sources {_ONE}", key).fetchone()["aliases"])
        connection.execute(f"UPDATE sources SET aliases = ? {_ONE}", (json.dumps([*known, *aliases]), *key))


def _entry(row: sqlite3.Row) -> Entry:
    return Entry(
        id=row["id"],
        name=row["name"],
        sha256=row["sha256"],
        aliases=tuple(json.loads(row["aliases"])),
        problem=row["problem"],
        digest=row["digest"],
        title=row["title"] or row["name"] or row["id"],
        pages=row["pages"],
        sentences=row["sentences"] or 0,
        warnings=tuple(json.loads(row["warnings"])),
        added_at=row["added_at"],
    )


def _reading(entry: Entry) -> tuple[str, str, str | None]:
    return entry.added_at, entry.id, entry.digest


def _stem(original: Original) -> str:
    return (original.name if original.pasted else PurePath(original.name).stem) or "pasted"
