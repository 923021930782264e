"""What the desk's buttons do. Each is given the claim as it was shown, so a decision is on what the reviewer saw."""

from collections.abc import Sequence
from enum import StrEnum

import streamlit as st

from engine.audit.report import Verdict
from engine.core.document import Passage
from engine.core.errors import InputError
from engine.export.phrases import deed
from engine.signoff.decisions import Act, Decision, Signed
from engine.signoff.queue import confident_passes
from engine.signoff.standing import Standing
from engine.workspace.projects import Project
from pages.widgets.desk.keys import focus
from pages.widgets.desk.state import desk_of, key_of
from pages.widgets.markup import Tone, counted
from pages.widgets.session import choose_sentence

NAME_FIELD = "reviewer"

_REVIEWER = "desk-reviewer"
_TOOL = "desk-tool"
_MESSAGE = "desk-message"


class Tool(StrEnum):
    OVERRULE = "overrule"
    EDIT = "edit"
    SEARCH = "search"


def reviewer(project: Project) -> str:
    """Streamlit forgets a field that is not shown, so the tab keeps its own copy."""
    if NAME_FIELD in st.session_state:
        st.session_state[_REVIEWER] = st.session_state[NAME_FIELD].strip()
    return str(st.session_state[_REVIEWER] if _REVIEWER in st.session_state else project.decisions.last_reviewer())


def remember_reviewer(project: Project) -> None:
    project.decisions.remember_reviewer(reviewer(project))


def tool_for(standing: Standing) -> Tool | None:
    """Moving to another claim puts the tool away."""
    claim, tool = st.session_state.get(_TOOL, (None, None))
    if claim != key_of(standing):
        put_tool_away()
    return tool if claim == key_of(standing) else None


def take_tool(standing: Standing, tool: Tool) -> None:
    st.session_state[_TOOL] = key_of(standing), tool
    focus(f"tool-{tool}")


def put_tool_away() -> None:
    st.session_state.pop(_TOOL, None)


def say(message: str, tone: Tone = "warning") -> None:
    st.session_state[_MESSAGE] = message, tone


def said() -> tuple[str, Tone] | None:
    message: tuple[str, Tone] | None = st.session_state.pop(_MESSAGE, None)
    return message


def rule(project: Project, seen: Standing, act: Act, verdict: Verdict | None = None) -> None:
    """Confirm, overrule or defer, and go on to the next claim that waits."""
    before = _now(project, seen).ruling
    decision = Decision(act, seen.subject, verdict)
    is_repeat = before is not None and (before.decision, before.reviewer) == (decision, reviewer(project))
    if not is_repeat and not _sign(project, [decision]):
        return
    put_tool_away()
    if before and before != seen.ruling and not is_repeat:
        say(f"{before.reviewer} decided this meanwhile: {deed(before)}. Yours stands now, and the history has both.")
    elif following := desk_of(project).following(_now(project, seen)):
        choose_sentence(following.claim.start)


def confirm_passes(project: Project, seen: Sequence[Standing]) -> None:
    """Only those that were offered, and that nobody has decided since."""
    desk, offered = desk_of(project), {standing.subject for standing in seen}
    passes = [s for s in confident_passes(desk.record.standings, desk.confident) if s.subject in offered]
    if passes and _sign(project, [Decision(Act.CONFIRMED, standing.subject, in_bulk=True) for standing in passes]):
        say(f"Confirmed {counted(len(passes), 'claim')}. Undo takes that back.", "info")


def note(project: Project, seen: Standing, field: str) -> None:
    text = st.session_state[field].strip()
    if text != seen.note_text:
        _sign(project, [Decision(Act.NOTED, seen.subject, note=text)])


def pick(project: Project, seen: Standing, passage: Passage, work: str) -> None:
    if _sign(project, [Decision(Act.PICKED, seen.subject, passage=passage, passage_work=work)]):
        put_tool_away()


def last_action(project: Project) -> list[Signed]:
    """The newest of this tab's actions that still stands."""
    standing: dict[str, list[Signed]] = {}
    for line in desk_of(project).record.log:
        if not line.undone_at:
            standing.setdefault(line.action, []).append(line)
    return next((standing[action] for action in reversed(_actions(project)) if action in standing), [])


def undo(project: Project, lines: Sequence[Signed]) -> None:
    """Goes to the claim, so that the reviewer sees what came back."""
    if not _has_name(project):
        return
    desk = desk_of(project)
    desk.deciding(lambda: project.decisions.undo(lines, reviewer(project)))
    if len(lines) > 1:
        say(f"Undid {len(lines):,} decisions.", "info")
    elif standing := desk.record.standing_of(lines[0].decision.subject):
        choose_sentence(standing.claim.start)


def _sign(project: Project, decisions: Sequence[Decision]) -> bool:
    if not _has_name(project):
        return False
    try:
        action = desk_of(project).deciding(lambda: project.decisions.sign(decisions, reviewer(project)))
    except InputError as error:
        say(str(error))
        return False
    _actions(project).append(action)
    return True


def _has_name(project: Project) -> bool:
    if not reviewer(project):
        say("Enter your name first. It is recorded with each decision.")
        focus(NAME_FIELD)
    return bool(reviewer(project))


def _now(project: Project, seen: Standing) -> Standing:
    return desk_of(project).record.standing_of(seen.subject) or seen


def _actions(project: Project) -> list[str]:
    actions: list[str] = st.session_state.setdefault(f"desk-actions-{project.project_id}", [])
    return actions
