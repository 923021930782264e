"""A project's council runs. Each is saved after every round."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from pydantic import TypeAdapter

from engine.council.run import Run
from engine.workspace.database import ProjectTable, now

RUN = TypeAdapter(Run)
_ONE = "WHERE project_id = ? AND id = ?"


class Wish(StrEnum):
    """What the user wants of a run. The worker looks between rounds, so no reply that was paid for is lost."""

    GO_ON = "go on"
    PAUSE = "pause"
    STOP = "stop"


@dataclass(frozen=True, slots=True)
class Sitting:
    id: int
    question: str
    started_at: datetime
    wish: Wish


class Councils(ProjectTable):
    def sittings(self) -> tuple[Sitting, ...]:
        """Newest first."""
        rows = self._rows("SELECT id, question, started_at, wish FROM councils WHERE project_id = ? ORDER BY id DESC")
        return tuple(Sitting(row[0], row[1], datetime.fromisoformat(row[2]), Wish(row[3])) for row in rows)

    def run(self, run_id: int) -> Run | None:
        rows = self._rows(f"SELECT run FROM councils {_ONE}", run_id)
        return RUN.validate_json(rows[0]["run"]) if rows else None

    def wish(self, run_id: int) -> Wish | None:
        """None once the run has been deleted."""
        return next((sitting.wish for sitting in self.sittings() if sitting.id == run_id), None)

    def add(self, run: Run) -> int:
        with self._change() as connection:
            added = connection.execute(
                "INSERT INTO councils (project_id, question, started_at, wish, run) VALUES (?,?,?,?,?) RETURNING id",
                (self.project_id, run.plan.question, now(), Wish.GO_ON, RUN.dump_json(run).decode()),
            )
            return int(added.fetchall()[0][0])

    def save(self, run_id: int, run: Run) -> None:
        with self._change() as connection:
            stored = RUN.dump_json(run).decode()
            connection.execute(f"UPDATE councils SET run = ? {_ONE}", (stored, self.project_id, run_id))

    def ask_to(self, run_id: int, wish: Wish) -> None:
        with self._change() as connection:
            connection.execute(f"UPDATE councils SET wish = ? {_ONE}", (wish, self.project_id, run_id))

    def delete(self, run_id: int) -> None:
        with self._change() as connection:
            connection.execute(f"DELETE FROM councils {_ONE}", (self.project_id, run_id))
        self._database.erase_deleted()
