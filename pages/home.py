"""Where do I start?"""

import streamlit as st

from engine.audit.report import Verdict
from engine.core.errors import InputError
from engine.export.looks import LOOKS
from engine.workspace import tasks
from engine.workspace.project_file import SUFFIX, import_project
from engine.workspace.projects import MAX_NAME_LENGTH, Project, Summary, Workspace
from engine.workspace.results import AUDIT
from engine.workspace.sample import open_sample
from pages.widgets.jobs import busy, start
from pages.widgets.markup import counted, icon, muted, notice, section, show, tag, when
from pages.widgets.navigation import GRAPH, LIBRARY, REVIEW, WRITE, Place, ensure_frame
from pages.widgets.session import current_project, open_project, worker
from pages.widgets.verdicts import badge

LARGEST_UPLOAD_MB = 2000

_STEPS = (
    (LIBRARY.icon, "Add your sources", "PDF, Word, Markdown or pasted text, in English or Chinese."),
    (REVIEW.icon, "Review the draft", "Each claim gets a verdict, a quotation and its page."),
    ("stacked_bar_chart", "See why", "Every citation shows its score, and the passages it beat."),
    (GRAPH.icon, "Map the evidence", "What the sources find, and where they disagree."),
    (WRITE.icon, "Repair or write", "The smallest edit that holds, or a review from the evidence."),
)


def go(project: Project, place: Place) -> None:
    open_project(project)
    st.switch_page(place.page())


def welcome(workspace: Workspace) -> None:
    pitch, legend = st.columns([3, 2], gap="large", vertical_alignment="center")
    with pitch:
        show(
            tag("h1", "", "Know which sentences you can sign."),
            muted(
                "Citeproof cites a draft against your sources, checks each claim against the source that it cites, "
                "and shows you the evidence. Nothing leaves this machine unless you choose it."
            ),
            classes="cp-hero",
        )
        with st.container(horizontal=True):
            if st.button("Open the sample project", type="primary", icon=":material/play_arrow:"):
                sample = open_sample(workspace)
                if not busy(sample) and sample.result(AUDIT) is None:
                    start(sample, "Auditing the sample", tasks.audit_then_survey)
                go(sample, REVIEW)
            if st.button("New project", icon=":material/add:"):
                new_project(workspace)
            if st.button("Import a project", icon=":material/upload:"):
                import_dialog(workspace)
    with legend:
        rows = (part for verdict in Verdict for part in (badge(verdict), tag("span", "", LOOKS[verdict].meaning)))
        show(*rows, classes="cp-card cp-legend")
    steps = (tag("div", "", icon(symbol), tag("strong", "", title), muted(text)) for symbol, title, text in _STEPS)
    show(*steps, classes="cp-steps")


def ask_name(action: str, name: str = "") -> str | None:
    with st.form("project-name", border=False):
        name = st.text_input("Project name", name, max_chars=MAX_NAME_LENGTH)
        return name if st.form_submit_button(action, type="primary") else None


@st.dialog("New project")
def new_project(workspace: Workspace) -> None:
    if (name := ask_name("Create")) is not None:
        try:
            go(workspace.create(name), LIBRARY)
        except InputError as error:
            notice(str(error), "warning")


@st.dialog("Import a project")
def import_dialog(workspace: Workspace) -> None:
    show(muted("A file from “Export”, on the Review page. It becomes a new project, with its decisions."))
    file = st.file_uploader("Project file", [SUFFIX], max_upload_size=LARGEST_UPLOAD_MB, label_visibility="collapsed")
    if file is None:
        return
    # The dialog runs again at each click, and one upload is one project.
    key = f"imported-{file.file_id}"
    try:
        if key not in st.session_state:
            with st.spinner("Checking the file"):
                st.session_state[key] = import_project(workspace, file.name, file.getvalue())
    except InputError as error:
        notice(str(error), "error")
        return
    imported = st.session_state[key]
    if imported.was_disconnected:
        notice("Imported, without its choice of models and online services. Choose those yourself in Settings.")
    if not imported.was_disconnected or st.button("Open the project", type="primary"):
        go(imported.project, REVIEW)


@st.dialog("Rename the project")
def rename(project: Project, old_name: str) -> None:
    if (name := ask_name("Save", old_name)) is not None:
        try:
            project.rename(name)
            st.rerun()
        except InputError as error:
            notice(str(error), "warning")


@st.dialog("Delete the project?")
def delete(workspace: Workspace, summary: Summary) -> None:
    show(tag("strong", "", summary.name), " will be erased, with its sources, drafts and results. There is no undo.")
    if st.button("Delete for good", type="primary"):
        worker().cancel(summary.id)
        workspace.delete(summary.id)
        st.rerun()


def project_row(workspace: Workspace, summary: Summary, is_open: bool) -> None:
    project = Project(workspace.database, summary.id)
    draft = f"draft version {summary.versions}" if summary.versions else "no draft yet"
    with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"card-{summary.id}"):
        show(
            tag("strong", "", summary.name),
            tag("span", "cp-badge cp-info cp-after", "Current") if is_open else None,
            muted(f"{counted(summary.sources, 'source')} · {draft} · changed {when(summary.changed_at)}"),
        )
        if st.button("Rename", key=f"rename-{summary.id}", type="tertiary", icon=":material/edit:"):
            rename(project, summary.name)
        if st.button("Delete", key=f"delete-{summary.id}", type="tertiary", icon=":material/delete:"):
            delete(workspace, summary)
        if st.button("Open", key=f"open-{summary.id}"):
            go(project, REVIEW if summary.versions else LIBRARY)


def main() -> None:
    ensure_frame()
    workspace, current = Workspace(), current_project()
    welcome(workspace)
    summaries = workspace.summaries()
    lead = "Each has its own sources, draft and settings."
    section("Your projects", lead if summaries else "None yet. Start a new project, or open the fictional sample.")
    for summary in summaries:
        project_row(workspace, summary, current is not None and current.project_id == summary.id)


main()
