"""Repairs and reviews as a project stores them."""

import pytest

from engine.core.errors import InputError
from engine.core.progress import silent
from engine.core.settings import parse_settings
from engine.models.chat.destination import hold_key
from engine.workspace import tasks, writing_tasks
from engine.workspace.database import Database
from engine.workspace.migrations import MIGRATIONS
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from engine.workspace.repairs import Decision
from engine.workspace.results import AUDIT
from engine.workspace.worker import Cancelled
from engine.writing.outline import Subsection

SOURCE = "Night work was associated with hypertension. Night work reduced sleep quality in 240 nurses."
DRAFT = "Night work causes hypertension [1]. Night work reduced sleep quality in 420 nurses [1]. Owls hunt mice [1]."


@pytest.fixture
def project(project, real_models):
    project.library.add(Original("shifts.txt", SOURCE.encode()))
    project.drafts.add(Original.from_text(DRAFT), links={"1": "shifts"})
    return project


def proposed(project):
    writing_tasks.propose(project, silent)
    return project.repairs.current().repairs.proposals


def text_of(project):
    return project.drafts.current().document.text


def test_accepting_makes_a_version_and_undoing_works_in_any_order(project):
    softening, figure, deletion = proposed(project)
    project.repairs.decide([softening], Decision.ACCEPTED)
    project.repairs.decide([figure, deletion], Decision.ACCEPTED)
    assert text_of(project) == f"{softening.after} {figure.after}"
    project.repairs.decide([softening], None)
    assert text_of(project) == f"{softening.before} {figure.after}"
    tasks.audit(project, silent)
    assert [claim.verdict for claim in project.result(AUDIT).value.claims] == ["overstated", "supported"]
    project.repairs.decide([figure, deletion], None)
    assert (text_of(project), len(project.drafts.versions())) == (DRAFT, 5)


def test_a_rejection_changes_no_text_and_outlasts_a_new_round(project):
    softening, figure, _ = proposed(project)
    assert not project.repairs.decide([figure], Decision.REJECTED)
    project.repairs.decide([softening], Decision.ACCEPTED)
    assert len(proposed(project)) == 2
    assert [proposal.before for proposal in project.repairs.current().having(Decision.REJECTED)] == [figure.before]


def test_a_repair_for_an_older_draft_is_refused(project):
    softening, *_ = proposed(project)
    project.drafts.add(Original.from_text("Another text."))
    with pytest.raises(InputError, match="has changed"):
        project.repairs.decide([softening], Decision.ACCEPTED)
    assert text_of(project) == "Another text."


def test_an_abstract_from_a_search_joins_the_library_only_when_its_repair_is_accepted(project, openalex_server):
    openalex_server.add("The diet of the barn owl", "Owls hunt mice.")
    project.save_settings(parse_settings({"search": {"openalex": True, "address": openalex_server.address}}))
    *_, citing = proposed(project)
    assert len(project.library.entries()) == 1
    project.repairs.decide([citing], Decision.ACCEPTED)
    tasks.audit(project, silent)
    claim = project.result(AUDIT).value.claims[-1]
    assert (claim.verdict, claim.citations, project.library.document("W1").abstract_only) == (
        "supported",
        ("W1",),
        True,
    )


def test_a_cancelled_review_resumes_with_no_call_made_twice_and_no_key_stored(
    project, workspace, chat_server, tmp_path
):
    chat_server.reply = lambda body: body["messages"][1]["content"].splitlines()[-1]
    project.save_settings(parse_settings({"llm": chat_server.settings("writer")}))
    hold_key(project.settings().llm.connections[0], "sk-typed-0123456789")
    project.writings.plan("Night work", [Subsection("The heart", ("hypertension",)), Subsection("Sleep quality")])

    def cancel_in_the_second(*_):
        review = project.writings.current().review
        if review and review.sections[1:] and review.sections[1].candidates[1:]:
            raise Cancelled

    with pytest.raises(Cancelled):
        writing_tasks.write(project, cancel_in_the_second)
    assert [section.finished for section in project.writings.current().review.sections] == [True, False]
    writing_tasks.write(project, silent)
    assert len(chat_server.requests) == 4

    writing_tasks.adopt_review(project)
    assert text_of(project) == project.writings.current().review.text and "## The heart" in text_of(project)

    def stored():
        return b"".join(path.read_bytes() for path in tmp_path.rglob("*.sqlite3*"))

    assert b"sk-typed" not in stored()
    workspace.delete(project.project_id)
    assert b"hypertension" not in stored()


def test_choosing_a_writer_leaves_an_audit_current_and_choosing_a_judge_does_not(project):
    tasks.audit(project, silent)
    for role, changed in (("writer", ()), ("judge", ("settings",))):
        project.save_settings(parse_settings({"llm": {role: "openai/test"}}))
        assert project.result(AUDIT).changed == changed


def test_a_database_from_before_repairs_opens_whole(tmp_path):
    with Database(tmp_path / "old" / "projects.sqlite3", MIGRATIONS[:1]).transaction() as connection:
        connection.execute("INSERT INTO projects (id, name, created_at, changed_at) VALUES ('a', 'Naps', '', '')")
    project = Workspace(tmp_path / "old").find("a")
    assert (project.name(), project.repairs.current(), project.writings.current()) == ("Naps", None, None)
