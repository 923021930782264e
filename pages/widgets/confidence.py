"""How sure a verdict is, in words, and a way through the least sure ones."""

from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Claim, Verdict
from pages.widgets.markup import counted, muted, show
from pages.widgets.session import choose_sentence

_DOUBTFUL_BELOW = 0.6


def least_sure_first(claims: Sequence[Claim], confident: float) -> list[Claim]:
    rated = [claim for claim in claims if claim.confidence is not None and claim.verdict is not Verdict.NOT_A_CLAIM]
    return sorted((claim for claim in rated if (claim.confidence or 0) < confident), key=lambda c: c.confidence or 0)


def doubt_stepper(claims: Sequence[Claim], chosen: Claim, confident: float) -> None:
    unsure = least_sure_first(claims, confident)
    if not unsure:
        return
    # Counted from the first, so that a claim chosen some other way does not skip the least sure.
    stepping = chosen in unsure and st.session_state.get("doubt-step") == chosen.start
    place = unsure.index(chosen) + 1 if stepping else 0

    def step() -> None:
        st.session_state["doubt-step"] = start = unsure[place % len(unsure)].start
        choose_sentence(start)

    with st.container(horizontal=True, vertical_alignment="center", key="doubts"):
        whole = counted(len(unsure), "less sure verdict")
        show(muted(f"{place} of {whole}" if place else f"{whole} to check yourself"))
        label = "Next" if 0 < place < len(unsure) else "Start with the least sure"
        st.button(
            label,
            key="doubt-next",
            type="tertiary",
            icon=":material/arrow_forward:",
            icon_position="right",
            on_click=step,
        )
