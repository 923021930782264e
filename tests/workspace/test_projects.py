import json

import pytest

from engine.audit.report import Claim, Report, Verdict
from engine.core.errors import InputError
from engine.core.settings import Settings, parse_settings
from engine.workspace.database import StorageError
from engine.workspace.originals import Original
from engine.workspace.overrides import settings_from
from engine.workspace.projects import Workspace
from engine.workspace.results import AUDIT
from engine.workspace.sample import open_sample

PAPER = Original("paper.txt", b"Zanzibar naps improve attention.")
REPORT = Report("Naps help [1].", (Claim("Naps help [1].", 0, 14, Verdict.SUPPORTED, None, "Backed."),), ())
STRICT = parse_settings({"matching": {"threshold": {"start": 0.61}}})


def add_read(project, original):
    source_id, _ = project.library.add(original)
    project.library.read(source_id)


def execute(workspace, statement):
    with workspace.database.transaction() as connection:
        connection.execute(statement)


@pytest.fixture
def audited(project):
    add_read(project, PAPER)
    project.drafts.add(Original.from_text(REPORT.text))
    project.results.save(AUDIT, REPORT, project.inputs(1))
    return project


def test_everything_survives_a_restart(audited, tmp_path):
    audited.rename("  Naps   at work ")
    again = Workspace(tmp_path).find(audited.project_id)
    assert again.name() == "Naps at work"
    assert again.library.original("paper") == PAPER
    assert again.library.document("paper") == PAPER.read()
    assert again.drafts.current().document.text == REPORT.text
    assert (again.result(AUDIT).value, again.result(AUDIT).changed) == (REPORT, ())


@pytest.mark.parametrize("name", [" ", "x" * 121])
def test_an_unusable_name_is_refused(workspace, name):
    with pytest.raises(InputError, match="name"):
        workspace.create(name)


def test_deleting_a_project_erases_its_text_and_no_other(workspace, audited, tmp_path):
    other = workspace.create("Other")
    add_read(other, Original("kept.txt", b"This one stays."))
    workspace.delete(audited.project_id)
    assert [summary.name for summary in workspace.summaries()] == ["Other"]
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("projects.*"))
    assert b"Zanzibar" not in stored and b"Naps help" not in stored and b"This one stays" in stored
    with pytest.raises(StorageError, match="deleted"):
        audited.library.add(PAPER)


def test_the_same_file_twice_is_one_source(project):
    assert project.library.add(PAPER) == ("paper", True)
    assert project.library.add(PAPER) == ("paper", False)
    assert project.library.add(Original("copy.txt", PAPER.data)) == ("paper", False)
    assert [(entry.id, entry.aliases) for entry in project.library.entries()] == [("paper", ("copy",))]


def test_the_same_text_in_another_encoding_is_one_source(project):
    add_read(project, PAPER)
    add_read(project, Original("wide.txt", PAPER.data.decode().encode("utf-16")))
    assert [(entry.id, entry.aliases) for entry in project.library.entries()] == [("paper", ("wide",))]


def test_an_unreadable_file_keeps_its_cause(project):
    add_read(project, Original("blank.pdf", b""))
    source = project.library.source(project.library.entries()[0])
    assert source.document is None and "blank.pdf is empty" in source.problem


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda project: project.library.add(Original("new.txt", b"More text.")), "sources"),
        (lambda project: project.library.remove("paper"), "sources"),
        (lambda project: project.drafts.add(Original.from_text("Naps hurt [1].")), "draft"),
        (lambda project: project.drafts.link(1, "1", "paper"), "links"),
        (lambda project: project.save_settings(STRICT), "settings"),
    ],
)
def test_a_result_knows_what_changed_after_it(audited, change, named):
    change(audited)
    assert audited.result(AUDIT).changed == (named,)


def test_undoing_a_change_makes_the_result_current_again(audited):
    audited.save_settings(STRICT)
    audited.save_settings(Settings())
    assert audited.result(AUDIT).changed == ()


def test_derived_data_in_an_unknown_shape_is_computed_again(workspace, audited):
    for table, column in (("sources", "document"), ("drafts", "document"), ("results", "payload")):
        execute(workspace, f"""UPDATE {table} SET {column} = '{{"shape": "other"}}'""")
    assert audited.library.document("paper") == PAPER.read()
    assert audited.drafts.current().document.text == REPORT.text
    assert audited.result(AUDIT) is None


def test_a_link_follows_its_reference_entry_and_not_its_number(project):
    def draft(claim, entry):
        return Original.from_text(f"{claim} [1].\n\n## References\n\n1. {entry}. Journal of Rest, 2020.")

    add_read(project, PAPER)
    project.drafts.add(draft("Naps help", "On naps and attention"))
    project.drafts.link(1, "1", "paper")
    project.drafts.add(draft("Naps help a lot", "On naps and attention"))
    project.drafts.add(draft("Naps help a lot", "On coffee and attention"))
    project.drafts.restore(1)
    assert [project.drafts.links(number) for number in (2, 3, 4)] == [{"1": "paper"}, {}, {"1": "paper"}]
    project.library.remove("paper")
    assert project.drafts.links(4) == {}


def test_only_settings_that_differ_are_stored(workspace, project):
    project.save_settings(STRICT)
    stored = workspace.database.rows("SELECT settings FROM projects")[0][0]
    assert json.loads(stored) == {"matching.threshold.start": 0.61}
    assert project.settings() == STRICT


def test_a_retired_setting_is_dropped_and_the_rest_are_kept():
    stored = {"matching.retired": 1, "matching.threshold.step": 99, "matching.threshold.start": 0.61}
    assert settings_from(stored) == STRICT


def test_the_sample_is_made_once_and_labelled_fictional(workspace):
    open_sample(workspace)
    sample = open_sample(workspace)
    assert len(workspace.summaries()) == len(sample.drafts.versions()) == 1
    for entry in sample.library.entries():
        text = sample.library.original(entry.id).read().text
        assert "fictional" in text or "虚构" in text
