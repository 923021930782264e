"""How every page begins, and what it says when it has nothing to show."""

import streamlit as st

from engine.workspace.projects import Project
from pages.widgets.jobs import job_status
from pages.widgets.markup import icon, muted, show, tag
from pages.widgets.navigation import HOME, Place, ensure_frame
from pages.widgets.session import current_project


def begin(place: Place, question: str) -> Project:
    """Draw the heading and any running job, and return the open project. With none, the page ends here."""
    ensure_frame()
    project = current_project()
    show(
        tag("div", "", tag("h1", "", place.title), muted(question)),
        tag("span", "cp-project", icon("folder_open"), tag("span", "", project.name())) if project else None,
        classes="cp-heading",
    )
    if project is None:
        empty_state("folder_open", "No project is open", "Open a project, start one, or try the sample.", HOME)
        st.stop()
    job_status(project)
    return project


def empty_state(symbol: str, title: str, advice: str, go_to: Place | None = None) -> None:
    with st.container(horizontal_alignment="center", key="empty-state"):
        show(icon(symbol), tag("h2", "", title), muted(advice), classes="cp-empty")
        if go_to:
            link(go_to, f"Go to {go_to.title}")


def link(place: Place, label: str, **query: str) -> None:
    st.page_link(place.page(), label=label, icon=":material/arrow_forward:", icon_position="right", query_params=query)
