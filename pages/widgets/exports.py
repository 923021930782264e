"""Handing on the review, or the whole project. A file is made only when it is asked for."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import streamlit as st

from engine.export.reports import FORMATS, Format
from engine.workspace.drafts import Draft
from engine.workspace.project_file import SUFFIX, export_project
from engine.workspace.projects import Project, Workspace
from engine.workspace.records import Recorder
from engine.workspace.results import AUDIT
from pages.widgets.draft_tools import file_stem
from pages.widgets.markup import muted


def export_menu(project: Project, draft: Draft, is_audited: bool, lacks_repairs: bool) -> None:
    stem = file_stem(PurePath(draft.version.name).stem)

    def row(name: str, purpose: str, data: str | Callable[[], bytes], file_name: str, mime: str) -> None:
        button, about = st.columns([2, 5], vertical_alignment="center")
        button.download_button(name, data, file_name, mime, on_click="ignore", width="stretch")
        about.html(muted(purpose))

    with st.popover("Export", icon=":material/download:"), st.container(key="exports", gap="xsmall", width=460):
        for form in FORMATS if is_audited else ():
            advice = " Propose repairs first, to have them in it." * (lacks_repairs and form.suffix == ".docx")
            row(
                form.name,
                form.purpose + advice,
                partial(_made, project, form),
                f"{stem}-review{form.suffix}",
                form.mime,
            )
        row("Markdown", "The draft as it is now.", draft.document.text, f"{stem}.md", "text/markdown")
        whole = partial(export_project, Workspace(), project)
        purpose = "Sources, drafts and decisions, to import on another machine."
        row("Project", purpose, whole, file_stem(project.name()) + SUFFIX, "application/zip")


def _made(project: Project, form: Format) -> bytes:
    """From the store, so that it has what another tab has decided."""
    audit = project.result(AUDIT)
    assert audit is not None
    return form.make(Recorder(project, audit))
