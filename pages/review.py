"""Which sentences of my draft can I trust, and what do I do about the rest?"""

import streamlit as st

from engine.audit.report import Verdict
from engine.export import overview_html
from engine.signoff.overview import headline, overview_of
from engine.workspace import tasks
from engine.workspace.drafts import Draft
from engine.workspace.projects import Project
from engine.writing.checking import fails
from pages.widgets import references
from pages.widgets.arriving import arriving_verdicts
from pages.widgets.desk.controls import progress_bar
from pages.widgets.desk.panel import claim_panel
from pages.widgets.desk.state import Desk, desk_of
from pages.widgets.draft_tools import change_draft, download_button, draft_intake
from pages.widgets.exports import export_menu
from pages.widgets.frame import begin, empty_state
from pages.widgets.jobs import busy, task_button
from pages.widgets.markup import muted, notice, show, tag, when
from pages.widgets.navigation import LIBRARY, REVIEW
from pages.widgets.prose import blocks, prose
from pages.widgets.repairs import repairs_view
from pages.widgets.strictness import strictness_menu


def first_draft(project: Project) -> None:
    _, middle, _ = st.columns([1, 3, 1])
    with middle:
        advice = "Upload or paste the text that you want checked. If it has no citations, Citeproof can add them."
        empty_state("edit_document", "Add your draft", advice)
        with st.container(border=True, key="card-intake"):
            draft_intake(project)


def toolbar(desk: Desk, draft: Draft, failing: int) -> None:
    project, audit, has_sources = desk.project, desk.audit, bool(desk.entries)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        name = desk.record.provenance.draft_file.name if audit else draft.version.name
        about = [name or "Pasted text", f"version {audit.version if audit else draft.version.number}"]
        if audit:
            about.append(f"audited {when(audit.made_at)}")
        title = headline(standing.verdict for standing in desk.record.counted) if audit else "Not audited yet"
        show(tag("strong", "", title), tag("span", "cp-muted", " · ".join(about)), classes="cp-summary")
        due = audit is None or bool(audit.changed)
        uncited = due or (audit is not None and any(claim.verdict is Verdict.UNCITED for claim in audit.value.claims))
        if has_sources and uncited:
            task_button(
                project,
                "Cite, then audit",
                "Citing and auditing",
                tasks.cite_then_audit,
                primary=not draft.has_citations,
                icon=":material/add_link:",
                help="Adds citations to the sentences that have none, as a new version of the draft.",
            )
        if has_sources and due:
            label = "Audit again" if audit else "Audit"
            task_button(project, label, "Auditing", tasks.audit, primary=draft.has_citations, icon=":material/rule:")
        if has_sources:
            strictness_menu(project)
        if st.button("Change draft", icon=":material/edit_document:"):
            change_draft(project)
        download_button(draft)
        export_menu(project, draft, audit is not None, lacks_repairs=bool(failing) and desk.sheet is None)


def next_step(project: Project, draft: Draft, has_sources: bool) -> None:
    if not has_sources:
        empty_state(LIBRARY.icon, "Add sources first", "There is nothing to check this draft against yet.", LIBRARY)
    elif busy(project):
        arriving_verdicts(project, draft)
    elif draft.has_citations:
        empty_state("rule", "Ready to audit", "Choose “Audit” to check each claim against the source that it cites.")
    else:
        advice = "Choose “Cite, then audit” to find a source for each sentence, and check it."
        empty_state("add_link", "This draft has no citations", advice)


def notices(desk: Desk, draft: Draft) -> None:
    audit = desk.audit
    is_older = audit is not None and audit.version != draft.version.number
    with st.container(key="review-notices"):
        if audit and audit.changed and not busy(desk.project):
            older = f" You are looking at version {audit.version}; the draft is now at version {draft.version.number}."
            notice(audit.staleness + older * is_older, "warning")
        for warning in (*draft.document.warnings, *(audit.value.warnings if audit else ())):
            notice(warning, "warning")
    with st.container(key="review-ties"):
        if audit and not audit.changed and st.session_state.get("view") != references.VIEW:
            references.untied_notice(audit.value.ties)


def overview(desk: Desk) -> None:
    figures = overview_of(desk.record)
    show(
        overview_html.figures(figures),
        *overview_html.tallies(figures),
        *overview_html.undecided(figures),
        *overview_html.removed_claims(desk.record),
        classes="cp-card cp-overview",
    )


def verdicts(desk: Desk, draft: Draft) -> None:
    chosen = desk.chosen() if desk.audit else None
    text, side = st.columns(2, gap="medium")
    with text:
        if desk.audit:
            prose(desk.blocks, desk.record.standings, chosen)
        else:
            prose(blocks(draft.document, ()))
    with side, st.container(border=True, key="sticky-desk", gap="xsmall"):
        if desk.audit is None:
            next_step(desk.project, draft, bool(desk.entries))
        elif chosen is None:
            show(muted("No sentence was found to check. Choose “Change draft” to add another text."))
        else:
            claim_panel(desk, chosen)


def main() -> None:
    project = begin(REVIEW, "Which sentences of my draft can I trust, and what do I do about the rest?")
    desk = desk_of(project)
    if desk.draft is None:
        first_draft(project)
        return
    failing = sum(map(fails, desk.audit.value.claims)) if desk.audit else 0
    toolbar(desk, desk.draft, failing)
    notices(desk, desk.draft)
    # Always one container, so that the draft below keeps its state.
    with st.container(key="review-view", horizontal=True, vertical_alignment="center"):
        views = ["Verdicts", references.VIEW, *(["Repairs", "Overview"] if desk.audit else [])]
        if st.session_state.get("view") not in views:
            st.session_state["view"] = views[0]
        view = st.segmented_control("View", views, required=True, key="view", label_visibility="collapsed")
        if desk.audit and view == "Verdicts" and desk.record.standings:
            progress_bar(desk)
    if view == "Repairs":
        repairs_view(project, desk.sheet, failing)
    elif view == references.VIEW:
        references.references_view(desk, desk.draft)
    elif view == "Overview":
        overview(desk)
    else:
        verdicts(desk, desk.draft)


main()
