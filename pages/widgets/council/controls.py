"""Pausing, resuming and stopping a run; replaying it; and taking its result elsewhere."""

import json
import time
from functools import partial

import streamlit as st

from engine.council.run import Run
from engine.export.council_files import answers_csv, rounds_csv
from engine.export.payloads import to_json
from engine.workspace import council_tasks, tasks
from engine.workspace.councils import Wish
from engine.workspace.projects import Project
from pages.widgets.draft_tools import file_stem
from pages.widgets.jobs import busy, start, task_button
from pages.widgets.navigation import REVIEW
from pages.widgets.saving import saving
from pages.widgets.session import choose_run, choose_sentence, worker

_SECONDS_A_ROUND = 1.0
_PLAYED_AT = "council-played-at"
_MOVES = "council-moves"


def _title(run_id: int) -> str:
    return f"Council run {run_id}"


def sits(project: Project, run_id: int) -> bool:
    return any(job.title == _title(run_id) and not job.ended.is_set() for job in worker().jobs(project.project_id))


def sit(project: Project, run_id: int) -> None:
    start(project, _title(run_id), partial(council_tasks.sit, run_id))


def run_buttons(project: Project, run_id: int, is_sitting: bool) -> None:
    """For a run that has not ended."""

    def ask(wish: Wish) -> None:
        project.councils.ask_to(run_id, wish)
        if wish is not Wish.PAUSE:
            # Queued even while it sits, in case that job has just paused; with the run ended, it has nothing to do.
            sit(project, run_id)

    wish = project.councils.wish(run_id)
    if is_sitting:
        st.button(
            "Pause", icon=":material/pause:", on_click=saving(ask), args=(Wish.PAUSE,), disabled=wish is not Wish.GO_ON
        )
    else:
        st.button("Resume", type="primary", icon=":material/play_arrow:", on_click=saving(ask), args=(Wish.GO_ON,))
    st.button(
        "Stop",
        icon=":material/stop:",
        on_click=saving(ask),
        args=(Wish.STOP,),
        disabled=is_sitting and wish is Wish.STOP,
    )


def result_buttons(project: Project, run: Run, run_id: int | None) -> None:
    """`run_id` is None for the recording, which cannot be changed."""
    if run.ending and run.answers:
        hint = "Each answer becomes a cited sentence of the project's draft. Earlier versions are kept."
        if st.button("Open in Review", type="primary", icon=":material/fact_check:", help=hint, disabled=busy(project)):
            council_tasks.adopt(run, project)
            choose_sentence(None)
            start(project, "Auditing the answers", tasks.audit)
            st.switch_page(REVIEW.page())
    files = (
        ("Answers (CSV)", answers_csv, "-answers.csv", "text/csv"),
        ("Rounds (CSV)", rounds_csv, "-rounds.csv", "text/csv"),
        (
            "Everything (JSON)",
            lambda run: json.dumps(to_json(run), ensure_ascii=False, indent=2),
            ".json",
            "application/json",
        ),
    )
    with st.popover("Export", icon=":material/download:"):
        for label, make, ending, mime in files:
            name = file_stem(run.plan.question) + ending
            st.download_button(label, partial(make, run), name, mime, on_click="ignore", type="tertiary")
    if run_id is None:
        return
    with st.popover("More", key=f"council-more-{run_id}"):
        if run.ending and run.answers and project.library.entries():
            task = partial(council_tasks.ground, run_id)
            task_button(project, "Check against the library again", "Checking the answers", task)
        if st.button("Delete this run", icon=":material/delete:", disabled=busy(project)):
            project.councils.delete(run_id)
            choose_run(None)
            st.rerun()


def replay_slider(run: Run, key: str) -> int:
    """The round to show. A round further on is shown each second while it plays."""
    last, state = len(run.rounds), st.session_state
    key = f"council-round-{key}-{last}"
    state.setdefault(key, last)

    def move_to(number: int) -> None:
        state[key], state[_PLAYED_AT], state[_MOVES] = number, time.monotonic(), state.get(_MOVES, 0) + 1

    def halt() -> None:
        state.pop(_PLAYED_AT, None)

    def drag() -> None:
        if state.get(slider, drawn) != drawn:
            state[key] = state[slider]
            halt()

    if _PLAYED_AT in state and time.monotonic() - state[_PLAYED_AT] >= _SECONDS_A_ROUND:
        move_to(min(state[key] + 1, last))
    if state[key] == last:
        halt()
    # A slow browser reports a slider that is gone. With a new one for each move, that can be told from a drag.
    slider, drawn = f"{key}-{state.get(_MOVES, 0)}", state[key]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="council-replay"):
        if _PLAYED_AT in state:
            st.button("Hold", icon=":material/pause:", on_click=halt, width=110)
        else:
            st.button("Replay", icon=":material/replay:", on_click=move_to, args=(state[key] % last,), width=110)
        shown: int = st.slider(
            "Round", 0, last, drawn, key=slider, format="Round %d", on_change=drag, label_visibility="collapsed"
        )
    if _PLAYED_AT in state:
        _tick()
    return shown


@st.fragment(run_every=_SECONDS_A_ROUND / 4)
def _tick() -> None:
    played_at = st.session_state.get(_PLAYED_AT)
    if played_at is None or time.monotonic() - played_at >= _SECONDS_A_ROUND:
        st.rerun()
