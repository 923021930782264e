"""Kills, two processes, a full disk, and what a deleted project leaves."""

import sqlite3
import sys
from pathlib import Path

import pytest

from benchmarks import kills
from engine.core.cache import Cache, Kind
from engine.core.errors import InputError
from engine.core.paths import APP_ROOT, data_home
from engine.core.progress import silent
from engine.export.text_files import save
from engine.models import Models, hub
from engine.workspace import tasks
from engine.workspace.arrivals import arrived
from engine.workspace.database import StorageError
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from engine.workspace.results import AUDIT
from tests.support.models import ScriptedModels

SCRIPTED = (
    "from benchmarks.kills import tasks, work; from tests.support.models import ScriptedModels; "
    "tasks.Models = lambda *_: ScriptedModels(); work()"
)


def test_nothing_saved_is_lost_when_two_processes_on_one_project_are_killed(monkeypatch):
    monkeypatch.chdir(APP_ROOT)
    monkeypatch.setattr(tasks, "Models", lambda *_: ScriptedModels())
    saved = {thing for phase in kills.PHASES for thing in kills.killed([sys.executable, "-c", SCRIPTED], phase, 0.02)}
    assert {"source", "draft", "audit"} <= {kind for kind, _ in saved}
    assert kills.losses(saved | {("source", "never added")}) == ["source never added"]


def test_a_change_inside_another_is_undone_with_it(workspace, project):
    with pytest.raises(KeyboardInterrupt), workspace.database.transaction():
        project.rename("Half done")
        assert project.name() == "Half done"
        raise KeyboardInterrupt
    assert project.name() != "Half done"


def test_a_full_disk_is_named_and_loses_nothing(project, monkeypatch):
    project.library.add(Original("saved.txt", b"Roofs hold rain."))
    connect = sqlite3.connect

    def with_no_room(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    with monkeypatch.context() as patches, pytest.raises(StorageError, match="is full"):
        patches.setattr(sqlite3, "connect", with_no_room)
        project.library.add(Original("large.txt", b"Rain. " * 50_000))
    project.library.add(Original("later.txt", b"Trees cool streets."))
    assert [entry.id for entry in project.library.entries()] == ["saved", "later"]


def test_a_report_that_cannot_be_written_leaves_the_old_one(tmp_path, monkeypatch):
    def with_no_room(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    save(b"old", tmp_path / "report.html")
    monkeypatch.setattr(Path, "write_bytes", with_no_room)
    with pytest.raises(InputError, match="No space left"):
        save(b"new", tmp_path / "report.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_verdicts_arrive_one_by_one(project, monkeypatch):
    monkeypatch.setattr(tasks, "Models", lambda *_: ScriptedModels())
    project.library.add(Original("a.txt", b"Roofs hold rain."))
    project.drafts.add(Original.from_text("Roofs hold rain [@a]. Roofs hold snow [@a]. Roofs hold bees [@a]."))
    seen = set()
    tasks.audit(project, lambda *_: seen.add(len(arrived(project.project_id, 1))))
    assert seen == {0, 1, 2} and not arrived(project.project_id, 1)


def test_an_import_indexes_and_a_deletion_takes_the_project_out_of_the_caches(real_models, monkeypatch):
    workspace = Workspace()
    kept, gone = workspace.create("Kept"), workspace.create("Gone")
    for project in (kept, gone):
        project.library.add(Original("a.txt", b"Green roofs reduce runoff."))
        project.drafts.add(Original.from_text("Planted roofs reduce runoff [@a]."))
        tasks.import_sources(project, silent)
        assert Cache().sizes()[Kind.EMBEDDINGS]
        tasks.audit(project, silent)
    with sqlite3.connect(data_home() / "cache.sqlite3") as opened:
        values = [row[0] for row in opened.execute("SELECT value FROM entries WHERE owner = ?", (gone.project_id,))]
    workspace.delete(gone.project_id)

    first = kept.result(AUDIT).value
    with monkeypatch.context() as patches:
        patches.setattr(hub, "loaded", None)
        tasks.audit(kept, silent)
    assert (kept.result(AUDIT).value, kept.result(AUDIT).value.models) == (first, first.models)

    Models(kept.settings(), owner=gone.project_id).embed(["From a job that outlived its project."], False)
    workspace.sweep_cache()
    assert Cache().projects() == [kept.project_id]
    workspace.delete(kept.project_id)
    left = b"".join(path.read_bytes() for path in data_home().iterdir())
    assert values and not any(value[:100] in left for value in values)
