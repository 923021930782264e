"""What a project's graph is built from: each source's relations, and the user's corrections."""

import json
from collections.abc import Callable
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from engine.core.settings import Settings
from engine.evidence.curation import Curation, Merge, Rejection
from engine.evidence.relation import Relation
from engine.evidence.survey import EXTRACTOR_VERSION
from engine.workspace.database import ProjectTable

_RELATIONS = TypeAdapter(tuple[Relation, ...])
CURATION = TypeAdapter(Curation)


class Relations(ProjectTable):
    """Kept for each source on its own, so that the graph follows the library with no work done twice."""

    def save(self, source_id: str, digest: str, settings: Settings, relations: tuple[Relation, ...]) -> None:
        with self._change() as connection:
            # Selecting from `sources` skips a source that was removed or replaced meanwhile.
            connection.execute(
                "INSERT OR REPLACE INTO relations (project_id, source_id, digest, made_with, payload) "
                "SELECT project_id, id, digest, ?, ? FROM sources WHERE project_id = ? AND id = ? AND digest = ?",
                (_made_with(settings), _RELATIONS.dump_json(relations).decode(), self.project_id, source_id, digest),
            )

    def current(self, settings: Settings) -> dict[str, tuple[Relation, ...]]:
        """By source, in the library's order. Those from another text, extractor or judge are left out."""
        rows = self._rows(
            "SELECT source_id, payload FROM relations JOIN sources USING (project_id, digest) "
            "WHERE project_id = ? AND id = source_id AND made_with = ? ORDER BY sources.rowid",
            _made_with(settings),
        )
        found = {}
        for row in rows:
            try:
                found[row["source_id"]] = _RELATIONS.validate_json(row["payload"])
            except ValidationError:
                continue
        return found


class Corrections(ProjectTable):
    def current(self) -> Curation:
        rows = self._rows("SELECT curation FROM projects WHERE id = ?")
        return CURATION.validate_json(rows[0]["curation"]) if rows else Curation()

    def merge(self, merge: Merge) -> None:
        def with_merge(held: Curation) -> Curation:
            # Another tab may have merged either event since this one was drawn.
            event, into = held.merged(merge.event), held.merged(merge.into)
            return held if event.key == into.key else replace(held, merges=(*held.merges, Merge(event, into)))

        self._edit(with_merge)

    def reject(self, rejection: Rejection) -> None:
        self._edit(lambda held: replace(held, rejections=tuple(dict.fromkeys((*held.rejections, rejection)))))

    def undo(self, correction: Merge | Rejection) -> None:
        self._edit(
            lambda held: Curation(
                tuple(merge for merge in held.merges if merge != correction),
                tuple(rejection for rejection in held.rejections if rejection != correction),
            )
        )

    def _edit(self, change: Callable[[Curation], Curation]) -> None:
        with self._change() as connection:
            stored = connection.execute("SELECT curation FROM projects WHERE id = ?", (self.project_id,)).fetchone()
            changed = CURATION.dump_json(change(CURATION.validate_json(stored["curation"]))).decode()
            connection.execute("UPDATE projects SET curation = ? WHERE id = ?", (changed, self.project_id))


def _made_with(settings: Settings) -> str:
    extractor = [settings.llm.extractor] if settings.llm.extractor else []
    return json.dumps([EXTRACTOR_VERSION, settings.models.nli, settings.models.multilingual_nli, *extractor])
