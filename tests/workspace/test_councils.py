from pathlib import Path

import pytest

from engine.core.errors import InputError
from engine.core.progress import silent
from engine.core.settings import parse_settings
from engine.council.run import Ending
from engine.workspace import council_tasks, tasks
from engine.workspace.councils import RUN, Wish
from engine.workspace.database import Database
from engine.workspace.drafts import Origin
from engine.workspace.migrations import MIGRATIONS
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from engine.workspace.sample import open_sample, recorded_council
from tests.support.councils import LISTS, convened, council_of, finished, votes_of


@pytest.fixture
def run_id(project, monkeypatch):
    monkeypatch.setattr(tasks, "Models", lambda *_: council_of(LISTS))
    project.save_settings(parse_settings({"llm": {"connections": [{"model": name} for name in LISTS]}}))
    return project.councils.add(convened(council_of(LISTS)))


def during_round(number, action):
    return lambda step, *_: step.startswith(f"Round {number}:") and action()


def test_a_pause_keeps_the_reply_under_way_and_resuming_changes_nothing(project, run_id):
    council_tasks.sit(run_id, project, during_round(3, lambda: project.councils.ask_to(run_id, Wish.PAUSE)))
    paused = project.councils.run(run_id)
    assert (len(paused.rounds), paused.ending) == (3, None)
    project.councils.ask_to(run_id, Wish.GO_ON)
    council_tasks.sit(run_id, project, silent)
    resumed, unbroken = project.councils.run(run_id), finished()
    assert (votes_of(resumed), resumed.standing, resumed.ending) == (votes_of(unbroken), unbroken.standing, "targets")


def test_a_stopped_run_is_checked_against_the_library_and_can_become_the_draft(project, run_id):
    project.library.add(Original("atlas.txt", b"Peru borders Brazil."))
    council_tasks.sit(run_id, project, during_round(2, lambda: project.councils.ask_to(run_id, Wish.STOP)))
    run = project.councils.run(run_id)
    assert (len(run.rounds), run.ending, run.answers[0].claim.citations) == (2, Ending.USER, ("atlas",))
    council_tasks.adopt(run, project)
    council_tasks.adopt(run, project)
    [version] = project.drafts.versions()
    assert version.origin is Origin.COUNCIL
    assert "Peru borders Brazil [1]." in project.drafts.current().document.text


def test_a_run_that_is_deleted_meanwhile_stops_and_stays_deleted(project, run_id):
    council_tasks.sit(run_id, project, during_round(2, lambda: project.councils.delete(run_id)))
    assert project.councils.sittings() == ()


def test_a_run_whose_model_was_removed_sends_nothing_but_can_be_stopped(project, run_id):
    project.save_settings(parse_settings({}))
    with pytest.raises(InputError, match="needs a, b, c"):
        council_tasks.sit(run_id, project, silent)
    project.councils.ask_to(run_id, Wish.STOP)
    council_tasks.sit(run_id, project, silent)
    assert (project.councils.run(run_id).ending, project.councils.run(run_id).rounds) == (Ending.USER, ())


def test_runs_belong_to_their_project(workspace, project, run_id):
    other = workspace.create("Other")
    other.councils.delete(run_id)
    assert (other.councils.run(run_id), recorded_council(other), len(project.councils.sittings())) == (None, None, 1)
    workspace.delete(project.project_id)
    assert b"border Brazil" not in b"".join(path.read_bytes() for path in workspace.database.path.parent.glob("*.sq*"))


def test_the_sample_has_a_recording(workspace):
    run = recorded_council(open_sample(workspace))
    assert run.ending is not None
    assert run.verified
    assert all(round.call.tokens for round in run.rounds)
    assert any(answer.claim.evidence for answer in run.answers)


def test_a_run_as_schema_3_stored_it_opens_whole():
    stored = Path(__file__).with_name("council-schema-3.json").read_bytes()
    run = RUN.validate_json(stored)
    assert votes_of(run) == {"Peru": "ab", "Bolivia": "ab", "Chile": "a", "Guyana": "b"}
    assert run.answers[0].claim.evidence[0].text == "Peru borders Brazil."


@pytest.mark.parametrize("version", [1, 2])
def test_a_database_from_before_councils_takes_them(tmp_path, version):
    with Database(tmp_path / "old" / "projects.sqlite3", MIGRATIONS[:version]).transaction() as connection:
        connection.execute("INSERT INTO projects (id, name, created_at, changed_at) VALUES ('a', 'Naps', '', '')")
    project, run = Workspace(tmp_path / "old").find("a"), finished()
    assert (project.name(), project.councils.run(project.councils.add(run))) == ("Naps", run)
