"""Editing a claim, and searching a source for a better passage."""

import streamlit as st

from engine.core.errors import InputError
from engine.signoff.searching import search
from engine.signoff.standing import Standing
from engine.workspace import tasks
from engine.workspace.editing import edit_claim, sentence_of
from pages.widgets.desk import actions
from pages.widgets.desk.state import Desk, key_of
from pages.widgets.jobs import start
from pages.widgets.markup import muted, shorten, show, tag
from pages.widgets.quotations import quotation
from pages.widgets.saving import saving

_RESULTS = 6


def save_edit(desk: Desk, standing: Standing, text: str | None, cite: str | None) -> None:
    """With no text, the sentence keeps its words."""
    draft = desk.record.draft
    try:
        text = sentence_of(draft, standing.claim).text if text is None else text
        edit_claim(desk.project, draft, standing.claim, text, cite)
    except InputError as error:
        actions.say(str(error))
        return
    actions.put_tool_away()
    start(desk.project, "Checking the edit", tasks.audit)


def editor(desk: Desk, standing: Standing) -> None:
    key, sources = key_of(standing), _readable(desk)
    sentence = sentence_of(desk.record.draft, standing.claim)

    def save() -> None:
        save_edit(desk, standing, st.session_state[f"edit-{key}"], st.session_state[f"cite-{key}"])

    with st.container(key="tool-edit", gap="xsmall"), st.form(f"edit-form-{key}", border=False):
        st.text_area("Sentence", " ".join(sentence.text.split()), key=f"edit-{key}", height="content")
        st.selectbox(
            "Citation",
            list(sources),
            index=None,
            format_func=sources.__getitem__,
            placeholder="As typed in the sentence",
            key=f"cite-{key}",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Save and check again", type="primary", on_click=saving(save))
            st.form_submit_button("Cancel", type="tertiary", shortcut="Esc", on_click=actions.put_tool_away)


def source_search(desk: Desk, standing: Standing) -> None:
    key, readable = key_of(standing), _readable(desk)
    cited = [pair.source for pair in standing.claim.pairs if pair.source in readable]
    with st.container(key="tool-search", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            query = st.text_input(
                "Words to find", placeholder="Words to find", key=f"find-{key}", label_visibility="collapsed"
            )
            source = st.selectbox(
                "Source to search",
                list(dict.fromkeys([*cited, *readable])),
                format_func=readable.__getitem__,
                key=f"in-{key}",
                label_visibility="collapsed",
            )
            st.button("Close", type="tertiary", shortcut="Esc", on_click=actions.put_tool_away)
        document = desk.document(source) if source else None
        if not (source and document):
            show(muted("The library has no readable source."))
            return
        found = search(source, document, query.strip() or standing.subject.wording, _RESULTS)
        show(tag("h3", "cp-label", "Passages with these words" if query.strip() else "Passages with the claim's words"))
        if not found:
            show(muted("None in this source. Try other words, or another source."))
        for passage in found:
            show(quotation(passage, document))
            st.button(
                "Use as evidence",
                key=f"use-{source}-{passage.start}",
                type="tertiary",
                icon=":material/push_pin:",
                on_click=saving(actions.pick),
                args=(desk.project, standing, passage, document.digest),
            )


def _readable(desk: Desk) -> dict[str, str]:
    return {name: f"{shorten(entry.title, 70)} ({name})" for name, entry in desk.entries.items() if entry.digest}
