"""Adding a language model, testing it, and giving it work."""

from typing import Any

import streamlit as st

from engine.core.errors import ChatError, InputError
from engine.core.progress import Progress
from engine.core.settings import Connection, LlmSettings, parse_settings
from engine.models.chat import ChatModel, Usage
from engine.models.chat.destination import hold_key, own_key
from engine.models.chat.exchange import Prompt
from engine.workspace.projects import Project
from pages.widgets.fields import controls_key
from pages.widgets.jobs import busy, start
from pages.widgets.markup import callout, icon, muted, notice, shorten, show, tag
from pages.widgets.saving import saving
from pages.widgets.sending import SENT, whereabouts

_KINDS = {
    "Built in": ("local/", "HuggingFaceTB/SmolLM2-360M-Instruct", None),
    "Ollama": ("ollama_chat/", "", "http://localhost:11434"),
    "OpenAI-style server": ("openai/", "", "http://localhost:8000/v1"),
    "Hosted provider": ("", "", None),
}
_HINTS = {
    "Built in": "A Hugging Face name or a folder. It needs no key, downloads once (0.7 GB), and is slow and weak.",
    "Ollama": "The name that “ollama list” shows.",
    "OpenAI-style server": "The name that the server gives its model, as with llama.cpp, vLLM or LM Studio.",
    "Hosted provider": "litellm's name for it, as PROVIDER/MODEL: openai/…, anthropic/…, gemini/…, deepseek/….",
}
_TESTS = "model-tests"


def language_models(project: Project) -> None:
    llm = project.settings().llm
    with st.container(horizontal=True, vertical_alignment="center"):
        show(muted("Everything works without one. With one, repairs and reviews can be put in its own words."))
        add_button(project)
    for at, connection in enumerate(llm.connections):
        with st.container(border=True, key=f"card-model-{at}", gap="xsmall"):
            _connection(project, connection, at)
    for column, role in zip(st.columns(len(SENT)), SENT, strict=True) if llm.connections else ():
        with column:
            role_picker(project, role)
            show(muted(LlmSettings.model_fields[role].description), muted(icon("send"), f" {SENT[role]}."))


def add_button(project: Project) -> None:
    if st.button("Add a model", icon=":material/add:"):
        _add(project)


def role_picker(project: Project, role: str, label: str | None = None) -> None:
    llm = project.settings().llm
    options = list(dict.fromkeys(["", *(connection.model for connection in llm.connections), getattr(llm, role)]))
    key = f"{controls_key('role', llm)}-{role}"
    st.selectbox(
        label or str(LlmSettings.model_fields[role].title),
        options,
        options.index(getattr(llm, role)),
        format_func=lambda model: model or "No language model",
        key=key,
        disabled=busy(project),
        on_change=saving(lambda: _save(project, **{role: st.session_state[key]})),
    )


def _connection(project: Project, connection: Connection, at: int) -> None:
    where, stays = whereabouts(connection)
    tests = st.session_state.setdefault(_TESTS, {})

    def test(project: Project, progress: Progress) -> None:
        limits = project.settings().llm.calls.model_copy(update={"retries": 0})
        try:
            reply = ChatModel(connection, limits, Usage(), None, progress).ask(Prompt("test", "Are you ready?", 8), str)
            tests[connection] = f"It works. It replied: {shorten(reply, 80)}", "info"
        except ChatError as fault:
            tests[connection] = str(fault), "error"

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        held = " It has a key." if own_key(connection) else ""
        show(
            tag("strong", "", connection.model),
            muted(icon("lock" if stays else "cloud_upload"), f" Text goes to {where}.{held}"),
        )
        if not connection.model.startswith("local/"):
            with st.popover("Key"), st.form(f"key-{at}", clear_on_submit=True, border=False):
                key = _key_input()
                if st.form_submit_button("Use this key"):
                    hold_key(connection, key)
                    st.rerun()
        st.button(
            "Test", key=f"test-{at}", disabled=busy(project), on_click=start, args=(project, "Testing the model", test)
        )
        st.button("Remove", key=f"remove-{at}", type="tertiary", on_click=saving(_remove), args=(project, connection))
    if connection in tests and not busy(project):
        show(callout(*tests[connection]))


def _key_input() -> str:
    key = st.text_input("API key", type="password", autocomplete="off")
    show(muted("Held in memory until Citeproof stops. It is never saved."))
    return key


@st.dialog("Add a language model", width="medium")
def _add(project: Project) -> None:
    kind = st.segmented_control("Kind", list(_KINDS), default="Built in", required=True, label_visibility="collapsed")
    prefix, name, address = _KINDS[kind]
    with st.form(f"add-{kind}", border=False):
        name = st.text_input("Model name", name, max_chars=300).strip()
        show(muted(_HINTS[kind]))
        address = st.text_input("Server address", address).strip() if address else ""
        key, variable = "", ""
        if kind != "Built in":
            key = _key_input()
            variable = st.text_input("Or the environment variable that holds the key", placeholder="MY_API_KEY").strip()
        if not st.form_submit_button("Add", type="primary"):
            return
    model = prefix + name.removeprefix(prefix)
    others = [known.model_dump() for known in project.settings().llm.connections if known.model != model]
    try:
        if not name or (kind == "OpenAI-style server" and not address):
            raise InputError("Give the model's name, and its server's address if it has one.")
        _save(project, connections=[*others, {"model": model, "address": address, "key_variable": variable}])
    except InputError as error:
        notice(str(error), "warning")
        return
    hold_key(project.settings().llm.connection(model), key)
    st.rerun()


def _remove(project: Project, connection: Connection) -> None:
    llm = project.settings().llm
    hold_key(connection, "")
    idle = {role: "" for role in SENT if getattr(llm, role) == connection.model}
    _save(project, connections=[known.model_dump() for known in llm.connections if known != connection], **idle)


def _save(project: Project, **changes: Any) -> None:
    values = project.settings().model_dump()
    project.save_settings(parse_settings(values | {"llm": values["llm"] | changes}))
