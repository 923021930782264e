"""Pages are tested on stored results, and their jobs on scripted models."""

import pytest
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from engine.audit.report import Claim, Pair, Report, Tie, Verdict
from engine.core.document import Passage
from engine.core.judgement import Judgement
from engine.core.paths import APP_ROOT
from engine.matching.trace import Candidate, Features, Measured
from engine.workspace import tasks
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from engine.workspace.results import AUDIT, MATCHING
from pages.widgets.session import worker
from tests.support.models import ENTAILS, ScriptedModels

BACKED, MISSING = "Naps improve <b>attention</b> [1].", "Naps pay for themselves [2]."
QUOTE = "Naps improved <img src=x> attention."


@pytest.fixture
def workspace():
    return Workspace()


@pytest.fixture(autouse=True)
def scripted_models(monkeypatch):
    monkeypatch.setattr(tasks, "Models", lambda *_: ScriptedModels(lambda *_: ENTAILS))


@pytest.fixture
def finish():
    """Wait for a project's jobs."""

    def wait(project):
        for job in worker().jobs(project.project_id):
            assert job.ended.wait(120)

    return wait


@pytest.fixture
def project(workspace):
    return workspace.create("<i>Naps</i>")


@pytest.fixture
def audited(project):
    for name, text in (("trial", f"We studied nurses. {QUOTE} Nothing else changed."), ("survey", "Naps are common.")):
        project.library.add(Original(f"{name}.txt", text.encode()))
        project.library.read(name)
    text = project.drafts.add(Original.from_text(f"{BACKED} {MISSING}")).document.text
    quote = Passage("trial", QUOTE, 19, 19 + len(QUOTE), page=3)
    pair = Pair("trial", Verdict.SUPPORTED, None, "The source says so.", evidence=(quote,))
    claims = (
        Claim(BACKED, 0, len(BACKED), Verdict.SUPPORTED, None, "The source says so.", ("trial",), pairs=(pair,)),
        Claim(MISSING, len(BACKED) + 1, len(text), Verdict.UNCHECKED, "no_source", "The work is missing."),
    )
    candidates = (
        Candidate(quote, Features(0.9, 0.9, 0.9), judgement=Judgement(0.98, 0.01, 0.01)),
        Candidate(Passage("survey", "Naps are common.", 0, 16), Features(0.6, 0.6, 0.6)),
    )
    inputs = project.inputs(1)
    ties = (Tie("1", "trial", "By title."), Tie("2", None, "Not found."))
    project.results.save(AUDIT, Report(text, claims, ties), inputs)
    project.results.save(MATCHING, (Measured(BACKED, 0, len(BACKED), ("nap",), candidates),), inputs)
    return project


@pytest.fixture
def visit(monkeypatch):
    """Open a page by a direct link."""

    def opened(page, project=None, **query):
        app = AppTest.from_file(str(APP_ROOT / "app.py"), default_timeout=120)
        app.query_params.update(query | ({"project": project.project_id} if project else {}))
        if page != "home":
            app.switch_page(f"pages/{page}.py")
        app.run()
        assert not app.exception
        # A server leaves this mode for good after one run. AppTest goes back to it each time, and loses clicks.
        monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
        return app

    return opened
