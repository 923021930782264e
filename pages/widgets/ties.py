"""Which source each citation means, with a choice by hand."""

from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Tie
from engine.workspace.projects import Project
from pages.widgets.markup import counted, muted, shorten, show, tag


def citation_ties(project: Project, version: int, ties: Sequence[Tie]) -> None:
    if not ties:
        return
    untied = sum(tie.source is None for tie in ties)
    label = (
        f"{counted(untied, 'citation')} could not be tied to a source. Which source is meant?"
        if untied
        else "Every citation is tied to a source"
    )
    panel = st.expander(label, key="ties", on_change="rerun")
    if not panel.open:
        return
    titles = {entry.id: f"{shorten(entry.title, 70)} ({entry.id})" for entry in project.library.entries()}
    links = project.drafts.links(version)
    with panel:
        show(muted("Choose a source to tie a citation by hand. If the work is missing, add it to the Library."))
        for tie in sorted(ties, key=lambda tie: tie.source is not None):
            _tie_row(project, version, tie, titles, links.get(tie.key))


def _tie_row(project: Project, version: int, tie: Tie, titles: dict[str, str], linked: str | None) -> None:
    about, choice = st.columns([3, 2], vertical_alignment="center")
    with about:
        reference = shorten(tie.reference, 160) if tie.reference else None
        show(tag("strong", "", f"[{tie.key}] "), reference, muted(f"{tie.how[:1].upper()}{tie.how[1:]}."))
    key = f"tie-{project.project_id}-{version}-{tie.key}-{linked}"
    # A select box can be cleared only when it has no default, so its value is set through the session.
    st.session_state.setdefault(key, linked)
    choice.selectbox(
        "Source for this citation",
        list(titles),
        index=None,
        format_func=titles.__getitem__,
        placeholder=titles.get(tie.source or "", "Choose a source"),
        label_visibility="collapsed",
        key=key,
        on_change=lambda: project.drafts.link(version, tie.key, st.session_state[key]),
    )
