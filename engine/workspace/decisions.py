"""A project's log of decisions. Lines are only ever added or marked as undone, so two tabs overwrite nothing."""

import secrets
import sqlite3
from collections.abc import Sequence
from datetime import datetime

from pydantic import TypeAdapter

from engine.core.errors import InputError
from engine.signoff.decisions import Decision, Signed
from engine.workspace.database import ProjectTable, now

MAX_REVIEWER_LENGTH = 80
MAX_NOTE_LENGTH = 2000

_DECISION = TypeAdapter(Decision)


class Decisions(ProjectTable):
    def log(self) -> tuple[Signed, ...]:
        return tuple(map(_signed, self._rows("SELECT * FROM decisions WHERE project_id = ? ORDER BY id")))

    def sign(self, decisions: Sequence[Decision], reviewer: str) -> str:
        """Save them all or none. Returns the action, by which they can be undone."""
        if any(len(decision.note) > MAX_NOTE_LENGTH for decision in decisions):
            raise InputError(f"A note can have at most {MAX_NOTE_LENGTH:,} characters.")
        action = secrets.token_hex(8)
        signature = (self.project_id, action, _checked(reviewer), now())
        with self._change() as connection:
            connection.executemany(
                "INSERT INTO decisions (project_id, action, reviewer, made_at, decision) VALUES (?,?,?,?,?)",
                [(*signature, _DECISION.dump_json(decision).decode()) for decision in decisions],
            )
        return action

    def undo(self, lines: Sequence[Signed], reviewer: str) -> None:
        signature = (_checked(reviewer), now(), self.project_id)
        with self._change() as connection:
            connection.executemany(
                "UPDATE decisions SET undone_by = ?, undone_at = ? "
                "WHERE project_id = ? AND id = ? AND undone_at IS NULL",
                [(*signature, line.id) for line in lines],
            )

    def last_reviewer(self) -> str:
        """The name last given on this machine, in any project. An imported project does not change it."""
        rows = self._database.rows("SELECT value FROM preferences WHERE name = 'reviewer'")
        return str(rows[0]["value"]) if rows else ""

    def remember_reviewer(self, reviewer: str) -> None:
        with self._database.transaction() as connection:
            connection.execute("INSERT OR REPLACE INTO preferences VALUES ('reviewer', ?)", (reviewer,))


def _checked(reviewer: str) -> str:
    reviewer = " ".join(reviewer.split())
    if not reviewer:
        raise InputError("Enter your name first. It is recorded with each decision.")
    if len(reviewer) > MAX_REVIEWER_LENGTH:
        raise InputError(f"A reviewer's name can have at most {MAX_REVIEWER_LENGTH} characters.")
    return reviewer


def _signed(row: sqlite3.Row) -> Signed:
    return Signed(
        row["id"],
        row["action"],
        _DECISION.validate_json(row["decision"]),
        row["reviewer"],
        datetime.fromisoformat(row["made_at"]),
        row["undone_by"],
        row["undone_at"] and datetime.fromisoformat(row["undone_at"]),
    )
