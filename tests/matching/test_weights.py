import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.settings import WeightSettings
from engine.matching.trace import Features
from engine.matching.weights import weight_steps

SPECIFIED = WeightSettings(lexical=0.2, semantic_when_few=0.55, semantic_when_many=0.35, step=0.05, high_mean=0.5)
unit = st.floats(0, 1)


def path(*pairs):
    steps = weight_steps([Features(semantic, keyword, 0) for semantic, keyword in pairs], SPECIFIED)
    return [(round(step.weights.semantic, 4), round(step.weights.keyword, 4)) for step in steps]


@pytest.mark.parametrize(
    ("count", "base"),
    [(1, (0.55, 0.25)), (4, (0.55, 0.25)), (14, (0.51, 0.29)), (50, (0.35, 0.45)), (99, (0.35, 0.45))],
)
def test_the_base_moves_from_meaning_to_keywords_as_candidates_grow(count, base):
    assert path(*[(0.3, 0.3)] * count) == [base] * 3


def test_the_feature_with_the_wider_spread_takes_a_step():
    assert path((0.1, 0.2), (0.5, 0.3))[1] == (0.60, 0.20)
    assert path((0.2, 0.1), (0.3, 0.5))[1] == (0.50, 0.30)


def test_the_only_feature_with_a_high_mean_takes_a_step():
    assert path((0.8, 0.2))[2] == (0.60, 0.20)
    assert path((0.2, 0.8))[2] == (0.50, 0.30)
    assert path((0.8, 0.8))[2] == path((0.5, 0.2))[2] == (0.55, 0.25)


def test_the_trace_says_which_rules_fired():
    steps = weight_steps([Features(0.6, 0.1, 0), Features(0.6, 0.3, 0)], SPECIFIED)
    assert [(step.rule, step.fired) for step in steps] == [("Base", True), ("Spread", True), ("Mean", True)]
    assert "keyword gains" in steps[1].why
    assert "semantic gains" in steps[2].why


@given(
    st.lists(st.builds(Features, unit, unit, unit), max_size=60),
    st.builds(
        WeightSettings, lexical=st.floats(0.01, 0.8), semantic_when_few=st.floats(0.01, 1), step=st.floats(0, 0.3)
    ),
)
def test_weights_sum_to_one_and_stay_positive(features, settings):
    for step in weight_steps(features, settings):
        assert step.weights.total == pytest.approx(1)
        assert min(step.weights.semantic, step.weights.keyword) > 0
        assert step.weights.lexical == settings.lexical
