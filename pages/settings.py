"""Models, method parameters, and what leaves this machine."""

import streamlit as st

from engine.core.errors import InputError
from engine.core.settings import parse_settings
from engine.workspace.overrides import overrides_of
from engine.workspace.projects import Project
from pages.widgets.fields import controls_key, described_controls, reset_controls, subsections, title_of
from pages.widgets.frame import begin
from pages.widgets.markup import counted, icon, muted, notice, show, tag
from pages.widgets.navigation import SETTINGS

_PRIVACY = (
    ("lock", "Your text stays here", "Sources, drafts and results are read, judged and stored on this machine."),
    (
        "cloud_download",
        "Models are downloaded once",
        "On first use, each is fetched from Hugging Face, which sees the model's name and your network address. "
        "After that, Citeproof works offline.",
    ),
    (
        "visibility_off",
        "Nothing else is sent",
        "There are no usage statistics, and only this machine can open the app.",
    ),
)


def settings_form(project: Project) -> None:
    saved = project.settings()
    key, sections = controls_key("settings", saved), subsections(saved)
    values = saved.model_dump()
    with st.form(key, border=False):
        tabs = st.tabs([title_of(saved, name) for name in sections])
        for tab, (name, section) in zip(tabs, sections.items(), strict=True):
            with tab:
                values[name] = described_controls(section, f"{key}.{name}")
        with st.container(horizontal=True, vertical_alignment="center"):
            save = st.form_submit_button("Save", type="primary")
            reset = st.form_submit_button("Reset to defaults")
            changed = len(overrides_of(saved))
            show(muted(f"Saved: {counted(changed, 'setting')} changed from the defaults." if changed else None))
    if save or reset:
        try:
            project.save_settings(parse_settings({} if reset else values))
        except InputError as error:
            notice(str(error), "error")
        else:
            reset_controls()
            st.rerun()


def main() -> None:
    project = begin(SETTINGS, "The models and parameters of this project. A change marks its results as out of date.")
    form, side = st.columns([5, 2], gap="large")
    with form:
        settings_form(project)
    with side:
        show(
            tag("h2", "", "What leaves this machine"),
            *(tag("div", "", icon(symbol), tag("strong", "", title), muted(text)) for symbol, title, text in _PRIVACY),
            classes="cp-card cp-privacy",
        )


main()
