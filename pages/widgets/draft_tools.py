"""Adding, restoring and downloading versions of the draft."""

import re
from pathlib import PurePath

import streamlit as st

from engine.workspace import tasks
from engine.workspace.drafts import DERIVED, Draft, Origin
from engine.workspace.originals import Original
from engine.workspace.projects import Project
from pages.widgets.intake import intake
from pages.widgets.jobs import start
from pages.widgets.markup import muted, show, tag, when
from pages.widgets.session import choose_sentence

_ORIGINS = {
    Origin.GIVEN: "as you gave it",
    Origin.CITED: "with citations added",
    Origin.REPAIRED: "repaired",
    Origin.WRITTEN: "written from the library",
    Origin.COUNCIL: "from the council",
    Origin.RESTORED: "restored",
    Origin.EDITED: "with a sentence edited",
}


def draft_intake(project: Project) -> None:
    def receive(originals: list[Original]) -> None:
        choose_sentence(None)
        start(project, "Checking the draft", lambda project, progress: tasks.add_draft(project, originals[0], progress))

    intake("draft", receive, several=False)


@st.dialog("Change the draft", width="medium")
def change_draft(project: Project) -> None:
    draft_intake(project)
    show(tag("h3", "cp-label", "Versions"))
    for position, version in enumerate(project.drafts.versions()):
        with st.container(horizontal=True, vertical_alignment="center"):
            show(
                tag("strong", "", f"Version {version.number}"),
                f" · {version.name or 'Pasted text'}, {_ORIGINS[version.origin]}",
                muted(when(version.added_at)),
            )
            if st.button("Restore" if position else "Current", key=f"restore-{version.number}", disabled=not position):
                project.drafts.restore(version.number)
                choose_sentence(None)
                st.rerun()


def file_stem(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60] or "draft"


def download_button(draft: Draft) -> None:
    """For a version that Citeproof made from the user's."""
    origin, stem = draft.version.origin, file_stem(PurePath(draft.version.name).stem)
    if origin in DERIVED:
        label, name = f"Download {origin} draft", f"{stem}-{origin}.md"
        st.download_button(label, draft.document.text, name, "text/markdown", on_click="ignore")
