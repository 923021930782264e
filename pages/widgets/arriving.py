"""The verdicts of a running audit, as they arrive."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Claim, Verdict, is_cleared
from engine.workspace.arrivals import arrived
from engine.workspace.drafts import Draft
from engine.workspace.projects import Project
from pages.widgets.frame import empty_state
from pages.widgets.markup import Html, counted, muted, shorten, show, tag
from pages.widgets.quotations import quotation
from pages.widgets.verdicts import badge

_POLL_SECONDS = 1.0
_MOST_SHOWN = 30


@st.fragment(run_every=_POLL_SECONDS)
def arriving_verdicts(project: Project, draft: Draft) -> None:
    claims = [c for c in arrived(project.project_id, draft.version.number) if c.verdict is not Verdict.NOT_A_CLAIM]
    if not claims:
        advice = "The verdicts will appear here. The first run also downloads the models, which takes a few minutes."
        empty_state("hourglass_top", "Working on it", advice)
        return
    counts = Counter(claim.verdict for claim in claims)
    chips = (tag("span", "", badge(verdict), f" {counts[verdict]:,}") for verdict in Verdict if counts[verdict])
    with st.container(key="evidence", gap="xxsmall"):
        show(
            tag("h3", "cp-label", f"{counted(len(claims), 'verdict')} so far"),
            tag("div", "cp-chips", *chips),
            *_problems([claim for claim in claims if not is_cleared(claim.verdict)]),
            classes="cp-arriving",
        )


def _problems(claims: Sequence[Claim]) -> list[Html]:
    """In the draft's order, so that a new one does not move what is being read."""
    if not claims:
        return [muted("Nothing has failed so far. You can sign off when the audit ends.")]
    cards = [
        tag(
            "div",
            "cp-pair",
            badge(claim.verdict),
            tag("p", "cp-claim", shorten(claim.text, 400)),
            muted(claim.explanation),
            *map(quotation, claim.evidence[:1]),
            data_verdict=claim.verdict,
        )
        for claim in claims[:_MOST_SHOWN]
    ]
    more = [muted(f"And {len(claims) - _MOST_SHOWN:,} more.")] * (len(claims) > _MOST_SHOWN)
    return [muted("These need a look. You can decide them when the audit ends."), *cards, *more]
