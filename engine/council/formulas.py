"""The council's arithmetic."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from engine.core.settings import ZeroRule
from engine.council.run import Answer, Direction, Effect, Mention, Standing, Weights


def new_weight(direction: Direction, mentions: Sequence[Mention]) -> float:
    """Exploration is new / returned, and verification effective / repeats; 0 where the divisor is 0."""
    effects = [mention.effect for mention in mentions]
    new = effects.count(Effect.NEW)
    if direction is Direction.EXPLORE:
        return new / len(effects) if effects else 0.0
    repeats = len(effects) - new
    return effects.count(Effect.EFFECTIVE) / repeats if repeats else 0.0


def floored(weights: Mapping[str, float], rule: ZeroRule) -> dict[str, float]:
    """The weights that the draws use. If all are still 0, the direction is exhausted."""
    smallest = min((weight for weight in weights.values() if weight > 0), default=0.0)
    floor = {"equal share": 1 / len(weights), "smallest weight": smallest, "allowed": 0.0}[rule]
    return {model: weight or floor for model, weight in weights.items()}


def chao1(votes: Sequence[int]) -> float:
    """The answers still unseen, from those with one vote and with two. This form holds when none has two."""
    once, twice = votes.count(1), votes.count(2)
    return once * (once - 1) / (2 * (twice + 1))


def standing_of(weights: Weights, answers: Sequence[Answer], threshold: int) -> Standing:
    members = weights[Direction.EXPLORE]
    # With no model left, nothing is complete.
    means = {direction: fmean(own.values()) if own else 1.0 for direction, own in weights.items()}
    pending = [answer for answer in answers if len(answer.votes) < threshold]
    return Standing(
        weights,
        means,
        completeness=1 - means[Direction.EXPLORE],
        feasibility=1 - means[Direction.VERIFY],
        answers=len(answers),
        verified=len(answers) - len(pending),
        unseen=chao1([len(answer.votes) for answer in answers]),
        nothing_to_verify=not any(answer.is_new_to(model) for answer in pending for model in members),
    )
