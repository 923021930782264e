import pytest

from engine.evidence.relation import Commitment
from engine.evidence.softening import soften
from engine.evidence.stance import stance_of

CLAIMS = [
    "Road salt causes corrosion.",
    "Zinc coating reduced corrosion by 30%.",
    "Corrosion is driven by road salt.",
    "Helmets prevent head injuries in cyclists.",
    "道路撒盐导致桥梁腐蚀。",
    "镀锌能够减少桥梁腐蚀。",
]


@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.parametrize("level", [Commitment.CONTRIBUTES, Commitment.POSSIBLE, Commitment.ASSOCIATED])
def test_softening_lowers_the_commitment_and_keeps_the_direction(claim, level):
    softened = soften(claim, level)
    assert (stance_of(softened).commitment, stance_of(softened).polarity) == (level, stance_of(claim).polarity)
    assert soften(softened, level) == softened


@pytest.mark.parametrize(
    ("claim", "level", "softened"),
    [
        ("Road salt causes corrosion.", Commitment.ASSOCIATED, "Road salt is associated with corrosion."),
        ("Helmets prevent head injuries.", Commitment.POSSIBLE, "Helmets may prevent head injuries."),
        ("道路撒盐导致桥梁腐蚀。", Commitment.POSSIBLE, "道路撒盐可能导致桥梁腐蚀。"),
        ("Road salt is linked to corrosion.", Commitment.POSSIBLE, "Road salt is linked to corrosion."),
    ],
)
def test_only_the_cue_changes(claim, level, softened):
    assert soften(claim, level) == softened


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("Hunting increases disease in exotic or endangered species.", "in exotic or endangered species"),
        ("Screening raises the hope that prompt care could help.", "that prompt care could"),
    ],
)
def test_an_adjective_that_is_spelled_like_a_cue_is_left_alone(claim, words):
    assert words in soften(claim, Commitment.ASSOCIATED)
