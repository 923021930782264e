"""The draft as prose, marked by verdict. The browser's half is assets/scripts/prose.js."""

import re
from collections import Counter, deque
from collections.abc import Sequence
from typing import Any

import streamlit as st

from engine.audit.report import Claim
from engine.core.document import Document, Role
from engine.documents.paragraphs import paragraphs_of
from engine.export.looks import LOOKS
from engine.signoff.queue import queue_of
from engine.signoff.standing import Standing
from engine.text.emphasis import Emphasis
from pages.widgets.scripts import script
from pages.widgets.session import choose_sentence

_KEY = "prose"
_HEADING_MARKS = re.compile(r"^\s*#+\s*")


def prose(paragraphs: list[dict[str, Any]], standings: Sequence[Standing] = (), chosen: Standing | None = None) -> None:
    counts = Counter(standing.verdict for standing in standings)
    verdicts = {
        verdict: {"label": look.label, "icon": look.icon, "meaning": look.meaning, "count": counts[verdict]}
        for verdict, look in LOOKS.items()
        if counts[verdict]
    }
    data = {
        "blocks": paragraphs,
        "verdicts": verdicts,
        "claims": {standing.claim.start: (standing.verdict, standing.status) for standing in standings},
        "queue": [standing.claim.start for standing in queue_of(standings)],
        "chosen": chosen.claim.start if chosen else None,
    }
    component = st.components.v2.component("citeproof_prose", js=script("prose"), isolate_styles=False)
    component(key=_KEY, data=data, on_chosen_change=lambda: choose_sentence(st.session_state[_KEY]["chosen"]))


def blocks(document: Document, claims: Sequence[Claim]) -> list[dict[str, Any]]:
    """The paragraphs, each cut into runs of plain text and claims."""
    text, waiting = document.text, deque(sorted(claims, key=lambda claim: claim.start))
    emphasis, made = Emphasis(text), []
    for block in paragraphs_of(document):
        cursor, end, role = block.start, block.end, block.role
        runs: list[dict[str, Any]] = []
        while waiting and waiting[0].start < end:
            claim = waiting.popleft()
            start = max(claim.start, cursor)
            runs.append({"pieces": emphasis.pieces(cursor, start)})
            cursor = max(claim.end, start)
            runs.append({"pieces": emphasis.pieces(start, cursor), "start": claim.start})
        runs.append({"pieces": emphasis.pieces(cursor, end)})
        runs = [run for run in runs if run["pieces"]]
        if role is Role.HEADING and runs:
            words, style = runs[0]["pieces"][0]
            runs[0]["pieces"][0] = _HEADING_MARKS.sub("", words), style
        made.append({"role": role, "runs": runs})
    return made
