"""A whole project as one file: a zip of its rows, and of the files that they hold.

Nothing is ever unpacked by name. The rows go into a database of the schema that they were saved with, which is
migrated and read back, and only then copied into the workspace.
"""

import hashlib
import io
import json
import secrets
import sqlite3
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.core.errors import InputError
from engine.core.settings import Settings
from engine.workspace.database import Database, StorageError, now
from engine.workspace.migrations import MIGRATIONS
from engine.workspace.projects import Project, Workspace
from engine.workspace.records import current_record

SUFFIX = ".citeproof"
LARGEST_UNPACKED = 4 * 2**30
LARGEST_MANIFEST = 500 * 2**20

_FORMAT = "citeproof project"
_MANIFEST = "project.json"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError)
_CONTENT_FAULTS = (
    RuntimeError,
    OverflowError,
    StorageError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    StopIteration,
)

Tables = dict[str, list[dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class Imported:
    project: Project
    was_disconnected: bool
    """Whether its settings named other models, a language model or a search service, which were not taken over."""


def export_project(workspace: Workspace, project: Project) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        tables, files = _rows_of(workspace.database, project.project_id), {}
        for row in (row for rows in tables.values() for row in rows if "data" in row):
            digest = hashlib.sha256(row["data"]).hexdigest()
            files[digest], row["data"] = row["data"], digest
        manifest = {"format": _FORMAT, "version": len(MIGRATIONS), "tables": tables}
        archive.writestr(_MANIFEST, json.dumps(manifest))
        for digest, data in files.items():
            archive.writestr(f"files/{digest}", data)
    return saved.getvalue()


def import_project(workspace: Workspace, name: str, data: bytes) -> Imported:
    """Always as a new project. A file that is refused changes nothing."""
    project_id = secrets.token_hex(6)
    with tempfile.TemporaryDirectory(dir=workspace.database.path.parent) as folder:
        try:
            version, tables = _unpacked(data)
            path = Path(folder) / "staged.sqlite3"
            _insert(Database(path, MIGRATIONS[:version]), tables, project_id)
            staged = Project(database := Database(path), project_id)
            _read_back(staged)
            was_disconnected = _disconnect(staged)
            tables = _rows_of(database, project_id)
        except InputError as error:
            raise InputError(f"{name} {str(error).rstrip('.')}. Nothing was changed.") from error
        except (*_ZIP_FAULTS, *_CONTENT_FAULTS) as error:
            cause = (
                "is cut short or damaged" if isinstance(error, _ZIP_FAULTS) else "is damaged: its content is not whole"
            )
            raise InputError(f"{name} {cause}. Export the project again. Nothing was changed.") from error
    tables["projects"][0]["changed_at"] = now()
    _insert(workspace.database, tables, project_id)
    return Imported(Project(workspace.database, project_id), was_disconnected)


def _unpacked(data: bytes) -> tuple[int, Tables]:
    if not data.startswith(b"PK"):
        raise InputError("is not a Citeproof project")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _MANIFEST not in archive.namelist():
            raise InputError("is a zip archive, but not a Citeproof project")
        # zipfile reads no more of an entry than its stated size.
        sizes = sum(entry.file_size for entry in archive.infolist())
        if sizes > LARGEST_UNPACKED or archive.getinfo(_MANIFEST).file_size > LARGEST_MANIFEST:
            raise InputError(
                f"unpacks to more than the limit of {LARGEST_UNPACKED >> 30} GB, or {LARGEST_MANIFEST >> 20} MB of text"
            )
        manifest = json.loads(archive.read(_MANIFEST))
        version = manifest.get("version")
        if manifest.get("format") != _FORMAT or not isinstance(version, int) or version < 1:
            raise InputError("is not a Citeproof project")
        if version > len(MIGRATIONS):
            raise InputError(
                f"was saved by a newer Citeproof (format version {version}; this one reads up to {len(MIGRATIONS)}). "
                "Upgrade Citeproof to open it"
            )
        tables: Tables = manifest["tables"]
        holders = [row for rows in tables.values() for row in rows if "data" in row]
        if set(archive.namelist()) - {_MANIFEST, "files/", *(f"files/{row['data']}" for row in holders)}:
            raise InputError("is damaged: it holds a file that is no part of the project")
        if sum(archive.getinfo(f"files/{row['data']}").file_size for row in holders) > LARGEST_UNPACKED:
            raise InputError(f"unpacks to more than the limit of {LARGEST_UNPACKED >> 30} GB")
        for row in holders:
            digest, row["data"] = row["data"], archive.read(f"files/{row['data']}")
            if {digest, row.get("sha256", digest)} != {hashlib.sha256(row["data"]).hexdigest()}:
                raise InputError("is damaged: one of its files is not the one that was saved")
        return version, tables


def _columns(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """Those of each table that holds a project's rows, parents first. The ids that SQLite gives are left to it."""
    columns = {}
    for table, definition in connection.execute(
        "SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    ):
        names = [row["name"] for row in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]
        if table == "projects" or "project_id" in names:
            columns[table] = [name for name in names if name != "id" or "AUTOINCREMENT" not in definition]
    return columns


def _owner(table: str) -> str:
    return "id" if table == "projects" else "project_id"


def _rows_of(database: Database, project_id: str) -> Tables:
    with database.transaction() as connection:
        return {
            table: [
                dict(row)
                for row in connection.execute(
                    f"SELECT {', '.join(names)} FROM {table} WHERE {_owner(table)} = ? ORDER BY rowid", (project_id,)
                )
            ]
            for table, names in _columns(connection).items()
        }


def _insert(database: Database, tables: Tables, project_id: str) -> None:
    """The names of tables and columns come from the schema, never from the file."""
    with database.transaction() as connection:
        for table, names in _columns(connection).items():
            connection.executemany(
                f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})",
                ([project_id if name == _owner(table) else row[name] for name in names] for row in tables[table]),
            )


def _read_back(project: Project) -> None:
    """Raises where a page could not read the project."""
    project.rename(project.name())
    project.changed_at(), project.revision(), project.corrections.current(), project.decisions.log()
    project.library.entries(), project.repairs.current(), project.writings.current(), current_record(project)
    for version in project.drafts.versions():
        project.drafts.get(version.number)
    for sitting in project.councils.sittings():
        project.councils.run(sitting.id)


def _disconnect(project: Project) -> bool:
    """Somebody else's file must not choose where this machine sends text or keys, or what it downloads."""
    given, defaults = project.settings(), Settings()
    models = defaults.models.model_copy(update={"second_opinion": given.models.second_opinion})
    kept = given.model_copy(update={"models": models, "llm": defaults.llm, "search": defaults.search})
    project.save_settings(kept)
    return kept != given
