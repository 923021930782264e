"""Starting background work from a page, and showing how it goes."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.core.progress import Progress
from engine.workspace.projects import Project, Workspace
from engine.workspace.worker import Job, State
from pages.widgets.markup import notice, show, tag
from pages.widgets.saving import failure_to_save
from pages.widgets.session import worker

Task = Callable[[Project, Progress], None]

_POLL_SECONDS = 0.7


def start(project: Project, title: str, task: Task) -> None:
    def work(progress: Progress) -> None:
        try:
            task(project, progress)
        finally:
            if not Workspace().find(project.project_id):
                Workspace().sweep_cache()

    worker().submit(project.project_id, title, work)


def busy(project: Project) -> bool:
    return worker().active(project.project_id) is not None


def stopped_jobs(project: Project) -> list[Job]:
    return [job for job in worker().jobs(project.project_id) if job.state in (State.FAILED, State.CANCELLED)]


def task_button(project: Project, label: str, title: str, task: Task, *, primary: bool = False, **options: Any) -> None:
    kind: Any = "primary" if primary else "secondary"
    st.button(label, type=kind, on_click=start, args=(project, title, task), disabled=busy(project), **options)


def job_status(project: Project) -> None:
    # Always one container, so that what follows keeps its place, and its state, as jobs come and go.
    with st.container(key="job-status"):
        failure_to_save()
        # Asked before the failures are listed, so that a job that fails in between is not missed.
        active = worker().active(project.project_id)
        if stopped := stopped_jobs(project):
            _stopped(project, stopped)
        if active:
            _watch(project, active, project.revision())


def _stopped(project: Project, jobs: list[Job]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            for job in jobs:
                if job.error:
                    notice(f"{job.title} failed. {job.error}", "error")
                else:
                    notice(f"{job.title} was cancelled. What had finished is kept.")
        st.button("Dismiss", on_click=worker().forget_ended, args=(project.project_id,))


@st.fragment(run_every=_POLL_SECONDS)
def _watch(project: Project, job: Job, drawn_revision: int) -> None:
    """Redraw the whole page when the job ends or saves something."""
    if job.ended.is_set() or not Workspace().find(project.project_id) or project.revision() != drawn_revision:
        st.rerun()
    step, done, total = job.progress
    if job.cancelling:
        step = "Stopping at the end of this step"
    elif job.state is State.QUEUED:
        step = "Waiting for another project's work to finish"
    elif total:
        step = f"{step} · {done:,} of {total:,}"
    fill = tag("div", "", style=f"width:{done / total:.0%}") if total else tag("div", "cp-unknown")
    with st.container(horizontal=True, vertical_alignment="center", border=True, key="job"):
        show(
            tag("strong", "", job.title),
            tag("span", "cp-muted", step),
            tag("div", "cp-progress", fill, role="progressbar", aria_label=job.title),
            classes="cp-job",
        )
        st.button("Cancel", on_click=worker().cancel, args=(project.project_id,), disabled=job.cancelling)
