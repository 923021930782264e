"""Which sentences of my draft can I trust, and what do I do about the rest?"""

from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Claim, Report, Verdict
from engine.workspace import tasks
from engine.workspace.drafts import Draft
from engine.workspace.projects import Project
from engine.workspace.results import AUDIT, Result
from engine.writing.checking import fails
from pages.widgets.confidence import doubt_stepper
from pages.widgets.draft_tools import change_draft, download_button, draft_intake
from pages.widgets.evidence import evidence_panel
from pages.widgets.frame import begin, empty_state, link
from pages.widgets.jobs import busy, task_button
from pages.widgets.markup import counted, muted, notice, show, tag, when
from pages.widgets.navigation import LIBRARY, MATCHING, REVIEW
from pages.widgets.prose import prose
from pages.widgets.repairs import repair_of, repairs_view
from pages.widgets.session import choose_sentence, chosen_sentence
from pages.widgets.strictness import strictness_menu
from pages.widgets.ties import citation_ties


def first_draft(project: Project) -> None:
    _, middle, _ = st.columns([1, 3, 1])
    with middle:
        advice = "Upload or paste the text that you want checked. If it has no citations, Citeproof can add them."
        empty_state("edit_document", "Add your draft", advice)
        with st.container(border=True, key="card-intake"):
            draft_intake(project)


def headline(claims: Sequence[Claim]) -> str:
    checkable = [claim for claim in claims if claim.verdict is not Verdict.NOT_A_CLAIM]
    if not checkable:
        return "This draft makes no checkable claim"
    passing = sum(claim.verdict.passes for claim in checkable)
    return f"{passing} of {counted(len(checkable), 'claim')} {'passes' if passing == 1 else 'pass'}"


def toolbar(project: Project, draft: Draft, shown: Draft, audit: Result[Report] | None, has_sources: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        about = [shown.version.name or "Pasted text", f"version {shown.version.number}"]
        if audit:
            about.append(f"audited {when(audit.made_at)}")
        title = headline(audit.value.claims) if audit else "Not audited yet"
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


def chosen_claim(claims: Sequence[Claim]) -> Claim | None:
    """The claim at the chosen offset, or else the worst one."""
    offset = chosen_sentence()
    held = [claim for claim in claims if offset is not None and claim.start <= offset < claim.end]
    if held:
        return max(held, key=lambda claim: claim.start)
    worst = min(claims, key=lambda claim: list(Verdict).index(claim.verdict), default=None)
    choose_sentence(worst.start if worst else None)
    return worst


def next_step(project: Project, draft: Draft, has_sources: bool) -> None:
    if not has_sources:
        empty_state(LIBRARY.icon, "Add sources first", "There is nothing to check this draft against yet.", LIBRARY)
    elif busy(project):
        advice = "The verdicts will appear here. The first run also downloads the models, which takes a few minutes."
        empty_state("hourglass_top", "Working on it", advice)
    elif draft.has_citations:
        empty_state("rule", "Ready to audit", "Choose “Audit” to check each claim against the source that it cites.")
    else:
        advice = "Choose “Cite, then audit” to find a source for each sentence, and check it."
        empty_state("add_link", "This draft has no citations", advice)


def main() -> None:
    project = begin(REVIEW, "Which sentences of my draft can I trust, and what do I do about the rest?")
    draft = project.drafts.current()
    if draft is None:
        first_draft(project)
        return
    audit, has_sources = project.result(AUDIT), bool(project.library.entries())
    shown = draft if audit is None or audit.version == draft.version.number else project.drafts.get(audit.version)
    toolbar(project, draft, shown, audit, has_sources)
    with st.container(key="review-notices"):
        if audit and audit.changed and not busy(project):
            older = f" You are looking at version {audit.version}; the draft is now at version {draft.version.number}."
            notice(audit.staleness + (older if shown is not draft else ""), "warning")
        for warning in (*draft.document.warnings, *(audit.value.warnings if audit else ())):
            notice(warning, "warning")
    with st.container(key="review-ties"):
        if audit and shown is draft:
            citation_ties(project, audit.version, audit.value.ties)

    claims, sheet = audit.value.claims if audit else (), project.repairs.current()
    failing = sum(map(fails, claims))
    # Always one container, so that the draft below keeps its state.
    with st.container(key="review-view"):
        views, view = ["Verdicts", "Repairs"], "Verdicts"
        if sheet or failing:
            view = st.segmented_control(
                "View", views, default=view, required=True, key="view", label_visibility="collapsed"
            )
    if view == "Repairs":
        repairs_view(project, sheet, failing)
        return
    chosen = chosen_claim(claims) if claims else None
    text, side = st.columns([3, 2], gap="medium")
    with text:
        prose(shown.document, claims, chosen)
    with side, st.container(border=True, key="sticky-evidence", gap="xsmall"):
        if audit is None:
            next_step(project, draft, has_sources)
        elif chosen is None:
            show(muted("No sentence was found to check. Choose “Change draft” to add another text."))
        else:
            doubt_stepper(claims, chosen, project.settings().audit.confident)
            repair_of(project, sheet, chosen)
            evidence_panel(project, chosen, audit.value.text)
            if chosen.verdict is not Verdict.NOT_A_CLAIM:
                link(MATCHING, "See this sentence's matching")


main()
