"""Asking a question: the models, the rules, and what is sent where."""

import streamlit as st

from engine.core.errors import InputError
from engine.core.settings import Settings, parse_settings
from engine.council.loop import LONGEST_QUESTION, convene
from engine.workspace.projects import Project
from pages.widgets.council.controls import sit
from pages.widgets.fields import compact_control, controls_key
from pages.widgets.jobs import busy
from pages.widgets.language_models import add_button
from pages.widgets.markup import icon, muted, notice, show
from pages.widgets.sending import whereabouts
from pages.widgets.session import choose_run


def question_form(project: Project) -> None:
    saved = project.settings()
    known = [connection.model for connection in saved.llm.connections]
    key, values = controls_key("council", saved.council), saved.model_dump()
    hint = "What are the known effects of short naps?"
    question = st.text_input("Question", max_chars=LONGEST_QUESTION, placeholder=hint, key="council-question")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        models = st.multiselect("Models", known, known, placeholder="Add two or more", select_all=False)
        add_button(project)
    with st.expander("Shares, targets and limits", icon=":material/tune:"):
        names = list(type(saved.council).model_fields)
        cells = [column for _ in range(0, len(names) + 1, 4) for column in st.columns(4, gap="medium")]
        for cell, name in zip(cells, names, strict=False):
            with cell:
                values["council"][name] = compact_control(saved.council, name, key)
        with cells[len(names)]:
            values["llm"]["calls"]["max_cost"] = compact_control(
                saved.llm.calls, "max_cost", controls_key("council-budget", saved.llm.calls)
            )
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Start the council", type="primary", icon=":material/play_arrow:", disabled=busy(project))
        show(*_sendings(saved, models))
    if pressed:
        try:
            settings = parse_settings(values)
            run = convene(question, models, settings)
        except InputError as error:
            notice(str(error), "warning")
            return
        project.save_settings(settings)
        run_id = project.councils.add(run)
        choose_run(run_id)
        sit(project, run_id)
        st.rerun()


def _sendings(settings: Settings, models: list[str]) -> list[str]:
    if len(models) < 2:
        return [muted(icon("info"), " It takes two models or more: with one alone, nothing can be cross-checked.")]
    places = dict.fromkeys(whereabouts(settings.llm.connection(model)) for model in models)
    return [
        muted(icon("lock" if stays else "cloud_upload"), f" The question and the answers go to {where}.")
        for where, stays in places
    ]
