"""What a browser tab is looking at. It is mirrored in the address, so that a reload or a bookmark finds it again."""

import streamlit as st

from engine.workspace.projects import Project, Workspace
from engine.workspace.worker import Worker

_PROJECT = "project"
_SENTENCE = "sentence"
_EDGE = "edge"
_RUN = "run"


@st.cache_resource(show_spinner=False)
def worker() -> Worker:
    Workspace().sweep_cache()
    return Worker()


def current_project() -> Project | None:
    """The project in the address, or else the one that this tab last had open."""
    linked = st.query_params.get(_PROJECT)
    if linked and linked != st.session_state.get(_PROJECT):
        st.session_state[_PROJECT] = linked
        st.session_state.pop(_SENTENCE, None)
    project = Workspace().find(st.session_state.get(_PROJECT, ""))
    _remember(_PROJECT, project.project_id if project else None)
    return project


def open_project(project: Project) -> None:
    _remember(_PROJECT, project.project_id)
    choose_sentence(None)


def chosen_sentence() -> int | None:
    """An offset into the draft's text."""
    offset = st.query_params.get(_SENTENCE) or st.session_state.get(_SENTENCE, "")
    try:
        chosen = int(offset)
    except ValueError:
        chosen = None
    choose_sentence(chosen)
    return chosen


def choose_sentence(offset: int | None) -> None:
    _remember(_SENTENCE, None if offset is None else str(offset))


def chosen_edge() -> str | None:
    """An edge's id. Only the address holds it, so that the page opens on its overview unless a link names an edge."""
    return st.query_params.get(_EDGE)


def choose_edge(name: str | None) -> None:
    _address(_EDGE, name)


def chosen_run() -> int | None:
    """The id of a council's run. With none in the address, the page shows the newest."""
    run_id = st.query_params.get(_RUN, "")
    return int(run_id) if run_id.isdecimal() and len(run_id) < 19 else None


def choose_run(run_id: int | None) -> None:
    _address(_RUN, None if run_id is None else str(run_id))


def _remember(name: str, value: str | None) -> None:
    """Streamlit clears the address on a change of page, and the session on a reload, so both keep a copy."""
    if value is None:
        st.session_state.pop(name, None)
    else:
        st.session_state[name] = value
    _address(name, value)


def _address(name: str, value: str | None) -> None:
    if value is None:
        if name in st.query_params:
            del st.query_params[name]
    elif st.query_params.get(name) != value:
        st.query_params[name] = value
