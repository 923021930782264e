"""Merging two events, and the list of corrections with their undo."""

import streamlit as st

from engine.evidence.curation import Merge, Rejection
from engine.evidence.graph import Graph
from engine.evidence.relation import Event
from engine.workspace.projects import Project
from pages.widgets.graph.controls import events_by_degree, focus_on
from pages.widgets.markup import counted, muted, section, shorten, show, tag
from pages.widgets.saving import saving


def merge_control(project: Project, graph: Graph, event: str) -> None:
    def merge(into: str) -> None:
        project.corrections.merge(Merge(*(Event(key, graph.names[key], graph.names[key]) for key in (event, into))))
        focus_on(into)

    words = set(event.split())
    # Events that share a word come first: they are the likeliest to be the same.
    others = sorted(
        (key for key in events_by_degree(graph) if key != event), key=lambda key: not words & {*key.split()}
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        into = st.selectbox(
            "The same thing as another event?",
            others,
            index=None,
            format_func=graph.names.__getitem__,
            placeholder="Choose the event to keep",
            key=f"merge-into-{event}",
        )
        st.button("Merge", disabled=into is None, on_click=saving(merge), args=(into,))


def correction_list(project: Project) -> None:
    held = project.corrections.current()
    corrections: list[Merge | Rejection] = [*reversed(held.merges), *reversed(held.rejections)]
    if not corrections:
        section(
            "Your corrections", "None yet. Click an event to merge it with another, or an edge to reject a quotation."
        )
        return
    counts = f"{counted(len(held.merges), 'merge')} and {counted(len(held.rejections), 'rejection')}"
    section("Your corrections", f"{counts}. The next audit uses them too.")
    for number, correction in enumerate(corrections):
        with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"card-correction-{number}"):
            show(*_in_words(correction))
            undo = project.corrections.undo
            st.button(
                "Undo",
                key=f"undo-{number}-{hash(correction)}",
                icon=":material/undo:",
                on_click=saving(undo),
                args=(correction,),
            )


def _in_words(correction: Merge | Rejection) -> list[str]:
    if isinstance(correction, Merge):
        return ["Merged ", tag("strong", "", correction.event.name), " into ", tag("strong", "", correction.into.name)]
    events = tag("strong", "", f"{correction.head} → {correction.tail}")
    return ["Rejected ", events, muted(f"{correction.source}: “{shorten(correction.quote, 200)}”")]
