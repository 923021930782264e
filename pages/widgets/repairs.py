"""Proposed repairs, each to accept, reject or undo."""

from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Claim
from engine.workspace import tasks, writing_tasks
from engine.workspace.projects import Project
from engine.workspace.repairs import Decision, Sheet
from engine.writing.proposal import Proposal
from pages.widgets.changes import name_of, searches_of, word_diff
from pages.widgets.frame import empty_state
from pages.widgets.jobs import busy, start, task_button
from pages.widgets.markup import callout, counted, icon, muted, notice, show, tag
from pages.widgets.quotations import quotation
from pages.widgets.saving import saving
from pages.widgets.sending import sending_note
from pages.widgets.verdicts import badge


def repairs_view(project: Project, sheet: Sheet | None, failing: int) -> None:
    if sheet is None:
        _invitation(project, failing)
        return
    proposals, waiting = sheet.repairs.proposals, sheet.having(None)
    edits = [proposal for proposal in waiting if not proposal.deletes]
    with st.container(horizontal=True, vertical_alignment="center"):
        counts = (f"{len(sheet.having(decision))} {decision}" for decision in Decision if sheet.having(decision))
        show(
            tag("strong", "", f"{counted(len(waiting), 'repair')} to decide"),
            muted(" · ".join(counts) or "Each has passed the audit."),
        )
        if len(edits) > 1:
            label = f"Accept all {len(edits)}" + " but deletions" * (len(edits) < len(waiting))
            st.button(
                label, icon=":material/done_all:", on_click=saving(_decide), args=(project, edits, Decision.ACCEPTED)
            )
        task_button(project, "Propose again", "Proposing repairs", writing_tasks.propose, icon=":material/refresh:")
    if not sheet.complete and not busy(project):
        notice("This list was cut short. “Propose again” looks at every sentence.", "warning")
    for warning in sheet.repairs.warnings:
        notice(warning, "warning")
    if sheet.complete and not proposals:
        empty_state("task_alt", "Nothing to repair", "No sentence of this version fails the audit.")
    for proposal in proposals:
        with st.container(border=True, key=f"card-repair-{proposal.start}"):
            change, evidence = st.columns([3, 2], gap="large")
            with change:
                _proposal(project, sheet, proposal, "list")
            with evidence:
                show(*map(quotation, proposal.evidence[:2]), classes="cp-grounds")


def _invitation(project: Project, failing: int) -> None:
    if not failing:
        empty_state("task_alt", "Nothing to repair", "No sentence of this version fails the audit.")
        return
    advice = "Citeproof looks for the smallest edit that passes the audit. Nothing changes until you accept it."
    empty_state("auto_fix_high", f"{counted(failing, 'claim')} could be repaired", advice)
    with st.container(horizontal_alignment="center"):
        task_button(project, "Propose repairs", "Proposing repairs", writing_tasks.propose, primary=True)
        show(sending_note(project.settings()), classes="cp-centred")


def repair_of(project: Project, sheet: Sheet | None, claim: Claim) -> None:
    """Beside a claim's verdict: the repair that is proposed for it, or that it came from."""
    for proposal in sheet.repairs.proposals if sheet else ():
        if sheet and claim.text in (
            proposal.after if sheet.decision(proposal) is Decision.ACCEPTED else proposal.before
        ):
            with st.container(key="repair-beside", gap="xsmall"):
                _proposal(project, sheet, proposal, "beside")
            return


def _proposal(project: Project, sheet: Sheet, proposal: Proposal, place: str) -> None:
    decision = sheet.decision(proposal)
    verdicts = dict.fromkeys(claim.verdict for claim in proposal.claims)
    warnings = dict.fromkeys(warning for claim in proposal.claims for warning in claim.warnings)
    title = "Delete it: no source backs it" if proposal.deletes else name_of(proposal)
    show(
        tag(
            "div",
            "cp-change",
            badge(proposal.verdict),
            icon("arrow_forward"),
            *map(badge, verdicts),
            tag("strong", "", title),
        ),
        word_diff(proposal.before, proposal.after),
        muted(proposal.explanation) if place == "list" else None,
        searches_of(proposal),
        *(callout(warning, "warning") for warning in warnings),
        classes="cp-repair" + " cp-rejected" * (decision is Decision.REJECTED),
    )

    def button(label: str, choice: Decision | None, symbol: str, primary: bool = False) -> None:
        st.button(
            label,
            key=f"{place}-{label}-{proposal.start}",
            type="primary" if primary else "secondary",
            icon=f":material/{symbol}:",
            on_click=saving(_decide),
            args=(project, [proposal], choice),
        )

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if decision is None:
            button("Accept", Decision.ACCEPTED, "check", primary=not proposal.deletes)
            button("Reject", Decision.REJECTED, "close")
        else:
            button("Undo", None, "undo")
            tone = "cp-good" if decision is Decision.ACCEPTED else "cp-info"
            show(tag("span", f"cp-badge {tone}", decision.capitalize()))


def _decide(project: Project, proposals: Sequence[Proposal], decision: Decision | None) -> None:
    if project.repairs.decide(proposals, decision):
        start(project, "Auditing the new version", tasks.audit)
