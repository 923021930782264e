"""Models, method parameters, and what leaves this machine."""

import streamlit as st

from engine.core.errors import InputError
from engine.core.settings import Settings, parse_settings
from engine.workspace.overrides import overrides_of
from engine.workspace.projects import Project
from pages.widgets.caches import caches_card
from pages.widgets.fields import controls_key, described_controls, reset_controls, subsections, title_of
from pages.widgets.frame import begin
from pages.widgets.language_models import language_models
from pages.widgets.markup import counted, icon, muted, notice, show, tag
from pages.widgets.navigation import SETTINGS
from pages.widgets.sending import sendings

_DOWNLOADS = (
    "On first use, each is fetched from Hugging Face, which sees the model's name and your network address. "
    "After that, it works offline."
)
_COUNCIL = "When you start one, its question and answers go to the models that you seat. Your sources do not."


def settings_form(project: Project) -> None:
    saved = project.settings()
    key, values = controls_key("settings", saved), saved.model_dump()
    # The language models themselves are set above the form, and outlast a reset.
    sections = {
        title_of(saved, name): (values, name, part) for name, part in subsections(saved).items() if name != "llm"
    }
    sections["Language model calls"] = values["llm"], "calls", saved.llm.calls
    models = saved.llm.model_dump(exclude={"calls"})
    with st.form(key, border=False):
        for tab, (parent, name, part) in zip(st.tabs(list(sections)), sections.values(), strict=True):
            with tab:
                parent[name] = described_controls(part, f"{key}.{name}")
        with st.container(horizontal=True, vertical_alignment="center"):
            save = st.form_submit_button("Save", type="primary")
            reset = st.form_submit_button("Reset to defaults")
            changed = len(overrides_of(saved).keys() - {f"llm.{name}" for name in models})
            show(muted(f"Saved: {counted(changed, 'setting')} changed from the defaults." if changed else None))
    if save or reset:
        try:
            project.save_settings(parse_settings({"llm": models} if reset else values))
        except InputError as error:
            notice(str(error), "error")
        else:
            reset_controls()
            st.rerun()


def privacy(settings: Settings) -> None:
    sent = list(sendings(settings))
    stays = all(here for _, here in sent)
    items = [
        (
            "lock",
            "Your text stays here" if stays else "Your projects are stored here",
            "Sources, drafts and results are read, judged and stored on this machine.",
        ),
        *(
            ("memory", "Used on this machine", line) if here else ("cloud_upload", "Sent, by your choice", line)
            for line, here in sent
        ),
        *([("groups", "In a council", _COUNCIL)] if settings.llm.connections else []),
        ("cloud_download", "Models are downloaded once", _DOWNLOADS),
        (
            "visibility_off",
            "Nothing else is sent",
            "There are no usage statistics, and only this machine can open the app.",
        ),
    ]
    show(
        tag("h2", "", "What leaves this machine"),
        *(tag("div", "", icon(symbol), tag("strong", "", title), muted(text)) for symbol, title, text in items),
        classes="cp-card cp-privacy",
    )


def main() -> None:
    project = begin(SETTINGS, "The models and parameters of this project. A change marks its results as out of date.")
    form, side = st.columns([5, 2], gap="large")
    with form:
        show(tag("h2", "", "Language models"), classes="cp-section")
        language_models(project)
        show(tag("h2", "", "Methods"), classes="cp-section")
        settings_form(project)
    with side:
        privacy(project.settings())
        caches_card()


main()
