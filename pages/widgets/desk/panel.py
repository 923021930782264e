"""The panel beside the draft: one claim, what people have made of it, and its evidence."""

import streamlit as st

from engine.audit.report import Verdict
from engine.export import phrases
from engine.export.looks import in_words
from engine.export.markup import emphasised
from engine.signoff.decisions import Signed
from engine.signoff.standing import Standing, Status
from pages.widgets.desk import actions
from pages.widgets.desk.actions import Tool
from pages.widgets.desk.controls import controls
from pages.widgets.desk.evidence import evidence
from pages.widgets.desk.keys import keyboard
from pages.widgets.desk.state import Desk, key_of
from pages.widgets.desk.tools import editor, source_search
from pages.widgets.frame import link
from pages.widgets.jobs import busy
from pages.widgets.markup import callout, icon, muted, notice, show, tag
from pages.widgets.navigation import MATCHING
from pages.widgets.repairs import repair_of
from pages.widgets.saving import saving
from pages.widgets.verdicts import badge


def claim_panel(desk: Desk, standing: Standing) -> None:
    tool = actions.tool_for(standing)
    with st.container(key="desk-controls", gap="xsmall"):
        controls(desk, standing, tool)
        keyboard(f"{key_of(standing)}-{tool}")
        _messages(desk)
    with st.container(key="evidence", gap="xxsmall"):
        _verdicts(desk, standing)
        with st.container(key="desk-decision", gap="xxsmall"):
            _decision(desk, standing)
        if tool is Tool.EDIT:
            editor(desk, standing)
        elif tool is Tool.SEARCH:
            source_search(desk, standing)
        with st.container(key="desk-grounds", gap="xxsmall"):
            if tool is not Tool.SEARCH:
                repair_of(desk.project, desk.sheet, standing.claim)
                evidence(desk, standing)
            if standing.claim.verdict is not Verdict.NOT_A_CLAIM:
                link(MATCHING, "See this sentence's matching")


def _messages(desk: Desk) -> None:
    with st.container(key="desk-messages"):
        if message := actions.said():
            notice(*message)
        elif desk.audit and "draft" in desk.audit.changed and busy(desk.project):
            notice("Checking the new version. You can go on deciding meanwhile.")
        elif desk.record.counted and all(standing.status.is_settled for standing in desk.record.counted):
            notice("Every claim is decided. “Export”, above, makes the record.")


def _verdicts(desk: Desk, standing: Standing) -> None:
    claim = standing.claim
    confidence = None if claim.verdict is Verdict.NOT_A_CLAIM else claim.confidence
    overruled = (icon("arrow_forward"), badge(standing.verdict)) if standing.status is Status.OVERRULED else ()
    show(
        tag(
            "div",
            "cp-row cp-verdict",
            tag("span", "cp-verdicts", badge(claim.verdict), *overruled),
            None if confidence is None else tag("span", "cp-muted", in_words(confidence, desk.confident)),
        ),
        tag("p", "cp-claim", *emphasised(desk.emphasis, claim.start, claim.end)),
        tag("p", "cp-explanation", claim.explanation),
    )


def _decision(desk: Desk, standing: Standing) -> None:
    for line in standing.latest:
        _line(desk, standing, line)
    if standing.stale:
        show(callout(phrases.staleness(standing), "warning"))
    if len(standing.history) > len(standing.latest):
        past = (tag("li", "", phrases.deed(line), muted(phrases.signature(line))) for line in standing.history)
        show(tag("details", "cp-more", tag("summary", "", "History"), tag("ol", "cp-history", *past)))


def _line(desk: Desk, standing: Standing, line: Signed) -> None:
    words = "Chose the passage below as evidence" if line is standing.pick else phrases.deed(line)
    with st.container(horizontal=True, vertical_alignment="center", key=f"signed-{line.id}"):
        is_stale = standing.stale and line is standing.ruling
        show(tag("s" if is_stale else "strong", "", words), muted(phrases.signature(line)))
        st.button(
            "Undo", key=f"undo-{line.id}", type="tertiary", on_click=saving(actions.undo), args=(desk.project, [line])
        )
