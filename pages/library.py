"""What are my sources, and were they read properly?"""

from functools import partial
from itertools import groupby

import streamlit as st

from engine.core.document import Document, Role
from engine.documents.pdf import ocr
from engine.documents.pdf.legibility import ocr_would_help
from engine.workspace import tasks
from engine.workspace.library import Entry
from engine.workspace.originals import Original
from engine.workspace.projects import Project
from pages.widgets.frame import begin, empty_state, link
from pages.widgets.intake import intake
from pages.widgets.jobs import busy, start, task_button
from pages.widgets.markup import Html, callout, counted, icon, muted, notice, show, tag
from pages.widgets.navigation import LIBRARY, REVIEW
from pages.widgets.quotations import table

_REPEATS = "library-repeats"
_FORMATS = (
    "Papers as PDF, Word, LaTeX, HTML, JATS, JSON or text; bibliographies as BibTeX, RIS or CSL; or a zip of them. "
    "File names do not matter."
)
_PAGE_SIZE = 20
_PARTS = {
    "Body": (Role.BODY, Role.HEADING),
    "Captions": (Role.CAPTION,),
    "Tables": (Role.TABLE,),
    "Reference list": (Role.REFERENCES,),
    "Page furniture": (Role.FURNITURE,),
}


def receive(project: Project, originals: list[Original]) -> None:
    added = [(original, *project.library.add(original)) for original in originals]
    st.session_state[_REPEATS] = [
        f"{original.name or 'That text'} is already in the library, as {source_id}."
        for original, source_id, is_new in added
        if not is_new
    ]
    start(project, "Reading the sources", tasks.import_sources)


def state_badge(entry: Entry) -> Html:
    if entry.problem:
        return tag("span", "cp-badge cp-error", icon("error"), "Not readable")
    if entry.waiting:
        return tag("span", "cp-badge cp-info", icon("schedule"), "Waiting")
    return tag("span", "cp-badge cp-good", icon("check"), "Read")


def source_row(project: Project, entry: Entry) -> None:
    document = None if entry.sentences or not entry.digest else project.library.document(entry.id)
    listed = document.bibliography if document and document.is_bibliography else ()
    facts = [
        f"id: {entry.id}",
        counted(entry.pages, "page") if entry.pages else "",
        counted(entry.sentences, "sentence") if entry.digest and not listed else "",
        f"a bibliography of {counted(len(listed), 'work')}, which ties citations to files" if listed else "",
        f"also added as {', '.join(entry.aliases)}" if entry.aliases else "",
    ]
    with st.container(border=True, key=f"card-{entry.sha256}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            show(
                state_badge(entry),
                tag("div", "", tag("strong", "", entry.title), muted(" · ".join(filter(None, facts)))),
                classes="cp-source",
            )
            if entry.digest and st.button(
                "View", key=f"view-{entry.sha256}", icon=":material/article:", type="tertiary"
            ):
                view(project, entry)
            if st.button("Remove", key=f"remove-{entry.sha256}", icon=":material/delete:", type="tertiary"):
                remove(project, entry)
        if entry.problem:
            notice(entry.problem, "error")
        for warning in entry.warnings:
            notice(warning, "warning")
        if any(map(ocr_would_help, (entry.problem or "", *entry.warnings))):
            offer_ocr(project, entry)
        if abstracts := sum(bool(work.abstract) for work in listed):
            task_button(
                project,
                f"Add its {abstracts:,} abstracts as sources" if abstracts > 1 else "Add its abstract as a source",
                "Adding abstracts",
                lambda project, _: project.library.add_abstracts(entry.id),
                key=f"abstracts-{entry.sha256}",
                help="For the works that have no file here. Those that your draft cites are added by an audit anyway.",
            )


def offer_ocr(project: Project, entry: Entry) -> None:
    if not ocr.is_installed():
        show(muted(f"OCR is an optional extra, and is not installed. {ocr.HOW_TO_INSTALL}"))
        return
    task_button(
        project,
        "Read with OCR",
        "Reading with OCR",
        lambda project, progress: project.library.read(entry.id, progress),
        key=f"ocr-{entry.sha256}",
        icon=":material/document_scanner:",
        help="It runs on this machine, and takes a few seconds a page.",
    )


@st.dialog("Remove this source?")
def remove(project: Project, entry: Entry) -> None:
    show(tag("strong", "", entry.title), " will leave the library. Claims that cite it will be unchecked.")
    if st.button("Remove it", type="primary"):
        project.library.remove(entry.id)
        st.rerun()


@st.dialog("What was read", width="large")
def view(project: Project, entry: Entry) -> None:
    document = project.library.document(entry.id)
    if document is None:
        notice("This source is no longer in the library.")
        return
    facts = [entry.name, ", ".join(document.authors), str(document.year or ""), document.doi or ""]
    show(tag("h2", "", entry.title), muted(" · ".join(filter(None, facts))), classes="cp-section")
    found = {sentence.role for sentence in document.sentences}
    parts = {label: roles for label, roles in _PARTS.items() if found.intersection(roles)}
    for tab, roles in zip(st.tabs(list(parts)), parts.values(), strict=True):
        with tab, st.container(height=460, border=False):
            apart = None if Role.BODY in roles else callout("This part is kept apart from the body.")
            show(apart, *paragraphs(document, roles), classes="cp-text")


def paragraphs(document: Document, roles: tuple[Role, ...]) -> list[Html]:
    made, last_page = [], None
    told = (s for s in document.sentences if s.role is not Role.FURNITURE or s.role in roles)
    # The rows of a table stay together.
    for (page, role, _), grouped in groupby(told, key=lambda s: (s.page, s.role, s.role is Role.TABLE or s.paragraph)):
        if role not in roles:
            continue
        if page != last_page:
            made.append(tag("div", "cp-label", f"Page {page}"))
            last_page = page
        texts = [sentence.text for sentence in grouped]
        if role is Role.TABLE:
            made.append(table(texts))
        else:
            made.append(tag("h3", "", texts[0].lstrip("# ")) if role is Role.HEADING else tag("p", "", " ".join(texts)))
    return made


def source_list(project: Project, entries: tuple[Entry, ...]) -> None:
    unreadable = sum(entry.problem is not None for entry in entries)
    with st.container(horizontal=True, vertical_alignment="center"):
        show(
            tag("strong", "", counted(len(entries), "source")), f" · {unreadable} not readable" if unreadable else None
        )
        if any(entry.waiting for entry in entries) and not busy(project):
            task_button(project, "Read the waiting files", "Reading the sources", tasks.import_sources, primary=True)
        link(REVIEW, "Review a draft")
    # Files that need attention come first.
    ordered = sorted(entries, key=lambda entry: entry.problem is None)
    first = 0
    if len(ordered) > _PAGE_SIZE:
        starts = range(0, len(ordered), _PAGE_SIZE)
        first = st.selectbox("Showing", starts, format_func=lambda n: f"{n + 1} to {min(n + _PAGE_SIZE, len(ordered))}")
    for entry in ordered[first : first + _PAGE_SIZE]:
        source_row(project, entry)


def main() -> None:
    project = begin(LIBRARY, "What are my sources, and were they read properly?")
    entries = project.library.entries()
    sources, adding = st.columns([2, 1], gap="large")
    with adding, st.container(border=True, key="card-intake"):
        show(tag("strong", "", "Add sources"), muted(_FORMATS))
        intake("source", partial(receive, project), several=True)
        # Kept while the files are being read, since each one read redraws the page.
        for message in st.session_state.get(_REPEATS, []):
            notice(message)
        if not busy(project):
            st.session_state[_REPEATS] = []
    with sources:
        if entries:
            source_list(project, entries)
        else:
            empty_state(LIBRARY.icon, "No sources yet", "Upload the papers that your draft cites, or should cite.")


main()
