"""Odds by what a call is expected to bring.

A weight is a ratio, so one new answer of one counts as much as ten of ten; and a verification weight is highest just
after a model has cleared all that waited for it. So these odds count volume too.
"""

from collections.abc import Mapping
from statistics import fmean

from engine.council.run import Direction, Effect, Run, Weights

_SHARPNESS = 3
_LEAST_REACH = 0.05
_MOST_BACKLOG = 1.5


def yield_odds(run: Run, weights: Weights, backlog: Mapping[str, int]) -> Weights:
    """`weights` are floored, and `backlog` counts the pending answers that each model has not had."""
    said: dict[str, list[int]] = {model: [] for model in run.plan.models}
    for round in (round for round in run.rounds if not round.call.error):
        said[round.draw.model].append(round.returned - round.count(Effect.COPIED))
    most = max([1.0, *(fmean(own) for own in said.values() if own)])
    # A model that has not answered yet is taken for the best, so that each gets its turn.
    reach = {model: max(fmean(own) / most, _LEAST_REACH) if own else 1.0 for model, own in said.items()}
    raw = run.standing.weights[Direction.EXPLORE]
    exploring = {
        model: weight * (reach[model] if raw[model] else _LEAST_REACH)
        for model, weight in weights[Direction.EXPLORE].items()
    }
    verifying = {
        model: reach[model] * min(backlog[model] / most, _MOST_BACKLOG)
        for model, weight in weights[Direction.VERIFY].items()
        if weight
    }
    yields = {Direction.EXPLORE: exploring, Direction.VERIFY: verifying}
    return {way: {model: value**_SHARPNESS for model, value in own.items()} for way, own in yields.items()}
