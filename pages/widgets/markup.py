"""Showing HTML on a page.

Text from a user, a file or a model is shown through `tag` and never through Markdown, which Streamlit also
applies to labels, captions, toasts and alerts.
"""

from typing import Literal

import streamlit as st

from engine.export.markup import Html, counted, muted, shorten, tag, when

__all__ = ["Html", "callout", "counted", "icon", "muted", "notice", "section", "shorten", "show", "tag", "when"]

Tone = Literal["info", "warning", "error"]
_TONE_ICONS: dict[Tone, str] = {"info": "info", "warning": "warning", "error": "error"}


def show(*children: str | None, classes: str = "") -> None:
    st.html(tag("div", classes, *children))


def icon(name: str) -> Html:
    """A Material Symbol, from the font that Streamlit serves."""
    return tag("span", "cp-icon", data_icon=name, aria_hidden="true")


def callout(message: str, tone: Tone = "info") -> Html:
    role = "alert" if tone == "error" else "status"
    return tag("div", f"cp-notice cp-{tone}", icon(_TONE_ICONS[tone]), tag("span", "", message), role=role)


def notice(message: str, tone: Tone = "info") -> None:
    st.html(callout(message, tone))


def section(title: str, lead: str) -> None:
    show(tag("h2", "", title), muted(lead), classes="cp-section")
