"""The audit's strictness, where its effect is seen."""

import streamlit as st

from engine.core.settings import parse_settings
from engine.workspace import tasks
from engine.workspace.projects import Project
from pages.widgets.fields import compact_control, controls_key
from pages.widgets.jobs import busy, start
from pages.widgets.markup import muted, show
from pages.widgets.saving import saving


def strictness_menu(project: Project) -> None:
    saved = project.settings()

    def apply(strictness: object) -> None:
        values = project.settings().model_dump()
        values["audit"]["strictness"] = strictness
        project.save_settings(parse_settings(values))
        start(project, "Auditing with the new strictness", tasks.audit)

    with st.popover(f"Strictness: {saved.audit.strictness}"):
        chosen = compact_control(saved.audit, "strictness", controls_key("review", saved))
        show(muted(type(saved.audit).model_fields["strictness"].description))
        idle = chosen == saved.audit.strictness or busy(project)
        st.button("Save and audit", type="primary", disabled=idle, on_click=saving(apply), args=(chosen,))
