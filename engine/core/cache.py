"""What is costly to get again, kept on disk by the hash of all that it depends on."""

import hashlib
import json
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from engine.core.paths import ASSETS, PACKAGE, data_home

T = TypeVar("T")

LARGEST = 4 * 2**30
COMMAND = ""
"""The owner of what the command and the Python functions keep. Every other owner is a project."""

_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (owner TEXT, key TEXT, value TEXT, PRIMARY KEY (owner, key))"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Kind(StrEnum):
    READING = "reading"
    INDEX = "index"
    EMBEDDINGS = "embeddings"
    RELATIONS = "relations"
    JUDGEMENTS = "judgements"
    RESULTS = "results"
    REPLIES = "replies"


class Cache:
    """The entries of one owner. A cache that cannot be used is an empty one, and a damaged one starts afresh."""

    def __init__(self, owner: str = COMMAND) -> None:
        self._owner, self._path = owner, data_home() / "cache.sqlite3"

    def get(self, key: object) -> str | None:
        """The reply of a language model or a service."""
        rows = self._rows("SELECT value FROM entries WHERE owner = ? AND key = ?", self._owner, hashed(key))
        with suppress(IndexError, ValueError, TypeError):
            return str(json.loads(rows[0][0]))
        return None

    def put(self, key: object, value: str) -> None:
        self._write([(hashed(key), json.dumps(value))])

    def read(self, kind: Kind, keys: Sequence[str]) -> dict[str, bytes]:
        """The values of those keys that have a sound one."""
        query = "SELECT key, value FROM entries WHERE owner = ? AND key IN (SELECT value FROM json_each(?))"
        rows = self._rows(query, self._owner, json.dumps([f"{kind}:{key}" for key in keys]))
        sound = ((key, kept[4:]) for key, kept in rows if isinstance(kept, bytes) and kept[:4] == _check(key, kept[4:]))
        return {key.partition(":")[2]: value for key, value in sound}

    def write(self, kind: Kind, values: Mapping[str, bytes]) -> None:
        self._write((f"{kind}:{key}", _check(f"{kind}:{key}", value) + value) for key, value in values.items())

    def recall(self, kind: Kind, key: object, shape: type[T]) -> T | None:
        """A value that this very code computed. Another release, or another lexicon, could give another."""
        for value in self.read(kind, [hashed([code_digest(), key])]).values():
            found: T = _adapter(shape).validate_json(zlib.decompress(value))
            return found
        return None

    def keep(self, kind: Kind, key: object, shape: type[T], value: T) -> None:
        # JSON cannot hold half of a surrogate pair, which a Python string can.
        with suppress(ValueError):
            self.write(kind, {hashed([code_digest(), key]): zlib.compress(_adapter(shape).dump_json(value), 1)})

    def sizes(self) -> dict[Kind, int]:
        """In bytes, for all owners together."""
        query = "SELECT substr(key, 1, instr(key, ':') - 1), sum(length(value)) FROM entries GROUP BY 1"
        found = {name or Kind.REPLIES: size for name, size in self._rows(query)}
        return {kind: found.get(kind) or 0 for kind in Kind}

    def projects(self) -> list[str]:
        return [row[0] for row in self._rows("SELECT DISTINCT owner FROM entries WHERE owner != ?", COMMAND)]

    def erase(self) -> None:
        """Overwrite the owner's entries. Where that fails, as on a full disk, the whole cache goes instead."""
        query = "DELETE FROM entries WHERE owner = ?"
        if self._use(lambda opened: opened.execute(query, (self._owner,)).rowcount) is None:
            self.clear()

    def clear(self) -> bool:
        """Remove the entries of all owners. False where the file could not be removed."""
        try:
            for suffix in ("-journal", ""):
                self._path.with_name(self._path.name + suffix).unlink(missing_ok=True)
        except OSError:
            return False
        return True

    def _rows(self, query: str, *values: str) -> list[Any]:
        return self._use(lambda opened: opened.execute(query, values).fetchall()) or []

    def _write(self, entries: Iterable[tuple[str, str | bytes]]) -> None:
        def write(opened: sqlite3.Connection) -> None:
            opened.execute("BEGIN IMMEDIATE")
            opened.executemany("INSERT OR REPLACE INTO entries VALUES (?,?,?)", ((self._owner, *e) for e in entries))
            pages, free, size = (
                opened.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
            )
            if (pages - free) * size > LARGEST:
                oldest = "SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM entries)"
                opened.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})")
            opened.execute("COMMIT")

        self._use(write)

    def _use(self, action: Callable[[sqlite3.Connection], T]) -> T | None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, isolation_level=None)) as opened:
                # Only a power cut can damage a file that is not synchronised, and that costs no more than time.
                opened.executescript(f"PRAGMA secure_delete = ON; PRAGMA synchronous = OFF; {_SCHEMA}")
                return action(opened)
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                self.clear()
            return None


def remembered(store: Cache | None, kind: Kind, key: object, shape: type[T], compute: Callable[[], T]) -> T:
    value = store.recall(kind, key, shape) if store else None
    if value is None:
        value = compute()
        if store:
            store.keep(kind, key, shape, value)
    return value


def hashed(key: object) -> str:
    """Of JSON values. Anything else in the key counts as its `repr`."""
    return hashlib.sha256(json.dumps(key, sort_keys=True, default=repr).encode()).hexdigest()


@cache
def code_digest() -> str:
    files = [*PACKAGE.rglob("*.py"), *ASSETS.glob("lexicons/*"), ASSETS / "judge.json"]
    return hashlib.sha256(b"".join([sys.version.encode(), *(path.read_bytes() for path in sorted(files))])).hexdigest()


def _check(key: object, value: bytes) -> bytes:
    """SQLite notices a damaged structure, but not a damaged value."""
    return zlib.crc32(value, zlib.crc32(str(key).encode())).to_bytes(4)


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
