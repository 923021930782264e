import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.workspace.database import Database, StorageError
from engine.workspace.migrations import MIGRATIONS
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace

ADD_NOTES = ("CREATE TABLE notes (text TEXT)",)


def version(database):
    return database.rows("PRAGMA user_version")[0][0]


def test_a_new_database_has_the_newest_schema_and_a_write_ahead_log(workspace):
    assert version(workspace.database) == len(MIGRATIONS)
    assert workspace.database.rows("PRAGMA journal_mode")[0][0] == "wal"


def test_later_migrations_run_in_order_once_and_keep_the_data(workspace, project):
    later = (*MIGRATIONS, ADD_NOTES, ("INSERT INTO notes SELECT name FROM projects",))
    Database(workspace.database.path, later)
    database = Database(workspace.database.path, later)
    assert [row["text"] for row in database.rows("SELECT text FROM notes")] == ["Naps"]
    assert version(database) == len(later)


def test_a_failed_migration_changes_nothing(workspace):
    with pytest.raises(StorageError):
        Database(workspace.database.path, (*MIGRATIONS, ADD_NOTES, ("NOT SQL",)))
    assert version(workspace.database) == len(MIGRATIONS)
    assert not workspace.database.rows("SELECT 1 FROM sqlite_master WHERE name = 'notes'")


def test_a_newer_database_is_refused_with_the_cause(workspace, tmp_path):
    newer = Database(workspace.database.path, (*MIGRATIONS, ADD_NOTES))
    with pytest.raises(StorageError, match="newer Citeproof"):
        Workspace(tmp_path)
    assert version(newer) == len(MIGRATIONS) + 1


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    path = tmp_path / "projects.sqlite3"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match=r"projects\.sqlite3") as raised:
        Workspace(tmp_path)
    assert isinstance(raised.value.__cause__, sqlite3.DatabaseError)
    assert path.read_bytes() == b"not a database" * 100


def test_writers_in_many_threads_lose_nothing(tmp_path, project):
    def write(number):
        own = Workspace(tmp_path).find(project.project_id)
        own.library.add(Original("paper.txt", f"Finding {number} holds.".encode()))
        own.drafts.add(Original.from_text(f"Draft {number} is here."))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(12)))
    assert len({entry.id for entry in project.library.entries()}) == 12
    assert [version.number for version in project.drafts.versions()] == list(range(12, 0, -1))
