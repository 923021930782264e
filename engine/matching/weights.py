"""The adaptive weights of the three features."""

from collections.abc import Sequence
from statistics import fmean, pstdev

from engine.core.settings import WeightSettings
from engine.matching.trace import Features, WeightStep

_SMALLEST_WEIGHT = 0.01
_TIE = 1e-9


def weight_steps(features: Sequence[Features], settings: WeightSettings) -> tuple[WeightStep, ...]:
    """The weights after each rule. They always sum to 1 and stay positive."""
    shared = 1 - settings.lexical
    steps: list[WeightStep] = []

    def record(rule: str, fired: bool, why: str, semantic: float) -> float:
        semantic = min(max(semantic, _SMALLEST_WEIGHT), shared - _SMALLEST_WEIGHT)
        steps.append(WeightStep(rule, fired, why, Features(semantic, shared - semantic, settings.lexical)))
        return semantic

    count = len(features)
    crowding = min(max((count - settings.few) / (settings.many - settings.few), 0), 1)
    base = settings.semantic_when_few + crowding * (settings.semantic_when_many - settings.semantic_when_few)
    why = f"Lexical is fixed at {settings.lexical:.2f}. The more candidates ({count} here), the more keywords count."
    semantic = record("Base", True, why, base)

    meaning, keyword = [f.semantic for f in features] or [0.0], [f.keyword for f in features] or [0.0]
    lead = pstdev(meaning) - pstdev(keyword)
    toward = (lead > _TIE) - (lead < -_TIE)
    why = f"The standard deviation is {pstdev(meaning):.2f} for semantic and {pstdev(keyword):.2f} for keyword"
    semantic = record("Spread", toward != 0, f"{why}, {_gainer(toward)}.", semantic + toward * settings.step)

    toward = (fmean(meaning) > settings.high_mean) - (fmean(keyword) > settings.high_mean)
    why = (
        f"The mean is {fmean(meaning):.2f} for semantic and {fmean(keyword):.2f} for keyword; "
        f"{'just one is' if toward else 'both or neither are'} above {settings.high_mean:.2f}"
    )
    record("Mean", toward != 0, f"{why}, {_gainer(toward)}.", semantic + toward * settings.step)
    return tuple(steps)


def _gainer(toward: int) -> str:
    return {1: "so semantic gains", -1: "so keyword gains", 0: "so nothing moves"}[toward]
