"""A claim's strength beside its source's, and the wording that the source allows."""

from engine.audit.report import Pair
from engine.evidence.relation import Commitment, Stance
from engine.text.edits import marked_changes
from pages.widgets.markup import Html, tag

_MEANINGS = {
    Commitment.PRECEDES: "order in time only",
    Commitment.ASSOCIATED: "an association",
    Commitment.POSSIBLE: "a possible effect",
    Commitment.CONTRIBUTES: "a contribution",
    Commitment.CAUSES: "a cause",
}


def strength_comparison(claim_text: str, pair: Pair) -> Html | None:
    """None where the two do not differ in strength."""
    if not (pair.claim_stance and pair.source_stance):
        return None
    softened = pair.softened and _changes_marked(claim_text, pair.softened)
    return tag(
        "div",
        "cp-strength",
        _side("The draft says", pair.claim_stance),
        _side("The source says", pair.source_stance),
        tag("div", "cp-softened", tag("div", "cp-label", "Wording that the source allows"), softened)
        if softened
        else None,
        data_verdict=pair.verdict,
    )


def _side(title: str, stance: Stance) -> Html:
    # Order in time stands outside the scale, so it fills no step.
    steps = (tag("i", "cp-reached" if step.rank <= stance.commitment.rank else "") for step in list(Commitment)[1:])
    return tag(
        "div",
        "",
        tag("div", "cp-label", title),
        tag("p", "cp-cues", f"“{' … '.join(stance.cues)}”") if stance.cues else None,
        tag(
            "div", "cp-muted", tag("span", "cp-steps-reached", *steps, aria_hidden="true"), _MEANINGS[stance.commitment]
        ),
    )


def _changes_marked(before: str, after: str) -> Html:
    runs = ((kept, added and tag("ins", "", added)) for kept, _, added in marked_changes(before, after))
    return tag("p", "", *(piece for run in runs for piece in run))
