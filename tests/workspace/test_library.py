from pathlib import Path

from engine.audit.ties import NO_SOURCE, tie_citations
from engine.core.progress import silent
from engine.workspace import tasks
from engine.workspace.drafts import Origin
from engine.workspace.originals import Original
from engine.workspace.project_file import export_project, import_project
from engine.workspace.records import current_record
from tests.support.files import csl_item, run, word_file, zipped, zotero

BIB = "@misc{kim, title={Rates of things}, abstract={Rates fell.}}\n@misc{lo, title={Costs of things}, abstract={Up.}}"


def add(project, name, data):
    project.library.add(Original(name, data if isinstance(data, bytes) else data.encode()))
    tasks.read_sources(project, silent)


def ids(project):
    return [entry.id for entry in project.library.entries()]


def test_an_archive_gives_way_to_its_files(project):
    archive = zipped({"a/all.txt": "One.", "b.jsonl": '{"id": "x/1", "text": "Two."}', "c.xlsx": "No."})
    add(project, "all.zip", archive)
    add(project, "again.zip", archive)
    assert ids(project) == ["all", "x/1", "c"]
    assert [bool(entry.problem) for entry in project.library.entries()] == [False, False, True]


def test_an_archive_that_cannot_be_opened_stays_with_its_problem(project):
    add(project, "all.zip", zipped({"a.txt": "One."})[:-9])
    assert "all.zip is truncated" in project.library.entries()[0].problem


def test_an_audit_takes_the_abstracts_that_are_cited_and_the_user_can_take_the_rest(project):
    add(project, "refs.bib", BIB)
    project.drafts.add(Original.from_text("Rates fell [@kim]."))
    taken = tasks.snapshot(project, silent)
    assert ids(project) == ["refs", "kim"] == list(taken.inputs.sources)
    assert tie_citations(taken.draft.document, taken.sources, {})["kim"].source == "kim"
    project.library.add_abstracts("refs")
    assert ids(project) == ["refs", "kim", "lo"]


def test_an_edited_word_draft_keeps_the_works_of_its_fields(project):
    body = run("Rates fell ") + zotero("(1)", csl_item("Ames", 2003, "Rates of things")) + run(".")
    first = project.drafts.add(Original("a.docx", word_file(f"<p>{body}</p>"))).document
    project.drafts.add(Original.from_text("Rates dropped (1)."), Origin.EDITED)
    assert not project.drafts.add(Original.from_text("Another draft (1).")).document.bibliography
    restored = project.drafts.restore(2).document
    assert (restored.bibliography, restored.body[0].citations) == (first.bibliography, ("1",))


def test_that_no_source_is_the_work_is_stored_and_exported(workspace, project):
    add(project, "1.txt", "Rates fell.")
    draft = project.drafts.add(Original.from_text("Rates fell [1].")).document
    project.drafts.link(1, "1", NO_SOURCE)
    copy = import_project(workspace, "a", export_project(workspace, project)).project
    assert tie_citations(draft, copy.library.sources(), copy.drafts.links(1))["1"].source is None
    project.drafts.link(1, "1", None)
    assert project.drafts.links(1) == {}


def test_a_project_of_schema_4_opens_whole_and_up_to_date(workspace):
    project = import_project(workspace, "a", Path(__file__).with_name("schema-4.citeproof").read_bytes()).project
    record = current_record(project)
    assert project.drafts.links(2) == {"2": "survey"} and record.provenance.out_of_date is None
    assert [standing.status for standing in record.standings].count("confirmed") == 1
    assert all(source.document.body for source in project.library.sources())
