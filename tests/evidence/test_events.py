import pytest

from engine.core.settings import GraphSettings
from engine.evidence.events import event_of, event_similarity


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("tumour growth", "the growth of tumors"),
        ("type II diabetes", "Type 2 diabetes"),
        ("the risk of stroke", "stroke"),
        ("TNF-α", "TNF-alpha"),
        ("睡眠品質", "睡眠品质"),
    ],
)
def test_two_wordings_meet_at_one_node(one, other):
    assert event_of(one).key == event_of(other).key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("type 1 diabetes", "type 2 diabetes"),
        ("high birth weight", "low birth weight"),
        ("vitamin C", "vitamin D"),
        ("hypertension", "hypotension"),
    ],
)
def test_a_high_cosine_does_not_merge_opposites(one, other):
    assert event_similarity(event_of(one), event_of(other), cosine=0.98) < GraphSettings().event_threshold


@pytest.mark.parametrize("words", ["it", "these results", "patients who were told that they would recover"])
def test_a_clause_or_a_vague_phrase_is_no_event(words):
    assert event_of(words) is None
