import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.settings import ThresholdSettings
from engine.matching.threshold import threshold_steps

SPECIFIED = ThresholdSettings(start=0.35, step=0.05, floor=0.2, ceiling=0.7)


@pytest.mark.parametrize(
    ("scores", "fired", "threshold"),
    [
        ([0.3, 0.5], [], 0.35),
        ([0.2, 0.38], ["Extremes"], 0.30),
        ([0.1, 0.6], ["Spread"], 0.30),
        ([0.44, 0.46], ["Spread"], 0.40),
        ([0.41, 0.15, 0.15], ["Mean"], 0.30),
        ([0.5, 0.7], ["Mean"], 0.40),
        ([0.65, 0.85], ["Extremes", "Mean"], 0.45),
        ([0.7, 0.71], ["Extremes", "Spread", "Mean"], 0.50),
        ([0.0, 0.39], ["Extremes", "Spread", "Mean"], 0.20),
        ([0.45], [], 0.35),
        ([], [], 0.35),
    ],
)
def test_each_rule_moves_the_threshold_one_step(scores, fired, threshold):
    steps = threshold_steps(scores, SPECIFIED)
    assert [step.rule for step in steps[1:] if step.fired] == fired
    assert steps[-1].threshold == pytest.approx(threshold)


@pytest.mark.parametrize(("start", "scores", "threshold"), [(0.25, [0.0, 0.39], 0.2), (0.65, [0.7, 0.71], 0.7)])
def test_the_threshold_is_clamped(start, scores, threshold):
    last = threshold_steps(scores, SPECIFIED.model_copy(update={"start": start}))[-1]
    assert (last.rule, last.fired, last.threshold) == ("Clamp", True, threshold)


@given(st.lists(st.floats(0, 1), max_size=30), st.floats(0, 1), st.floats(0, 0.3))
def test_the_threshold_stays_between_floor_and_ceiling(scores, start, step):
    assert (
        0.2 <= threshold_steps(scores, SPECIFIED.model_copy(update={"start": start, "step": step}))[-1].threshold <= 0.7
    )
