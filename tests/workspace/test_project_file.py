import io
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.audit.report import Verdict
from engine.core.errors import InputError
from engine.core.settings import parse_settings
from engine.signoff.decisions import Act
from engine.workspace import project_file
from engine.workspace.project_file import export_project, import_project
from engine.workspace.projects import Workspace
from engine.workspace.records import current_record
from engine.workspace.results import AUDIT
from tests.support.desk import DRAFT, decide, furnished, standing, with_draft


@pytest.fixture
def saved(workspace, project):
    decide(furnished(project), "420", Act.OVERRULED, verdict=Verdict.SUPPORTED)
    decide(project, "sofa", Act.NOTED, "审阅人", note="需要再查。")
    decide(project, "Coffee")
    project.decisions.undo([standing(project, "Coffee").ruling], "Second reviewer")
    decide(project, "quiet room")
    with_draft(project, DRAFT.replace("quiet room", "quiet hall"))
    project.drafts.link(2, "2", "survey")
    return export_project(workspace, project)


@pytest.fixture
def elsewhere(tmp_path):
    return Workspace(tmp_path / "another machine")


def repacked(data, change=lambda manifest: None, **extra):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    change(manifest := json.loads(files["project.json"]))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in (files | {"project.json": json.dumps(manifest)} | extra).items():
            archive.writestr(name, content)
    return out.getvalue()


def test_a_project_arrives_whole_with_its_decisions(project, saved, elsewhere):
    imported = import_project(elsewhere, "a.citeproof", saved)
    copy = imported.project
    assert current_record(copy) == current_record(project) and len(copy.decisions.log()) == 4
    assert copy.drafts.versions() == project.drafts.versions() and copy.drafts.links(2) == {"2": "survey"}
    assert copy.library.original("trial") == project.library.original("trial")
    assert not imported.was_disconnected and copy.decisions.last_reviewer() == ""


def test_importing_beside_the_original_makes_a_project_of_its_own(workspace, project, saved):
    copy = import_project(workspace, "a.citeproof", saved).project
    decide(copy, "towns")
    assert (len(project.decisions.log()), len(copy.decisions.log()), len(workspace.summaries())) == (4, 5, 2)


def test_a_file_cannot_choose_where_text_is_sent(workspace, project, elsewhere):
    project.save_settings(parse_settings({"llm": {"judge": "openai/any"}, "audit": {"strictness": "strict"}}))
    imported = import_project(elsewhere, "a.citeproof", export_project(workspace, project))
    assert imported.was_disconnected
    assert imported.project.settings() == parse_settings({"audit": {"strictness": "strict"}})


def test_a_file_of_an_older_schema_is_migrated(saved, elsewhere):
    def older(manifest):
        manifest["version"] = 3
        del manifest["tables"]["decisions"]

    copy = import_project(elsewhere, "a.citeproof", repacked(saved, older)).project
    assert len(copy.result(AUDIT).value.claims) == 5 and copy.decisions.log() == ()


def first(table, **values):
    return lambda manifest: manifest["tables"][table][0].update(values)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is not a Citeproof project"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: repacked(data, lambda manifest: manifest.update(version=99)), "newer Citeproof"),
        (lambda data: repacked(data, lambda manifest: manifest["tables"].pop("decisions")), "damaged"),
        (lambda data: repacked(data, first("decisions", decision="{}")), "damaged"),
        (lambda data: repacked(data, first("drafts", added_at="never")), "damaged"),
        (lambda data: repacked(data, first("sources", sha256="0" * 64)), "not the one that was saved"),
        (lambda data: repacked(data, first("sources", data="../../outside")), "damaged"),
        (lambda data: repacked(data, **{"../../outside": "x"}), "no part of the project"),
        (lambda data: repacked(data, **{"project.json": "[" * 100_000}), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(saved, elsewhere, tmp_path, spoil, cause):
    assert elsewhere.summaries() == ()
    with pytest.raises(InputError, match=f"^a.citeproof .*{cause}.*Nothing was changed.$"):
        import_project(elsewhere, "a.citeproof", spoil(saved))
    assert elsewhere.summaries() == ()
    assert all(path.name.startswith("projects.") for path in elsewhere.database.path.parent.iterdir())
    assert not list(tmp_path.parent.rglob("outside"))


def test_a_projects_id_in_the_file_names_no_folder(saved, elsewhere):
    copy = import_project(elsewhere, "a.citeproof", repacked(saved, first("projects", id="../../outside"))).project
    assert copy.project_id.isalnum()


def test_a_file_that_unpacks_past_the_limit_is_refused(saved, elsewhere, monkeypatch):
    monkeypatch.setattr(project_file, "LARGEST_UNPACKED", 1000)
    with pytest.raises(InputError, match="more than the limit"):
        import_project(elsewhere, "a.citeproof", saved)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_a_changed_byte_is_refused_or_harmless(project, saved, elsewhere, share, bits):
    spoiled = bytearray(saved)
    spoiled[int(share * len(saved))] ^= bits
    try:
        copy = import_project(elsewhere, "a.citeproof", bytes(spoiled)).project
    except InputError:
        return
    assert current_record(copy).report == current_record(project).report and len(copy.decisions.log()) == 4
