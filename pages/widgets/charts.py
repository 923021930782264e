"""What all charts share. Every colour is a middle tone that reads on the light and the dark theme alike."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from engine.core.document import Passage
from engine.matching.trace import Outcome, Scored
from pages.widgets.markup import shorten

THRESHOLD = "#e0662b"
FAINT = "#929aa6"


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    label: str
    colour: str


FEATURES = (
    Feature("semantic", "Meaning (semantic)", "#3f6fcb"),
    Feature("keyword", "Keywords", "#62b8e8"),
    Feature("lexical", "Wording (lexical)", "#e3b04b"),
)


@dataclass(frozen=True, slots=True)
class Standing:
    """How a candidate's outcome is drawn: several outcomes share one."""

    label: str
    colour: str
    symbol: str
    size: int


CITED = Standing("Cited", "#10a37f", "star", 17)
PENDING = Standing("Not yet judged", "#8d7bea", "square", 11)
STOPPED = Standing("Stopped by a gate", "#d49a1a", "diamond", 8)
BELOW = Standing("Under the threshold", FAINT, "circle", 6)
STANDINGS = (CITED, PENDING, STOPPED, BELOW)
KEPT = (Outcome.CITED, Outcome.NOT_YET_JUDGED)

OUTCOME_LABELS = {
    Outcome.CITED: "Cited",
    Outcome.NOT_YET_JUDGED: "Not yet judged",
    Outcome.BELOW_THRESHOLD: "Under the threshold",
    Outcome.OUTSIDE_MARGIN: "Too far behind the best",
    Outcome.SAME_SOURCE: "Source has a better passage",
    Outcome.TOO_MANY_SOURCES: "Enough sources already",
    Outcome.NO_SUPPORT: "Does not support it",
    Outcome.CONTRADICTS: "Contradicts it",
}


def standing(outcome: Outcome) -> Standing:
    named = {Outcome.CITED: CITED, Outcome.NOT_YET_JUDGED: PENDING, Outcome.BELOW_THRESHOLD: BELOW}
    return named.get(outcome, STOPPED)


def leading(ranked: Sequence[Scored], count: int, per_source: int) -> list[Scored]:
    """The first `count`, and any other that is kept. Overlapping passages of one source would crowd out the rest."""
    taken: Counter[str] = Counter()
    chosen = []
    for scored in ranked:
        source = scored.candidate.passage.source
        if scored.outcome in KEPT or (taken.total() < count and taken[source] < per_source):
            taken[source] += 1
            chosen.append(scored)
    return chosen


def plain(text: str, length: int) -> str:
    """Text for a label. Plotly reads tags and entities in all its strings."""
    return escape(shorten(text, length), quote=False)


def wrapped(text: str) -> str:
    """Text for a hover box, which does not wrap by itself. Chinese characters are twice as wide."""
    text = shorten(text, 420)
    width = 64 if len(text.encode()) < 2 * len(text) else 32
    return "<br>".join(escape(line, quote=False) for line in textwrap.wrap(text, width))


def passage_hover(passage: Passage, headline: str) -> str:
    page = f", page {passage.page}" if passage.page else ""
    return f"<b>{plain(passage.source, 50)}{page}</b><br>{headline}<br><br>{wrapped(passage.text)}"


def styled(figure: go.Figure, height: int) -> go.Figure:
    figure.update_layout(
        height=height,
        margin={"l": 8, "r": 8, "t": 36, "b": 8},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal", "font_size": 13},
        hoverlabel={"align": "left", "font_size": 13},
        hovermode="closest",
    )
    figure.update_xaxes(fixedrange=True, automargin=True, tickfont_size=13)
    figure.update_yaxes(fixedrange=True, automargin=True, tickfont_size=13)
    return figure


def draw(figure: go.Figure, key: str, alt: str, **options: Any) -> None:
    st.plotly_chart(figure, key=key, alt=alt, config={"displayModeBar": False}, **options)
