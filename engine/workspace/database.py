"""The SQLite file. Each use opens its own connection, so threads and processes share nothing but the file."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from engine.core.errors import CiteproofError
from engine.workspace.migrations import MIGRATIONS, Migration

_LOCK_WAIT_SECONDS = 30
_NEARLY_FULL = 2**20


class StorageError(CiteproofError):
    """The projects could not be opened, read or saved."""


def now() -> str:
    return datetime.now(UTC).isoformat()


class Database:
    def __init__(self, path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path, self._thread = path, threading.local()
        self._migrate(migrations)

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._connect() as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, with any use inside it. It takes the write lock at once, so what it reads stays true."""
        with self._connect() as connection:
            if connection.in_transaction:
                yield connection
                return
            connection.execute("BEGIN IMMEDIATE")
            self._thread.transaction = connection
            try:
                yield connection
            finally:
                self._thread.transaction = None
            connection.execute("COMMIT")

    def erase_deleted(self) -> None:
        """Empty the write-ahead log, which still holds copies of deleted rows."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        if begun := getattr(self._thread, "transaction", None):
            yield begun
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
                connection.row_factory = sqlite3.Row
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA secure_delete = ON")
                yield connection
        except (sqlite3.Error, OSError) as error:
            raise StorageError(self._explained(error)) from error

    def _explained(self, error: Exception) -> str:
        # With no room for its own side files, SQLite reports only that it cannot read or open.
        with suppress(OSError):
            is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            if is_full or shutil.disk_usage(self.path.parent).free < _NEARLY_FULL:
                return (
                    f"The disk that holds {self.path.parent} is full, so nothing more can be saved. What was saved "
                    "before is safe. Free some space, as with “citeproof cache --clear”, and try again."
                )
        return f"The projects in {self.path} cannot be used: {error}."

    def _migrate(self, migrations: Sequence[Migration]) -> None:
        with self._connect() as connection:
            if self._version(connection, len(migrations)) == len(migrations):
                return
            connection.execute("PRAGMA journal_mode = WAL")
        with self.transaction() as connection:
            # Asked again under the lock: another process may have migrated meanwhile.
            for migration in migrations[self._version(connection, len(migrations)) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, connection: sqlite3.Connection, newest_known: int) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > newest_known:
            raise StorageError(
                f"The projects in {self.path} were saved by a newer Citeproof (schema version {version}; this one "
                f"reads up to {newest_known}). Nothing was changed. Upgrade Citeproof to open them."
            )
        return version


class ProjectTable:
    """Access to one project's rows."""

    def __init__(self, database: Database, project_id: str) -> None:
        self._database = database
        self.project_id = project_id

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """The query's first parameter is the project's id."""
        return self._database.rows(query, self.project_id, *values)

    @contextmanager
    def _change(self) -> Iterator[sqlite3.Connection]:
        """A transaction that raises the project's revision, by which open pages notice the change."""
        with self._database.transaction() as connection:
            touched = connection.execute(
                "UPDATE projects SET revision = revision + 1, changed_at = ? WHERE id = ?", (now(), self.project_id)
            )
            if not touched.rowcount:
                raise StorageError("This project has been deleted.")
            yield connection
