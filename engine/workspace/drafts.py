"""The versions of a project's draft, and each version's links from citation keys to sources."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from engine.audit.ties import NO_SOURCE
from engine.core.document import Document
from engine.core.errors import InputError
from engine.documents import reread
from engine.documents.files import as_a_draft
from engine.documents.limits import LONGEST_DRAFT
from engine.workspace.database import ProjectTable, now
from engine.workspace.originals import Original, dump_document, load_document

_ONE = "WHERE project_id = ? AND version = ?"
# Selecting from `sources` skips a source that was removed meanwhile.
_LINK = (
    "INSERT INTO links (version, key, project_id, source_id) "
    "SELECT ?, ?, project_id, id FROM sources WHERE project_id = ? AND id = ?"
)


class Origin(StrEnum):
    GIVEN = "given"
    CITED = "cited"
    REPAIRED = "repaired"
    WRITTEN = "written"
    COUNCIL = "council"
    RESTORED = "restored"
    EDITED = "edited"


DERIVED = (Origin.CITED, Origin.REPAIRED, Origin.EDITED)
"""Such a version is the one before it, with changes."""


@dataclass(frozen=True, slots=True)
class Version:
    number: int
    name: str
    origin: Origin
    added_at: datetime


@dataclass(frozen=True, slots=True)
class Draft:
    version: Version
    document: Document

    @property
    def has_citations(self) -> bool:
        return any(sentence.markers for sentence in self.document.body)


class Drafts(ProjectTable):
    """A version's text never changes. The newest version is the current draft."""

    def versions(self) -> tuple[Version, ...]:
        """Newest first."""
        rows = self._rows(
            "SELECT version, name, origin, added_at FROM drafts WHERE project_id = ? ORDER BY version DESC"
        )
        return tuple(
            Version(row["version"], row["name"], Origin(row["origin"]), datetime.fromisoformat(row["added_at"]))
            for row in rows
        )

    def current(self) -> Draft | None:
        versions = self.versions()
        return self.get(versions[0].number) if versions else None

    def get(self, number: int) -> Draft:
        version = next(version for version in self.versions() if version.number == number)
        stored = self._rows(f"SELECT document FROM drafts {_ONE}", number)[0]["document"]
        return Draft(version, load_document(stored) or self.original(number).read())

    def original(self, number: int) -> Original:
        return Original.from_row(self._rows(f"SELECT name, pasted, data FROM drafts {_ONE}", number)[0])

    def root(self, number: int) -> int:
        """The version that this one grew from, by citing, repairing and editing."""
        for version in self.versions():
            if version.number != number:
                continue
            if version.origin is Origin.RESTORED:
                number = self._first_with(self.original(number))
            elif version.origin in DERIVED:
                number -= 1
        return number

    def add(
        self,
        original: Original,
        origin: Origin = Origin.GIVEN,
        links: Mapping[str, str] | None = None,
        *,
        follows: int | None = None,
    ) -> Draft:
        """Read it and make it current. With no `links`, it inherits those that still mean the same work.

        With `follows`, it is refused unless that version is still the current one.
        """
        document = self._read(original, origin)
        if links is None:
            links = self._inherited_links(document)
        with self._change() as connection:
            number = connection.execute(
                "SELECT coalesce(max(version), 0) + 1 FROM drafts WHERE project_id = ?", (self.project_id,)
            ).fetchone()[0]
            if follows not in (None, number - 1):
                raise InputError("The draft changed meanwhile, perhaps in another tab. Make your change again.")
            described = (self.project_id, number, original.name, original.pasted, origin, now())
            connection.execute(
                "INSERT INTO drafts (project_id, version, name, pasted, origin, added_at, document, data) "
                "VALUES (?,?,?,?,?,?,?,?)",
                (*described, dump_document(document), original.data),
            )
            for key, source_id in links.items():
                self._insert_link(connection, number, key, source_id)
        return self.get(number)

    def adopt(self, text: str, name: str, origin: Origin) -> None:
        """Make a text that ties its own citations the current draft, unless it is that already."""
        current = self.current()
        if current is None or current.document.text != text:
            self.add(Original.from_text(text, name), origin, {})

    def restore(self, number: int) -> Draft:
        return self.add(self.original(number), Origin.RESTORED, self.links(number))

    def links(self, number: int) -> dict[str, str]:
        linked = {
            row["key"]: row["source_id"] for row in self._rows(f"SELECT key, source_id FROM links {_ONE}", number)
        }
        return linked | {row["key"]: NO_SOURCE for row in self._rows(f"SELECT key FROM untied {_ONE}", number)}

    def link(self, number: int, key: str, source_id: str | None) -> None:
        """Tie a citation key by hand to a source or to NO_SOURCE, or with None leave it to the reference list again."""
        with self._change() as connection:
            for table in ("links", "untied"):
                connection.execute(f"DELETE FROM {table} {_ONE} AND key = ?", (self.project_id, number, key))
            if source_id is not None:
                self._insert_link(connection, number, key, source_id)

    def _insert_link(self, connection: sqlite3.Connection, number: int, key: str, source_id: str) -> None:
        if source_id == NO_SOURCE:
            connection.execute("INSERT INTO untied VALUES (?,?,?)", (self.project_id, number, key))
        else:
            connection.execute(_LINK, (number, key, self.project_id, source_id))

    def _first_with(self, original: Original) -> int:
        return int(self._rows("SELECT min(version) FROM drafts WHERE project_id = ? AND data = ?", original.data)[0][0])

    def _read(self, original: Original, origin: Origin) -> Document:
        """A text that grew from a file keeps the works that the file's fields or its .bib gave."""
        if not original.pasted or origin not in (*DERIVED, Origin.RESTORED):
            return as_a_draft(original.read(longest=LONGEST_DRAFT), original.name)
        like = self.current() if origin in DERIVED else self.get(self._first_with(original))
        return reread(original.data.decode(), like.document.bibliography if like else (), original.name)

    def _inherited_links(self, document: Document) -> dict[str, str]:
        """A link is dropped when its key's reference entry differs: renumbering must not tie the wrong work."""
        previous = self.current()
        if previous is None:
            return {}
        before, after = _entries_by_key(previous.document), _entries_by_key(document)
        cited = {key for sentence in document.sentences for key in sentence.citations}
        links = self.links(previous.version.number)
        return {key: source for key, source in links.items() if key in cited and before.get(key) == after.get(key)}


def _entries_by_key(document: Document) -> dict[str, str]:
    carried = {key: entry.text for entry in document.bibliography for key in entry.keys}
    return carried | {key: reference.text for reference in document.references for key in reference.keys}
