import threading

import pytest

from engine.audit.report import CitedDraft, Report
from engine.core.errors import ModelError
from engine.core.progress import silent
from engine.workspace import tasks
from engine.workspace.drafts import Origin
from engine.workspace.originals import Original
from engine.workspace.results import AUDIT, MATCHING
from engine.workspace.steps import Steps
from engine.workspace.worker import Cancelled, State, Worker

PATIENCE = 60


def ended(job):
    assert job.ended.wait(PATIENCE)
    return job


def raising(error):
    def work(*_):
        raise error

    return work


def test_cancel_stops_the_running_job_and_the_queued_ones_of_that_project_only():
    worker, started, resume, ran = Worker(), threading.Event(), threading.Event(), []

    def slow(progress):
        progress("Reading", 1, 3)
        started.set()
        resume.wait(PATIENCE)
        progress("Reading", 2, 3)

    running = worker.submit("a", "Slow", slow)
    queued = worker.submit("a", "Next", lambda _: ran.append("a"))
    other = worker.submit("b", "Other", lambda _: ran.append("b"))
    assert started.wait(PATIENCE)
    assert worker.active("a") is running and running.progress == ("Reading", 1, 3)
    worker.cancel("a")
    resume.set()
    assert [ended(job).state for job in (running, queued, other)] == [State.CANCELLED, State.CANCELLED, State.DONE]
    assert ran == ["b"] and worker.active("a") is None


def test_a_failure_is_a_plain_message_and_the_worker_goes_on():
    worker = Worker()
    assert ended(worker.submit("a", "Job", raising(ModelError("No such model.")))).error == "No such model."
    unforeseen = ended(worker.submit("a", "Job", raising(KeyError("secret"))))
    assert "internal error" in unforeseen.error and "secret" not in unforeseen.error
    assert ended(worker.submit("a", "Job", lambda _: None)).state is State.DONE


def test_a_models_short_batch_leaves_the_bar_on_the_tasks_step():
    shown = []
    steps = Steps(lambda *report: shown.append(report))
    steps.of_task("Auditing", 3, 9)
    steps.of_model("Weighing", 0, 1)
    steps.of_model("Indexing", 0, 500)
    assert shown == [("Auditing", 3, 9), ("Auditing", 3, 9), ("Indexing", 0, 500)]


def test_a_file_that_breaks_its_reader_does_not_stop_the_others(project, monkeypatch):
    read = Original.read
    monkeypatch.setattr(Original, "read", lambda self, ocr: 1 / 0 if self.name == "bad.txt" else read(self))
    project.library.add(Original("bad.txt", b"One text."))
    project.library.add(Original("good.txt", b"Another text."))
    tasks.read_sources(project, silent)
    bad, good = project.library.entries()
    assert "bad.txt could not be read" in bad.problem and good.digest


@pytest.fixture
def ready(project, monkeypatch):
    monkeypatch.setattr(tasks, "audit_draft", lambda draft, *_: Report(draft.text, (), ()))
    monkeypatch.setattr(tasks, "match_draft", lambda *_: ())
    project.library.add(Original("paper.txt", b"Naps improve attention."))
    project.drafts.add(Original.from_text("Naps improve attention."))
    return project


def test_the_audit_is_kept_when_the_matching_is_cancelled(ready, monkeypatch):
    monkeypatch.setattr(tasks, "match_draft", raising(Cancelled()))
    with pytest.raises(Cancelled):
        tasks.audit(ready, silent)
    assert ready.result(AUDIT).changed == () and ready.result(MATCHING) is None


def test_a_change_during_an_audit_leaves_its_result_out_of_date(ready, monkeypatch):
    def audit_while_removing(draft, *_):
        ready.library.remove("paper")
        return Report(draft.text, (), ())

    monkeypatch.setattr(tasks, "audit_draft", audit_while_removing)
    tasks.audit(ready, silent)
    assert ready.result(AUDIT).changed == ("sources",)


def test_citing_makes_a_new_version_that_keeps_the_users_links_and_audits_that(ready, monkeypatch):
    cited = CitedDraft("Naps improve attention [1].", (), {"1": "paper"}, ())
    monkeypatch.setattr(tasks, "cite_draft", lambda *_: cited)
    ready.drafts.link(1, "kim2019", "paper")
    tasks.cite_then_audit(ready, silent)
    assert ready.drafts.current().version.origin is Origin.CITED
    assert ready.drafts.links(2) == {"kim2019": "paper"}
    assert (ready.result(AUDIT).value.text, ready.result(AUDIT).changed) == (cited.text, ())
