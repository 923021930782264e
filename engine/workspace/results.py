"""Computed results, each stored with what it was computed from, so that a stale one is known as such."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from engine.audit.report import Report
from engine.matching.trace import Measured
from engine.workspace.database import ProjectTable, now

T = TypeVar("T")

_CHANGES = {
    "draft": "the draft",
    "sources": "the sources",
    "links": "the citation links",
    "settings": "the settings",
    "curation": "the corrections to the graph",
}


@dataclass(frozen=True)
class Kind(Generic[T]):
    name: str
    adapter: TypeAdapter[T]
    ignores: tuple[str, ...] = ()
    """The fields of `Inputs` that it does not depend on."""


AUDIT = Kind("audit", TypeAdapter(Report))
MATCHING: Kind[tuple[Measured, ...]] = Kind("matching", TypeAdapter(tuple[Measured, ...]), ignores=("curation",))


@dataclass(frozen=True, slots=True)
class Inputs:
    """All that a result depends on: the draft's version, each source's hashes and aliases, and the user's choices."""

    draft: int
    sources: dict[str, list[str]]
    links: dict[str, str]
    settings: dict[str, Any]
    curation: dict[str, Any]


@dataclass(frozen=True)
class Result(Generic[T]):
    value: T
    version: int
    """The version of the draft that its offsets point into."""
    made_at: datetime
    changed: tuple[str, ...]
    """The fields of `Inputs` that have changed since. With any, the result is out of date."""
    inputs: dict[str, Any]
    """The fields of `Inputs` as they were."""

    @property
    def staleness(self) -> str:
        """What has changed, in words."""
        *others, last = [_CHANGES[name] for name in self.changed]
        return f"Out of date: {', '.join(others)}{' and ' if others else ''}{last} changed after this was computed."


class Results(ProjectTable):
    def save(self, kind: Kind[T], value: T, inputs: Inputs) -> None:
        payload = kind.adapter.dump_json(value).decode()
        with self._change() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO results (project_id, version, kind, made_at, inputs, payload) "
                "VALUES (?,?,?,?,?,?)",
                (self.project_id, inputs.draft, kind.name, now(), json.dumps(asdict(inputs)), payload),
            )

    def latest(self, kind: Kind[T], current: Inputs) -> Result[T] | None:
        """None when there is none, or when another release stored it in a shape that this one does not know."""
        rows = self._rows(
            "SELECT * FROM results WHERE project_id = ? AND kind = ? ORDER BY version DESC LIMIT 1", kind.name
        )
        if not rows:
            return None
        row = rows[0]
        try:
            value = kind.adapter.validate_json(row["payload"])
        except ValidationError:
            return None
        then = json.loads(row["inputs"])
        changed = tuple(
            name for name, held in asdict(current).items() if name not in kind.ignores and then.get(name) != held
        )
        return Result(value, row["version"], datetime.fromisoformat(row["made_at"]), changed, then)
