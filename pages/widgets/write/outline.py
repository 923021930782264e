"""Editing a review's outline. Every change is saved at once."""

import hashlib
from collections.abc import Sequence

import streamlit as st

from engine.workspace.projects import Project
from engine.writing.outline import Subsection
from pages.widgets.jobs import busy
from pages.widgets.markup import muted, show, tag
from pages.widgets.saving import saving

_ROUND = "outline-round"
_WIDTHS = [4, 6, 1.6]


def outline_editor(project: Project, outline: Sequence[Subsection]) -> None:
    locked, rows = busy(project), list(outline)
    # The boxes keep their keys while the user types, and get new ones when the outline changes in any other way.
    if st.session_state.get(f"{_ROUND}-shown") != rows:
        st.session_state[_ROUND] = hashlib.sha256(repr((rows, st.session_state.get(_ROUND))).encode()).hexdigest()[:8]
    st.session_state[f"{_ROUND}-shown"], prefix = rows, st.session_state[_ROUND]

    def typed() -> list[Subsection]:
        boxes = (
            (st.session_state[f"{prefix}-heading-{at}"], st.session_state[f"{prefix}-covers-{at}"])
            for at in range(len(rows))
        )
        return [
            Subsection(heading.strip(), tuple(filter(None, map(str.strip, covers.replace("；", ";").split(";")))))
            for heading, covers in boxes
        ]

    def save_text() -> None:
        st.session_state[f"{_ROUND}-shown"] = typed()
        project.writings.save_outline(typed())

    def reorder(places: Sequence[int], added: Sequence[Subsection] = ()) -> None:
        project.writings.save_outline([*(typed()[at] for at in places), *added])

    for column, title in zip(st.columns(_WIDTHS), ("Heading", "What it covers"), strict=False):
        with column:
            show(tag("div", "cp-label", title))
    every = list(range(len(rows)))
    for at, row in enumerate(rows):
        heading, covers, tools = st.columns(_WIDTHS, vertical_alignment="center")
        for column, name, value in ((heading, "heading", row.heading), (covers, "covers", "; ".join(row.covers))):
            column.text_input(
                f"{name.capitalize()} {at + 1}",
                value,
                key=f"{prefix}-{name}-{at}",
                placeholder="A new heading" if name == "heading" else "Left empty, the heading says what to look for",
                on_change=saving(save_text),
                disabled=locked,
                label_visibility="collapsed",
            )
        moves = {
            "arrow_upward": ("Move up", [*every[: at - 1], at, at - 1, *every[at + 1 :]], at == 0),
            "arrow_downward": ("Move down", [*every[:at], at + 1, at, *every[at + 2 :]], at == every[-1]),
            "delete": ("Remove", [other for other in every if other != at], False),
        }
        with tools, st.container(horizontal=True, horizontal_alignment="right", gap="small"):
            for symbol, (hint, places, idle) in moves.items():
                st.button(
                    f":material/{symbol}:",
                    key=f"{symbol}-{at}",
                    help=hint,
                    type="tertiary",
                    disabled=locked or idle,
                    on_click=saving(reorder),
                    args=(places,),
                )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Add a subsection",
            icon=":material/add:",
            disabled=locked,
            on_click=saving(reorder),
            args=(every, [Subsection("")]),
        )
        show(muted("A subsection covers events of the graph, or any words, with semicolons between them."))
