"""What is costly to get again, kept on disk by the hash of all that it depends on."""

import hashlib
import json
import sqlite3
from contextlib import closing

from engine.core.paths import data_home

_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (owner TEXT, key TEXT, value TEXT, PRIMARY KEY (owner, key))"


class Cache:
    """The entries of one owner: a project, or else the command. A cache that cannot be used is an empty one."""

    def __init__(self, owner: str = "") -> None:
        self._owner, self._path = owner, data_home() / "cache.sqlite3"

    def get(self, key: object) -> str | None:
        rows = self._run("SELECT value FROM entries WHERE owner = ? AND key = ?", _hashed(key))
        return json.loads(rows[0][0]) if rows else None

    def put(self, key: object, value: str) -> None:
        self._run("INSERT OR REPLACE INTO entries VALUES (?,?,?)", _hashed(key), json.dumps(value))

    def erase(self) -> None:
        self._run("DELETE FROM entries WHERE owner = ?")

    def _run(self, query: str, *values: str) -> list[tuple[str]]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, isolation_level=None)) as connection:
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute(_SCHEMA)
                return connection.execute(query, (self._owner, *values)).fetchall()
        except (sqlite3.Error, OSError):
            return []


def _hashed(key: object) -> str:
    return hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()
