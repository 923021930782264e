"""A run's figures, and its answers with what the library says of each."""

from engine.council.run import Answer, Run
from pages.widgets.council.looks import status_badge
from pages.widgets.markup import Html, callout, icon, muted, tag
from pages.widgets.quotations import quotation
from pages.widgets.verdicts import badge


def figures(run: Run) -> Html:
    found, verified = len(run.answers), len(run.verified)
    tiles = (
        (f"{found:,}", "answers found"),
        (f"{verified:,}", f"verified, {verified / found:.0%} of them" if found else "verified"),
        (f"≈ {run.standing.unseen:,.0f}", "still unseen, right or wrong"),
        (f"{len(run.rounds):,}", "calls"),
        (f"{run.tokens:,}", "tokens"),
        (f"${run.dollars:.4f}" if 0 < run.dollars < 1 else f"${run.dollars:.2f}", "cost, by list prices"),
    )
    return tag("div", "cp-tiles", *(tag("div", "", tag("b", "", figure), label) for figure, label in tiles))


def answer_list(run: Run) -> Html:
    head = ("Answer", "Votes", "Council", "Library" if any(answer.claim for answer in run.answers) else "")
    return tag(
        "div",
        "cp-card cp-loop",
        tag("div", "cp-answer-row cp-label", *(tag("span", "", title) for title in head)),
        *(_row(answer, run) for answer in run.ranked()),
    )


def _row(answer: Answer, run: Run) -> Html:
    claim = answer.claim
    summary = tag(
        "summary",
        "cp-answer-row",
        tag("span", "", icon("chevron_right"), answer.text),
        tag("span", "", f"{len(answer.votes)} of {len(run.plan.models)}"),
        tag("span", "", status_badge(run.status(answer))),
        tag("span", "", badge(claim.verdict) if claim else None),
    )
    details = [muted(f"Found in round {answer.votes[answer.finder]}. Given by {', '.join(answer.votes)}.")]
    if answer.other_wordings:
        details.append(muted(f"Also worded as: {'; '.join(answer.other_wordings)}."))
    if claim:
        details += [tag("p", "cp-claim", claim.text), tag("p", "cp-explanation", claim.explanation)]
        details += [callout(warning, "warning") for warning in claim.warnings]
        details += [
            tag("div", "cp-pair", badge(pair.verdict), *map(quotation, pair.evidence[:1]), data_verdict=pair.verdict)
            for pair in claim.pairs
        ]
    return tag("details", "cp-candidate", summary, tag("div", "", *details))
