import pytest

from engine.audit.report import Verdict
from engine.core.document import Source
from engine.core.errors import InferenceError
from tests.support.library import audit
from tests.support.models import ScriptedModels

ROOFS, TREES = "Green roofs hold rain water.", "Street trees shade the pavement."


@pytest.mark.parametrize(
    ("draft", "verdict", "reason"),
    [
        ("Green roofs hold rain water [1].", Verdict.SUPPORTED, None),
        ("Green roofs hold rain water [2].", Verdict.UNSUPPORTED, "no_evidence"),
        ("Green roofs hold rain water.", Verdict.UNCITED, None),
        ("Green roofs hold rain water [9].", Verdict.UNCHECKED, "missing_source"),
        ("Green roofs hold rain water [3].", Verdict.UNCHECKED, "unreadable_source"),
        ("The next section describes our method.", Verdict.NOT_A_CLAIM, None),
    ],
)
def test_verdicts(draft, verdict, reason):
    [claim] = audit(draft, [ROOFS, TREES, Source("3", None, "3.pdf is encrypted.")]).claims
    assert (claim.verdict, claim.reason) == (verdict, reason)
    assert (claim.score is None) == (verdict in (Verdict.UNCHECKED, Verdict.NOT_A_CLAIM))


def test_an_unreadable_source_gives_its_cause():
    [claim] = audit("Green roofs hold rain water [1].", [Source("1", None, "1.pdf is encrypted.")]).claims
    assert "1.pdf is encrypted" in claim.explanation


def test_a_failed_judge_is_no_accusation():
    def broken(premise, hypothesis):
        raise InferenceError("A model failed on its input: out of memory")

    [claim] = audit("Green roofs hold water [1].", [ROOFS], ScriptedModels(broken)).claims
    assert (claim.verdict, claim.reason, claim.score) == (Verdict.UNCHECKED, "model_failed", None)


def test_the_quotation_is_verbatim_and_the_draft_is_unchanged():
    draft, source = "😀 Intro here? Green roofs hold rain water [1].", f"{TREES}\n\nGreen  roofs hold\nrain water [12]."
    report = audit(draft, [source])
    claim = report.claims[-1]
    assert report.text == draft
    assert draft[claim.start : claim.end] == claim.text
    assert claim.evidence[0].text == "Green  roofs hold\nrain water [12]." == source[claim.evidence[0].start :]


def test_a_question_that_the_source_asks_is_not_shown_to_the_judge():
    [claim] = audit(
        "Green roofs hold rain water [1].", ["We tested whether green roofs hold rain water. Roofs leaked."]
    ).claims
    assert not claim.verdict.passes


def test_an_abbreviation_is_read_as_the_claim_spells_it():
    filler = " ".join(f"Street {n} was paved." for n in range(5))
    source = f"We built sustainable urban drainage (SUD) in town. {filler} SUD holds rain water."
    [claim] = audit(
        "Sustainable urban drainage holds rain water [1].", [source], audit={"evidence_sentences": 1}
    ).claims
    assert (claim.verdict, claim.evidence[0].text) == (Verdict.SUPPORTED, "SUD holds rain water.")
