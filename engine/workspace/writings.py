"""A project's review in the making: its topic, its outline, and the run so far."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from engine.workspace.database import ProjectTable
from engine.writing.outline import Subsection
from engine.writing.trace import Review

_OUTLINE = TypeAdapter(tuple[Subsection, ...])
_REVIEW = TypeAdapter(Review)


@dataclass(frozen=True, slots=True)
class Writing:
    topic: str
    outline: tuple[Subsection, ...]
    review: Review | None
    """It has no text until its run has ended."""
    sources: list[str]
    """The hashes of the sources that the run had."""


class Writings(ProjectTable):
    def current(self) -> Writing | None:
        for row in self._rows("SELECT * FROM writings WHERE project_id = ?"):
            try:
                review = _REVIEW.validate_json(row["payload"])
            except ValidationError:
                review = None
            return Writing(row["topic"], _OUTLINE.validate_json(row["outline"]), review, json.loads(row["sources"]))
        return None

    def plan(self, topic: str, outline: Sequence[Subsection]) -> None:
        """Start afresh."""
        with self._change() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO writings (project_id, topic, outline, sources, payload) VALUES (?,?,?,'[]','')",
                (self.project_id, topic, _OUTLINE.dump_json(tuple(outline)).decode()),
            )

    def save_outline(self, outline: Sequence[Subsection]) -> None:
        with self._change() as connection:
            stored = _OUTLINE.dump_json(tuple(outline)).decode()
            connection.execute("UPDATE writings SET outline = ? WHERE project_id = ?", (stored, self.project_id))

    def save_review(self, review: Review, sources: Sequence[str]) -> None:
        with self._change() as connection:
            connection.execute(
                "UPDATE writings SET payload = ?, sources = ? WHERE project_id = ?",
                (_REVIEW.dump_json(review).decode(), json.dumps(sources), self.project_id),
            )
