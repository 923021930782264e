"""HTML that escapes by default, and the small phrases that pages and reports share."""

from datetime import datetime
from html import escape

from engine.text.emphasis import Emphasis


class Html(str):
    """Markup that is already safe."""


def tag(name: str, classes: str, *children: str | None, **attributes: str) -> Html:
    """An element. Plain strings among its children are escaped, and empty ones are left out."""
    named = {"class": classes} | {key.replace("_", "-"): value for key, value in attributes.items()}
    opening = "".join(f' {key}="{escape(value)}"' for key, value in named.items() if value)
    inner = "".join(child if isinstance(child, Html) else escape(child) for child in children if child)
    return Html(f"<{name}{opening}>{inner}</{name}>")


def muted(*children: str | None) -> Html:
    return tag("p", "cp-muted", *children)


def emphasised(emphasis: Emphasis, start: int, end: int) -> list[str]:
    return [tag("span", style, text) if style else text for text, style in emphasis.pieces(start, end)]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shorten(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def when(moment: datetime) -> str:
    return moment.astimezone().strftime("%d %b %Y, %H:%M").lstrip("0")
