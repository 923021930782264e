"""When a run ends, and why."""

from engine.council.draws import owing_a_check
from engine.council.run import Ending, Run

# A mean of 0.1 leaves 0.8999… in floating point.
_ROUNDING = 1e-9

_ENDINGS = {
    Ending.TARGETS: "Both targets were reached.",
    Ending.EXHAUSTED: "No model with a weight above 0 had anything left to do.",
    Ending.ROUNDS: "The limit of rounds was reached, so the list may be incomplete.",
    Ending.TIME: "The limit of time was reached, so the list may be incomplete.",
    Ending.COST: "The budget was used up, so the list may be incomplete.",
    Ending.USER: "You stopped it, so the list may be incomplete.",
    Ending.ONE_MODEL: "Only one model was left, so its answers could not be cross-checked.",
    Ending.FAILURE: "Every model that was asked failed, so the council could not finish.",
}


def ending_in_words(run: Run) -> str:
    if run.ending is Ending.TARGETS and run.standing.feasibility + _ROUNDING < run.plan.rules.feasibility:
        return "Completeness reached its target, and nothing was left to verify."
    return _ENDINGS[run.ending] if run.ending else "It has not ended."


def ending_of(run: Run) -> Ending | None:
    if not run.members:
        return Ending.FAILURE
    if _has_met_targets(run):
        return Ending.TARGETS if len(run.members) > 1 else Ending.ONE_MODEL
    limit = _limit_reached(run)
    return Ending.FAILURE if limit and all(round.call.error for round in run.rounds) else limit


def _has_met_targets(run: Run) -> bool:
    standing, rules = run.standing, run.plan.rules
    is_complete = standing.completeness + _ROUNDING >= rules.completeness
    is_feasible = standing.nothing_to_verify or standing.feasibility + _ROUNDING >= rules.feasibility
    return is_complete and is_feasible and not owing_a_check(run)


def _limit_reached(run: Run) -> Ending | None:
    plan = run.plan
    if len(run.rounds) >= plan.rules.max_rounds:
        return Ending.ROUNDS
    if run.seconds >= 60 * plan.rules.max_minutes:
        return Ending.TIME
    return Ending.COST if len(run.rounds) >= plan.max_calls or 100 * run.dollars >= plan.max_cents else None
