"""One round, opened: its prompt, its reply, and the arithmetic of its update."""

from engine.council.run import Direction, Effect, Round, Run
from pages.widgets.council.looks import DIRECTIONS, seat_label, seats_of
from pages.widgets.markup import Html, callout, counted, icon, muted, tag

_EFFECTS = {
    Effect.NEW: ("New", "cp-info"),
    Effect.EFFECTIVE: ("Repeats, and is an effective vote", "cp-good"),
    Effect.SURPLUS: ("Repeats what was verified already", "cp-neutral"),
    Effect.AGAIN: ("Repeats its own vote", "cp-neutral"),
    Effect.COPIED: ("Copied from the prompt, so no vote", "cp-warning"),
}


def round_card(run: Run, number: int) -> Html:
    round = run.rounds[number - 1]
    draw, call = round.draw, round.call
    label, symbol = DIRECTIONS[draw.direction]
    heading = tag(
        "div",
        "cp-loop-head",
        tag("h2", "", f"Round {number}"),
        seat_label(seats_of(run.plan)[draw.model]),
        tag("span", "cp-badge cp-info", icon(symbol), label),
        tag("span", "cp-muted", f"{counted(call.tokens, 'token')} · {call.seconds:.1f} s"),
    )
    chances = muted(
        f"The draw gave this direction a chance of {draw.direction_chance:.0%}, and then this model "
        f"{draw.model_chance:.0%}."
    )
    outcome = [callout(f"{call.error} No weight changes.", "warning")] if call.error else _arithmetic(round, run)
    return tag(
        "div",
        "cp-card cp-round",
        heading,
        tag(
            "div",
            "cp-exchange",
            tag("div", "", tag("h3", "cp-label", "Prompt"), tag("pre", "", call.prompt)),
            tag("div", "", tag("h3", "cp-label", "Reply"), tag("pre", "", call.reply or "(none)")),
            tag("div", "", tag("h3", "cp-label", "Update"), *outcome, chances),
        ),
    )


def _arithmetic(round: Round, run: Run) -> list[Html]:
    direction, standing = round.draw.direction, round.standing
    if direction is Direction.EXPLORE:
        name, ratio, measure = "Exploration", f"{round.new} new ÷ {round.returned} returned", "Completeness"
    else:
        name, ratio, measure = "Verification", f"{round.effective} effective ÷ {round.repeats} repeats", "Feasibility"
    weights = standing.weights[direction].values()
    terms, mean = " + ".join(f"{weight:.2f}" for weight in weights), standing.direction_weights[direction]
    lines = (
        (f"{name} weight", f"{ratio} = {round.weight:.2f} (was {round.weight_before:.2f})"),
        ("Direction weight", f"({terms}) ÷ {len(weights)} = {mean:.2f}"),
        (measure, f"1 − {mean:.2f} = {getattr(standing, measure.lower()):.2f}"),
    )
    groups = [
        (label, tone, [mention.wording for mention in round.mentions if mention.effect is effect])
        for effect, (label, tone) in _EFFECTS.items()
    ]
    groups.append(("Pending, and left out", "cp-neutral", [run.answers[at].text for at in round.refused]))
    return [
        tag(
            "div",
            "cp-sums",
            *(part for term, value in lines for part in (tag("strong", "", term), tag("span", "", value))),
        ),
        *(
            tag("p", f"cp-mentions {tone}", tag("strong", "", f"{label} ({len(own)}): "), "; ".join(own))
            for label, tone, own in groups
            if own
        ),
    ]
