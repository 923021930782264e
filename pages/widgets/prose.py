"""The draft as prose, marked by verdict. The browser's half is assets/scripts/prose.js."""

import re
from collections import Counter, deque
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import streamlit as st

from engine.audit.report import Claim
from engine.core.document import Document, Role
from engine.export.looks import LOOKS
from engine.text.emphasis import Emphasis
from pages.widgets.scripts import script
from pages.widgets.session import choose_sentence

_KEY = "prose"
_HEADING_MARKS = re.compile(r"^\s*#+\s*")
_LIST_MARK = re.compile(r"\s*([-*+•]|\[?\d+[.)\]])\s+")


def prose(document: Document, claims: Sequence[Claim], chosen: Claim | None) -> None:
    counts = Counter(claim.verdict for claim in claims)
    verdicts = {
        verdict: {"label": look.label, "icon": look.icon, "meaning": look.meaning, "count": counts[verdict]}
        for verdict, look in LOOKS.items()
        if counts[verdict]
    }
    component = st.components.v2.component("citeproof_prose", js=script("prose"), isolate_styles=False)
    component(
        key=_KEY,
        data={"blocks": blocks(document, claims), "verdicts": verdicts, "chosen": chosen.start if chosen else None},
        on_chosen_change=lambda: choose_sentence(st.session_state[_KEY]["chosen"]),
    )


def blocks(document: Document, claims: Sequence[Claim]) -> list[dict[str, Any]]:
    """The paragraphs, each cut into runs of plain text and claims."""
    text, waiting = document.text, deque(sorted(claims, key=lambda claim: claim.start))
    emphasis, made = Emphasis(text), []
    for (_, role), grouped in groupby(document.sentences, key=lambda sentence: (sentence.paragraph, sentence.role)):
        if role is Role.FURNITURE:
            continue
        sentences = list(grouped)
        cursor, end = _with_list_mark(text, sentences[0].start), sentences[-1].end
        runs: list[dict[str, Any]] = []
        while waiting and waiting[0].start < end:
            claim = waiting.popleft()
            start = max(claim.start, cursor)
            runs.append({"pieces": emphasis.pieces(cursor, start)})
            cursor = max(claim.end, start)
            runs.append({"pieces": emphasis.pieces(start, cursor), "start": claim.start, "verdict": claim.verdict})
        runs.append({"pieces": emphasis.pieces(cursor, end)})
        runs = [run for run in runs if run["pieces"]]
        if role is Role.HEADING and runs:
            words, style = runs[0]["pieces"][0]
            runs[0]["pieces"][0] = _HEADING_MARKS.sub("", words), style
        made.append({"role": role, "runs": runs})
    return made


def _with_list_mark(text: str, start: int) -> int:
    line = text.rfind("\n", 0, start) + 1
    return line if _LIST_MARK.fullmatch(text, line, start) else start
