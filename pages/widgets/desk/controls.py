"""The desk's buttons: progress above the draft, and moving and deciding above the evidence."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.audit.report import Verdict
from engine.export import phrases
from engine.export.looks import LOOKS
from engine.signoff.decisions import Act
from engine.signoff.queue import confident_passes
from engine.signoff.standing import Standing, Status
from engine.workspace.decisions import MAX_NOTE_LENGTH, MAX_REVIEWER_LENGTH
from pages.widgets.desk import actions
from pages.widgets.desk.actions import Tool
from pages.widgets.desk.state import Desk, key_of
from pages.widgets.markup import show, tag
from pages.widgets.saving import saving
from pages.widgets.session import choose_sentence

_PASS_HELP = "Confirms each confident pass that has no warning, no counter-evidence, no note and no decision."


def progress_bar(desk: Desk) -> None:
    counts, project = Counter(standing.status for standing in desk.record.counted), desk.project
    shares = (tag("span", "", data_status=s, style=f"flex-grow:{counts[s]}") for s in Status if counts[s])
    show(phrases.progress(desk.record), tag("div", "cp-signed", *shares, aria_hidden="true"), classes="cp-decided")
    if passes := confident_passes(desk.record.standings, desk.confident):
        label = f"Confirm {len(passes):,} confident pass" + "es" * (len(passes) > 1)
        st.button(
            label,
            icon=":material/done_all:",
            help=_PASS_HELP,
            on_click=saving(actions.confirm_passes),
            args=(project, passes),
        )
    st.session_state.setdefault(actions.NAME_FIELD, actions.reviewer(project))
    st.text_input(
        "Your name",
        key=actions.NAME_FIELD,
        placeholder="Your name",
        max_chars=MAX_REVIEWER_LENGTH,
        icon=":material/person:",
        label_visibility="collapsed",
        width=200,
        on_change=saving(actions.remember_reviewer),
        args=(project,),
    )


def controls(desk: Desk, standing: Standing, tool: Tool | None) -> None:
    project, claim = desk.project, f"{key_of(standing)}-{standing.claim.verdict}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="desk-moves"):
        _moves(desk, standing)
        _button("Edit", "E", actions.take_tool, standing, Tool.EDIT, type="tertiary")
        _button("Search", "S", actions.take_tool, standing, Tool.SEARCH, type="tertiary")
        last = actions.last_action(project)
        _button("Undo", "U", actions.undo, project, last, type="tertiary", disabled=not last, key="undo-last")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="desk-rulings"):
        # Beside a person's verdict, a bare "Confirm" would not say whose is meant.
        label = "Confirm Citeproof's" if standing.status is Status.OVERRULED else "Confirm"
        _button(label, "Y", actions.rule, project, standing, Act.CONFIRMED, type="primary", key=f"confirm-{claim}")
        _button("Overrule", "O", actions.take_tool, standing, Tool.OVERRULE)
        _button("Defer", "D", actions.rule, project, standing, Act.DEFERRED, key=f"defer-{claim}")
        _note(desk, standing)
    with st.container(horizontal=True, gap="xxsmall", key="desk-verdicts"):
        if tool is Tool.OVERRULE:
            _verdicts(desk, standing, claim)


def _moves(desk: Desk, standing: Standing) -> None:
    starts = [other.claim.start for other in desk.queue]
    at = starts.index(standing.claim.start) if standing.counts else None
    before = starts[at - 1] if at else None
    after = next(iter(starts[0 if at is None else at + 1 :]), None)
    _button("Previous", "K", choose_sentence, before, type="tertiary", disabled=before is None)
    _button("Next", "J", choose_sentence, after, type="tertiary", disabled=after is None)
    place = "Not in the queue" if at is None else f"{at + 1:,} of {len(starts):,}"
    waiting = sum(not other.status.is_settled for other in desk.record.counted)
    show(f"{place} · {waiting:,} to decide", classes="cp-muted cp-place")


def _note(desk: Desk, standing: Standing) -> None:
    key = f"note-{key_of(standing)}-{standing.note.id if standing.note else 0}"
    has_name = actions.reviewer(desk.project)
    with st.container(key="note"):
        st.text_input(
            "Note",
            standing.note_text,
            max_chars=MAX_NOTE_LENGTH,
            key=key,
            placeholder="Add a note (N)" if has_name else "A note needs your name",
            disabled=not has_name,
            autocomplete="off",
            label_visibility="collapsed",
            on_change=saving(actions.note),
            args=(desk.project, standing, key),
        )


def _verdicts(desk: Desk, standing: Standing, claim: str) -> None:
    """A verdict has the same digit for every claim."""
    for digit, verdict in enumerate(Verdict, 1):
        ruling = desk.project, standing, Act.OVERRULED, verdict
        is_own = verdict is standing.claim.verdict
        _button(LOOKS[verdict].label, str(digit), actions.rule, *ruling, disabled=is_own, key=f"as-{verdict}-{claim}")
    _button("Cancel", "Esc", actions.put_tool_away, type="tertiary")


def _button(label: str, shortcut: str, action: Callable[..., None], *arguments: object, **options: Any) -> None:
    st.button(label, shortcut=shortcut, on_click=saving(action), args=arguments, **options)
