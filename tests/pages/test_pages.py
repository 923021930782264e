import subprocess
import sys
import threading
from typing import Literal

import pytest
from pydantic import BaseModel, Field
from streamlit.testing.v1 import AppTest

from engine.audit.report import Claim, Verdict
from engine.core.cache import Cache, Kind
from engine.core.paths import APP_ROOT
from engine.core.settings import AuditSettings, GraphSettings, Settings
from engine.export.looks import LOOKS
from engine.workspace.arrivals import announcing
from engine.workspace.originals import Original
from pages.widgets.session import worker
from tests.pages.reading import html, labelled

INNER_PAGES = ["library", "review", "matching", "evidence_graph", "settings"]


@pytest.mark.parametrize("page", INNER_PAGES)
def test_with_no_project_a_page_says_where_to_get_one(visit, page):
    assert "No project is open" in html(visit(page))


@pytest.mark.parametrize(
    ("page", "advice"), [("library", "Upload the papers"), ("review", "Add your draft"), ("matching", "Add readable")]
)
def test_an_empty_page_says_what_to_do_next(visit, project, page, advice):
    assert advice in html(visit(page, project))


@pytest.mark.parametrize("page", ["home", "library", "review", "matching", "settings"])
def test_markup_from_users_stays_text(visit, audited, page):
    app = visit(page, audited, sentence="0")
    shown = html(app) + "".join(chart.proto.spec for chart in app.get("plotly_chart"))
    assert "&lt;i&gt;Naps&lt;/i&gt;" in shown
    for markup in ("<i>Naps", "<b>attention", "<img", r"\u003cimg"):
        assert markup not in shown


def test_the_first_page_loads_no_model_library():
    script = (
        "import sys; from streamlit.testing.v1 import AppTest;"
        f"app = AppTest.from_file({str(APP_ROOT / 'app.py')!r}, default_timeout=120).run();"
        "assert app.button and not app.exception;"
        "assert not {'torch', 'transformers', 'sentence_transformers', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=APP_ROOT)


def test_projects_from_a_newer_release_are_explained(visit, workspace):
    workspace.database.rows("PRAGMA user_version = 999")
    assert "saved by a newer Citeproof" in html(visit("home"))


def test_every_verdict_has_its_own_icon_and_colours():
    for part in ("icon", "light", "dark"):
        assert len({getattr(LOOKS[verdict], part) for verdict in Verdict}) == len(Verdict)


def test_the_library_names_a_bad_file_and_its_cause(visit, audited):
    audited.library.add(Original("blank.pdf", b""))
    audited.library.read("blank")
    assert "blank.pdf is empty" in html(visit("library", audited))


@pytest.mark.parametrize("query", [{}, {"sentence": "nonsense"}, {"sentence": "9999"}])
def test_review_opens_on_the_worst_claim(visit, audited, query):
    shown = html(visit("review", audited, **query))
    assert "1 of 2 claims passes" in shown and "The work is missing." in shown


def test_review_shows_the_chosen_quotation_in_context_with_its_page(visit, audited):
    shown = html(visit("review", audited, sentence="5"))
    assert "We studied nurses. <mark>Naps improved" in shown and "</mark> Nothing else" in shown and "page 3" in shown


def test_review_keeps_the_quotation_of_a_removed_source_and_says_it_is_out_of_date(visit, audited):
    audited.library.remove("trial")
    app = visit("review", audited, sentence="5")
    assert "Out of date: the sources changed" in html(app) and "<mark>Naps improved" in html(app)
    assert labelled(app.button, "Audit again")


def test_a_draft_with_no_citations_is_offered_citing(visit, project):
    project.library.add(Original("trial.txt", b"Naps improve attention."))
    project.drafts.add(Original.from_text("Naps improve attention."))
    app = visit("review", project)
    assert "This draft has no citations" in html(app) and labelled(app.button, "Cite, then audit")


def test_a_matching_control_marks_what_it_admits_and_saves_nothing(visit, audited):
    app = visit("matching", audited)
    assert len(app.get("plotly_chart")) == 4 and "Not yet judged" not in html(app)
    labelled(app.toggle, "Margin gate").set_value(False).run()
    assert "Not yet judged" in html(app)
    assert audited.settings() == Settings()


def test_settings_are_saved_and_reset(visit, project):
    app = visit("settings", project)
    labelled(app.slider, "Starting threshold").set_value(0.61)
    labelled(app.button, "Save").click().run()
    assert project.settings().matching.threshold.start == 0.61
    labelled(app.button, "Reset to defaults").click().run()
    assert project.settings() == Settings()
    assert labelled(app.slider, "Starting threshold").value == Settings().matching.threshold.start


def test_settings_has_a_control_for_every_field_of_the_graph_and_the_audit(visit, project):
    app = visit("settings", project)
    shown = {
        widget.label
        for kind in (app.slider, app.selectbox, app.number_input, app.toggle, app.text_input)
        for widget in kind
    }
    for section in (GraphSettings, AuditSettings):
        assert {field.title for field in section.model_fields.values()} <= shown


def test_settings_that_conflict_are_refused_with_the_cause(visit, project):
    app = visit("settings", project)
    labelled(app.slider, "Floor").set_value(1.0)
    labelled(app.button, "Save").click().run()
    assert "floor must not be above the ceiling" in html(app) and project.settings() == Settings()


class EveryKind(BaseModel):
    mode: Literal["lenient", "strict"] = "strict"
    enabled: bool = True
    count: int = Field(3, gt=0)
    temperature: float = Field(1.0, gt=0, le=5)
    name: str = "model"


def test_every_kind_of_field_gets_a_control():
    def page(section):
        import streamlit as st

        from pages.widgets.fields import described_controls

        st.session_state["values"] = described_controls(section, "key")

    app = AppTest.from_function(page, args=(EveryKind(),), default_timeout=120).run()
    assert app.session_state["values"] == EveryKind().model_dump()
    assert (app.selectbox[0].options, app.number_input[0].min, app.slider[0].min) == (["lenient", "strict"], 1, 0.01)


def test_settings_shows_the_caches_and_clears_them(visit, project):
    Cache(project.project_id).write(Kind.EMBEDDINGS, {"key": bytes(3 * 2**20)})
    app = visit("settings", project)
    assert "Caches: 3.0 MB" in html(app) and "Embeddings" in html(app)
    labelled(app.button, "Clear the caches").click().run()
    labelled(app.button, "Clear the caches").click()
    labelled(app.button, "Clear them").click().run()
    assert not any(Cache().sizes().values())


def test_review_lists_the_verdicts_of_a_running_audit(visit, project, finish):
    project.library.add(Original("a.txt", b"Naps are common."))
    project.drafts.add(Original.from_text("Naps <b>pay</b> [@a]."))
    seen = threading.Event()
    with announcing(project.project_id, 1) as arrived:
        arrived(Claim("Naps <b>pay</b> [@a].", 0, 21, Verdict.UNSUPPORTED, "no_evidence", "Nothing says so."))
        worker().submit(project.project_id, "Auditing", lambda _: seen.wait(60))
        shown = html(visit("review", project))
        seen.set()
    finish(project)
    assert "1 verdict so far" in shown and "Naps &lt;b&gt;pay" in shown
