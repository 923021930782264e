import pytest

from engine.core.settings import Settings
from engine.models import Models
from tests.support.library import audit, cite
from tests.support.models import CONTRADICTS, ENTAILS, ScriptedModels

SOURCE, DRAFT = ["The old town has green roofs."], "The town has green roofs [1]."


def undecided(premise, hypothesis):
    return 1.0, -3.0, 0.0


def test_strictness_moves_the_verdict_of_a_doubtful_claim():
    def passes(strictness):
        return (
            audit(DRAFT, SOURCE, ScriptedModels(undecided), audit={"strictness": strictness}).claims[0].verdict.passes
        )

    assert [passes(strictness) for strictness in ("lenient", "balanced", "strict")] == [True, True, False]


@pytest.mark.parametrize(("logits", "passes"), [(ENTAILS, True), (CONTRADICTS, False)])
def test_the_second_opinion_settles_a_doubt(logits, passes):
    [claim] = audit(DRAFT, SOURCE, ScriptedModels(undecided, second=lambda *_: logits)).claims
    assert claim.verdict.passes is passes


def test_neither_a_clear_claim_nor_citing_needs_the_second_opinion():
    clear, citing = ScriptedModels(), ScriptedModels(undecided)
    audit(DRAFT, SOURCE, clear)
    cite("The town has green roofs.", SOURCE, citing)
    assert clear.history and citing.history
    assert clear.reconsidered == citing.reconsidered == []


def test_a_pass_that_the_model_did_not_entail_says_so():
    # Overlap can carry only a long claim, and a verbatim one never reaches the model.
    long = "The old harbour town has green roofs on schools, libraries, tram depots, market halls and fire stations"
    source = long.replace("has", "now has")
    [claim] = audit(f"{long} [1].", [f"{source}."], ScriptedModels(lambda *_: (0.0, -3.0, 0.5))).claims
    assert claim.verdict.passes
    assert "Read the quotation" in claim.warnings[0]


def test_the_real_second_judge_tells_support_from_denial_unless_it_is_turned_off(real_models):
    pairs = [("It rained all day.", "It rained."), ("It rained all day.", "The day was dry.")]
    assert list(real_models.reconsider(pairs).argmax(axis=1)) == [0, 1]
    assert Models(Settings(models={"second_opinion": False})).reconsider(pairs) is None
