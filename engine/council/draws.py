"""Who is asked next, and for what."""

from collections.abc import Callable, Mapping
from random import Random
from statistics import fmean
from typing import TypeVar

from engine.council.formulas import floored
from engine.council.run import Direction, Draw, Run
from engine.council.yields import yield_odds

T = TypeVar("T")

Chooser = Callable[[Run, Random], Draw | None]
"""None when nobody can be asked anything."""


def pending_for(run: Run, model: str) -> list[int]:
    """The unverified answers that have not been put to this model."""
    threshold = run.plan.threshold
    return [at for at, answer in enumerate(run.answers) if len(answer.votes) < threshold and answer.is_new_to(model)]


def unchecked(run: Run) -> list[int]:
    """The answers that have been put to no second model."""
    return [at for at, answer in enumerate(run.answers) if len(answer.votes) == 1 and not answer.refusals]


def owing_a_check(run: Run) -> list[str]:
    """The models that could be the second for such an answer."""
    owed = [run.answers[at] for at in unchecked(run)]
    return [model for model in run.members if any(answer.is_new_to(model) for answer in owed)]


def drawn(run: Run, chance: Random) -> Draw | None:
    rules, raw = run.plan.rules, run.standing.weights
    zero_rules = {Direction.EXPLORE: rules.zero_exploration, Direction.VERIFY: rules.zero_verification}
    shares = {Direction.EXPLORE: rules.exploration_share, Direction.VERIFY: 1 - rules.exploration_share}
    weights = {way: floored(raw[way], zero_rules[way]) for way in Direction}
    backlog = {model: len(pending_for(run, model)) for model in run.members}
    askable = weights | {Direction.VERIFY: {m: w for m, w in weights[Direction.VERIFY].items() if backlog[m]}}
    promise = {way: fmean(weights[way].values()) for way in Direction}
    if rules.draws == "by yield":
        askable = yield_odds(run, askable, backlog)
        promise = {way: max(askable[way].values(), default=0) for way in Direction}
    if odds := {way: shares[way] * promise[way] for way in Direction if any(askable[way].values())}:
        direction, direction_chance = _one_of(odds, chance)
        model, model_chance = _one_of(askable[direction], chance)
        return Draw(direction, model, direction_chance, model_chance)
    # Both directions are exhausted, but every answer is owed a second model.
    owed = dict.fromkeys(owing_a_check(run), 1.0)
    if not owed:
        return None
    model, model_chance = _one_of(owed, chance)
    return Draw(Direction.VERIFY, model, 1.0, model_chance)


def _one_of(odds: Mapping[T, float], chance: Random) -> tuple[T, float]:
    [choice] = chance.choices(list(odds), list(odds.values()))
    return choice, odds[choice] / sum(odds.values())
