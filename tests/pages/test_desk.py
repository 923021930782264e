import pytest

from engine.audit.report import Verdict
from engine.signoff.standing import Status
from engine.workspace import tasks
from engine.workspace.database import StorageError
from engine.workspace.decisions import Decisions
from engine.workspace.library import Library
from engine.workspace.records import Recorder
from tests.pages.reading import component_data, html, labelled
from tests.support.desk import DRAFT, SOURCES, furnished, standing, statuses
from tests.support.models import ScriptedModels
from tests.support.pdfs import prose_pdf


@pytest.fixture
def project(project, monkeypatch):
    monkeypatch.setattr(tasks, "Models", lambda *_: ScriptedModels())
    project.decisions.remember_reviewer("First reviewer")
    return furnished(project)


def press(app, *labels):
    for label in labels:
        labelled(app.button, label).click().run()
    return app


def shown_claim(app):
    return html(app).partition('<p class="cp-claim">')[2].partition("</p>")[0]


def test_each_decision_moves_on_and_undo_comes_back(visit, project):
    app = visit("review", project)
    assert "420" in shown_claim(app) and "sofa" in shown_claim(press(app, "Confirm"))
    press(app, "Overrule", "Supported", "Defer")
    assert "2 of 5 decided · 1 deferred" in html(app) and "4 of 5 claims pass" in html(app)
    assert component_data(app)["claims"][str(standing(project, "sofa").claim.start)] == ["supported", "overruled"]
    assert "sofa" in shown_claim(press(app, "Undo", "Undo")) and "undone by First reviewer" in html(app)
    assert statuses(project) == [Status.CONFIRMED] + [Status.UNDECIDED] * 4


def test_a_decision_waits_for_a_name(visit, project):
    project.decisions.remember_reviewer("")
    app = press(visit("review", project), "Confirm")
    assert "Enter your name first" in html(app) and project.decisions.log() == ()
    labelled(app.text_input, "Your name").set_value("<b>Me</b>").run()
    assert "&lt;b&gt;Me" in html(press(app, "Confirm", "Previous"))
    assert labelled(visit("review", project).text_input, "Your name").value == "<b>Me</b>"


def test_a_note_is_saved_on_its_own_claim_as_text(visit, project):
    app = visit("review", project)
    labelled(app.text_input, "Note").set_value("<img src=x> **ask**").run()
    assert "Noted: &lt;img src=x&gt; **ask**" in html(app)
    assert labelled(press(app, "Next").text_input, "Note").value == ""
    assert [standing(project, words).note_text for words in ("420", "sofa")] == ["<img src=x> **ask**", ""]


def test_moving_on_runs_no_model_and_reads_nothing_again(visit, project, monkeypatch):
    app = visit("review", project)
    press(app, *["Next"] * 4)
    for owner, name in ((tasks, "Models"), (Recorder, "record"), (Library, "_stored_document")):
        monkeypatch.setattr(owner, name, lambda *_, name=name: pytest.fail(f"{name} was called."))
    assert "420" in shown_claim(press(app, *["Previous"] * 4))


def test_confirming_all_passes_spares_what_another_tab_decided_and_is_undone_as_one(visit, project):
    app = visit("review", project)
    other = visit("review", project, sentence=str(standing(project, "Coffee").claim.start))
    press(other, "Overrule", "Unsupported")
    press(app, "Confirm 3 confident passes")
    assert statuses(project) == ["undecided", "confirmed", "overruled", "undecided", "confirmed"]
    press(app, "Undo")
    assert statuses(project) == ["undecided", "undecided", "overruled", "undecided", "undecided"]


def test_a_tab_is_told_when_it_decides_over_another(visit, project):
    app = visit("review", project)
    press(visit("review", project), "Overrule", "Supported")
    assert "decided this meanwhile: Overruled from Contradicted to Supported" in html(press(app, "Confirm"))
    assert [line.decision.act for line in standing(project, "420").history] == ["overruled", "confirmed"]


def test_an_edit_is_checked_again_and_the_queue_goes_on_with_the_worst(visit, project, finish):
    app = press(visit("review", project), "Confirm", "Previous", "Edit")
    labelled(app.text_area, "Sentence").set_value("The trial enrolled 240 nurses [1].")
    press(app, "Save and check again")
    finish(project)
    assert "240" in shown_claim(app.run()) and "Stale: the claim has changed" in html(app)
    assert "sofa" in shown_claim(press(app, "Confirm"))
    press(app, "Cite this source instead")
    finish(project)
    assert shown_claim(app.run()) == "Most clerks own a sofa [2]."
    assert standing(project, "sofa").verdict is Verdict.SUPPORTED


def test_a_refused_edit_keeps_what_was_typed(visit, project):
    app = press(visit("review", project), "Edit")
    labelled(app.text_area, "Sentence").set_value("word " * 2100)
    assert "at most 10,000" in html(press(app, "Save and check again"))
    assert labelled(app.text_area, "Sentence").value == "word " * 2100


def test_a_passage_found_by_search_becomes_the_reviewers_evidence(visit, project):
    app = press(visit("review", project), "Search")
    labelled(app.text_input, "Words to find").set_value("coffee").run()
    assert "The reviewer&#x27;s choice" in html(press(app, "Use as evidence"))
    assert standing(project, "420").picked.text == "Coffee was free at night."


def test_a_pdf_shows_its_page_with_the_quotation_marked(visit, workspace):
    pdf = prose_pdf("Tiredness peaks at dawn.", SOURCES["trial.md"].split("\n\n")[1], title="The nap trial")
    project = furnished(workspace.create("Pages"), DRAFT, {"trial.pdf": pdf})
    [page] = component_data(visit("review", project), "pdf_page")["pages"]
    assert page["number"] == 2 and len(page["boxes"]) == 1


def test_the_overview_names_what_is_uncited_and_undecided(visit, project):
    app = press(visit("review", project), "Confirm")
    shown = html(app.segmented_control(key="view").set_value("Overview").run())
    never, _, undecided = shown.partition("Sources never cited")[2].partition("Still undecided")
    assert "The bakery report" in never and "sofa" in undecided and "420" not in undecided


def test_a_decision_that_cannot_be_saved_says_so_and_stays_on_its_claim(visit, project, monkeypatch):
    def refuse(*_):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(Decisions, "sign", refuse)
    app = press(visit("review", project), "Confirm")
    assert "That was not saved. The disk is full." in html(app) and "420" in shown_claim(app)
