"""The workspace and its projects. A `Project` holds no state: every call reads or writes the database."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from engine.core.cache import Cache
from engine.core.errors import InputError
from engine.core.paths import data_home
from engine.core.settings import Settings, for_auditing
from engine.evidence.curation import Curation
from engine.evidence.graph import Graph
from engine.evidence.works import works_of
from engine.workspace.councils import Councils
from engine.workspace.database import Database, ProjectTable, StorageError, now
from engine.workspace.decisions import Decisions
from engine.workspace.drafts import Drafts
from engine.workspace.evidence import CURATION, Corrections, Relations
from engine.workspace.library import Entry, Library
from engine.workspace.overrides import overrides_of, settings_from
from engine.workspace.repairs import RepairSheets
from engine.workspace.results import Inputs, Kind, Result, Results
from engine.workspace.writings import Writings

T = TypeVar("T")

MAX_NAME_LENGTH = 120


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    name: str
    changed_at: datetime
    sources: int
    versions: int


class Project(ProjectTable):
    def __init__(self, database: Database, project_id: str) -> None:
        super().__init__(database, project_id)
        self.library = Library(database, project_id)
        self.drafts = Drafts(database, project_id)
        self.results = Results(database, project_id)
        self.relations = Relations(database, project_id)
        self.corrections = Corrections(database, project_id)
        self.repairs = RepairSheets(database, project_id, self.drafts, self.library)
        self.councils = Councils(database, project_id)
        self.writings = Writings(database, project_id)
        self.decisions = Decisions(database, project_id)

    def name(self) -> str:
        return str(self._column("name"))

    def revision(self) -> int:
        """Rises with every change to the project."""
        return int(self._column("revision"))

    def changed_at(self) -> datetime:
        return datetime.fromisoformat(self._column("changed_at"))

    def rename(self, name: str) -> None:
        with self._change() as connection:
            connection.execute("UPDATE projects SET name = ? WHERE id = ?", (_checked_name(name), self.project_id))

    def settings(self) -> Settings:
        return settings_from(json.loads(self._column("settings")))

    def save_settings(self, settings: Settings) -> None:
        stored = json.dumps(overrides_of(settings))
        with self._change() as connection:
            connection.execute("UPDATE projects SET settings = ? WHERE id = ?", (stored, self.project_id))

    def result(self, kind: Kind[T]) -> Result[T] | None:
        """The newest result of this kind, which says what has changed since it was made."""
        versions = self.drafts.versions()
        return self.results.latest(kind, self.inputs(versions[0].number)) if versions else None

    def inputs(self, version: int) -> Inputs:
        """What a result for this version of the draft would be computed from now."""
        entries, links = self.library.entries(), self.drafts.links(version)
        return describe_inputs(version, entries, links, self.settings(), self.corrections.current())

    def unsurveyed(self) -> tuple[Entry, ...]:
        """The sources, readable or not yet read, whose relations are still to be found."""
        surveyed = self.relations.current(self.settings())
        return tuple(entry for entry in self.library.entries() if entry.problem is None and entry.id not in surveyed)

    def graph(self) -> Graph:
        """The graph of the sources surveyed so far, as corrected. No model runs."""
        settings = self.settings()
        found = self.relations.current(settings)
        works = works_of([self.library.source(entry) for entry in self.library.entries() if entry.id in found])
        relations = (relation for source, stated in found.items() if source in works for relation in stated)
        return Graph(self.corrections.current().apply(relations), works, settings.graph)

    def _column(self, name: str) -> Any:
        rows = self._rows(f"SELECT {name} FROM projects WHERE id = ?")
        if not rows:
            raise StorageError("This project has been deleted.")
        return rows[0][name]


class Workspace:
    """All the projects in one data folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.database = Database((folder or data_home()) / "projects.sqlite3")

    def summaries(self) -> tuple[Summary, ...]:
        """The last changed first."""
        rows = self.database.rows(
            "SELECT id, name, changed_at, "
            "(SELECT count(*) FROM sources WHERE project_id = projects.id), "
            "(SELECT count(*) FROM drafts WHERE project_id = projects.id) "
            "FROM projects ORDER BY changed_at DESC"
        )
        return tuple(Summary(row[0], row[1], datetime.fromisoformat(row[2]), row[3], row[4]) for row in rows)

    def find(self, project_id: str) -> Project | None:
        found = self.database.rows("SELECT 1 FROM projects WHERE id = ?", project_id)
        return Project(self.database, project_id) if found else None

    def create(self, name: str, project_id: str | None = None) -> Project:
        """A new project, or the one that already has `project_id`."""
        project_id = project_id or secrets.token_hex(6)
        with self.database.transaction() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO projects (id, name, created_at, changed_at) VALUES (?,?,?,?)",
                (project_id, _checked_name(name), now(), now()),
            )
        return Project(self.database, project_id)

    def delete(self, project_id: str) -> None:
        """Remove the project, and overwrite its text in the database's files."""
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM projects WHERE id = ?", (project_id,))
        self.database.erase_deleted()
        Cache(project_id).erase()

    def sweep_cache(self) -> None:
        """Erase what a crash, or a job that outlived its project, has left of deleted projects."""
        for owner in Cache().projects():
            if not self.find(owner):
                Cache(owner).erase()


def describe_inputs(
    version: int, entries: Sequence[Entry], links: dict[str, str], settings: Settings, curation: Curation
) -> Inputs:
    sources = {entry.id: [entry.sha256, entry.digest or "", *entry.aliases] for entry in entries}
    return Inputs(version, sources, links, for_auditing(settings), CURATION.dump_python(curation, mode="json"))


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise InputError("A project needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A project's name can have at most {MAX_NAME_LENGTH} characters.")
    return name
