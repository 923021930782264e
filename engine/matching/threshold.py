"""The adaptive threshold that a candidate's score must reach."""

from collections.abc import Sequence
from statistics import fmean, pstdev

from engine.core.settings import ThresholdSettings
from engine.matching.trace import ThresholdStep


def threshold_steps(scores: Sequence[float], settings: ThresholdSettings) -> tuple[ThresholdStep, ...]:
    """The threshold after each rule."""
    steps = [ThresholdStep("Start", True, f"Every sentence starts at {settings.start:.2f}.", settings.start)]

    def apply(rule: str, fact: str, *, lower: bool, higher: bool) -> None:
        move = higher - lower
        effect = {1: "so the threshold rises", -1: "so the threshold falls", 0: "which moves nothing"}[move]
        steps.append(ThresholdStep(rule, move != 0, f"{fact}, {effect}.", steps[-1].threshold + move * settings.step))

    if scores:
        low, high, spread, mean = min(scores), max(scores), pstdev(scores), fmean(scores)
        apply(
            "Extremes",
            f"Scores run from {low:.2f} to {high:.2f}",
            lower=high < settings.low_best,
            higher=low > settings.high_worst,
        )
        several = len(scores) > 1
        apply(
            "Spread",
            f"The standard deviation is {spread:.2f}" if several else "One candidate has no spread",
            lower=several and spread > settings.wide_spread,
            higher=several and spread < settings.narrow_spread,
        )
        apply("Mean", f"The mean score is {mean:.2f}", lower=mean < settings.low_mean, higher=mean > settings.high_mean)

    moved = round(steps[-1].threshold, 9)  # so that 0.35 - 3 x 0.05 is the floor, and not a hair under it
    clamped = min(max(moved, settings.floor), settings.ceiling)
    why = f"The threshold stays between {settings.floor:.2f} and {settings.ceiling:.2f}."
    return (*steps, ThresholdStep("Clamp", clamped != moved, why, clamped))
