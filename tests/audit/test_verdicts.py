"""The verdict table, case by case, and the arithmetic of the score."""

import pytest

from engine.audit.alignment import Reading, base_edge
from engine.audit.report import Verdict
from engine.audit.verdicts import score
from engine.core.judgement import Judgement
from tests.support.library import audit


def test_the_base_edge_weighs_the_judge_against_consensus():
    def reading(aligned, contradict, consensus):
        judgement = Judgement(aligned, contradict, 1 - aligned - contradict)
        return Reading(None, judgement, None, None, consensus)

    sure_but_disputed, against, agreed = reading(0.9, 0.05, 0.3), reading(0.1, 0.8, 0.69), reading(0.6, 0.1, 0.81)
    assert [r.weight for r in (sure_but_disputed, against, agreed)] == pytest.approx([0.27, 0.552, 0.486])
    assert base_edge([sure_but_disputed, against, agreed]) is against
    assert base_edge([]) is None


@pytest.mark.parametrize(
    ("verdict", "reason", "expected"),
    [
        (Verdict.SUPPORTED, None, 0.4),
        (Verdict.UNDERSTATED, None, 0.28),
        (Verdict.OVERSTATED, "strength", -0.2),
        (Verdict.OVERSTATED, "temporal_as_causal", -0.3),
        (Verdict.CONTRADICTED, "polarity", -0.4),
        (Verdict.UNSUPPORTED, "scope", 0),
    ],
)
def test_the_score_of_a_belief_of_eight_tenths_at_a_consensus_of_a_half(verdict, reason, expected):
    assert score(verdict, reason, 0.8 * 0.5) == pytest.approx(expected)


CASES = [
    ("Noise causes insomnia in adults.", "Noise causes insomnia", "supported", None),
    ("Noise causes insomnia.", "Noise is associated with insomnia", "understated", None),
    ("Noise was associated with insomnia.", "Noise leads to insomnia", "overstated", "strength"),
    ("Ginger may reduce nausea.", "Ginger prevents nausea", "overstated", "strength"),
    ("Floods preceded the cholera outbreak.", "Floods caused the cholera outbreak", "overstated", "temporal_as_causal"),
    ("Ginger reduced nausea.", "Ginger increases nausea", "contradicted", "polarity"),
    ("Ginger had no effect on nausea.", "Ginger reduces nausea", "contradicted", "null_result"),
    ("Insomnia causes anxiety.", "Anxiety causes insomnia", "contradicted", "direction"),
    ("Ginger reduced nausea by 20%.", "Ginger reduced nausea by 60%", "contradicted", "number"),
    ("Ginger reduced nausea in mice.", "Ginger reduces nausea in people", "unsupported", "scope"),
    ("Ginger reduced nausea.", "Ginger reduces hair loss", "unsupported", "no_evidence"),
    ("The mayor called it a very good plan.", "The mayor called it “a really good plan”", "unsupported", "quotation"),
    ("Noise may cause insomnia.", "It has been proposed that noise causes insomnia", "supported", None),
    ("噪声与失眠相关。", "噪声导致失眠", "overstated", "strength"),
    ("研究发现，生姜可以减轻恶心。", "生姜可以减轻恶心", "supported", None),
]


@pytest.mark.parametrize(("source", "draft", "verdict", "reason"), CASES)
def test_real_models_give_each_verdict(real_models, source, draft, verdict, reason):
    [claim] = audit(f"{draft} [1].", [source], real_models).claims
    assert (claim.verdict, claim.reason) == (verdict, reason)
    assert claim.evidence[0].text == source


def test_an_overstatement_names_its_edge_and_the_wording_that_the_evidence_allows(real_models):
    [claim] = audit("Noise leads to insomnia [1].", ["Noise was associated with insomnia."], real_models).claims
    pair = claim.deciding
    assert (pair.basis, pair.edge.label, pair.consensus) == ("edge", "weak", pytest.approx(1.1 / 1.6))
    assert "associated with insomnia" in pair.softened
    assert claim.score < 0


def test_a_source_with_no_relations_is_audited_on_its_text(real_models):
    source = "The survey covered 40 towns. All of them lie on the coast."
    [claim] = audit("Forty towns were covered by the survey [1].", [source], real_models).claims
    assert (claim.verdict, claim.deciding.basis) == (Verdict.SUPPORTED, "text")


def test_a_finding_that_the_source_quotes_passes_with_a_warning(real_models):
    [claim] = audit("Noise causes insomnia [1].", ["Noise causes insomnia in adults [14]."], real_models).claims
    assert claim.verdict.passes
    assert any("another work" in warning for warning in claim.warnings)
