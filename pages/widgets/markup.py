"""HTML that escapes by default.

Text from a user, a file or a model is shown through `tag` and never through Markdown, which Streamlit also
applies to labels, captions, toasts and alerts.
"""

from datetime import datetime
from html import escape
from typing import Literal

import streamlit as st

Tone = Literal["info", "warning", "error"]
_TONE_ICONS: dict[Tone, str] = {"info": "info", "warning": "warning", "error": "error"}


class Html(str):
    """Markup that is already safe."""


def tag(name: str, classes: str, *children: str | None, **attributes: str) -> Html:
    """An element. Plain strings among its children are escaped, and empty ones are left out."""
    named = {"class": classes} | {key.replace("_", "-"): value for key, value in attributes.items()}
    opening = "".join(f' {key}="{escape(value)}"' for key, value in named.items() if value)
    inner = "".join(child if isinstance(child, Html) else escape(child) for child in children if child)
    return Html(f"<{name}{opening}>{inner}</{name}>")


def show(*children: str | None, classes: str = "") -> None:
    st.html(tag("div", classes, *children))


def icon(name: str) -> Html:
    """A Material Symbol, from the font that Streamlit serves."""
    return tag("span", "cp-icon", data_icon=name, aria_hidden="true")


def muted(*children: str | None) -> Html:
    return tag("p", "cp-muted", *children)


def callout(message: str, tone: Tone = "info") -> Html:
    role = "alert" if tone == "error" else "status"
    return tag("div", f"cp-notice cp-{tone}", icon(_TONE_ICONS[tone]), tag("span", "", message), role=role)


def notice(message: str, tone: Tone = "info") -> None:
    st.html(callout(message, tone))


def section(title: str, lead: str) -> None:
    show(tag("h2", "", title), muted(lead), classes="cp-section")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shorten(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def when(moment: datetime) -> str:
    return moment.astimezone().strftime("%d %b %Y, %H:%M").lstrip("0")
