"""Claims with several citations, and sentences with several claims."""

from engine.audit.report import Verdict
from tests.support.library import audit

ROOFS, TREES = "Green roofs hold rain water.", "Street trees shade the pavement."


def test_one_good_source_does_not_hide_an_idle_one():
    [claim] = audit("Green roofs hold rain water [1, 2].", [ROOFS, TREES]).claims
    assert claim.verdict is Verdict.SUPPORTED
    assert [pair.verdict for pair in claim.pairs] == [Verdict.SUPPORTED, Verdict.UNSUPPORTED]
    assert claim.warnings == ("2 is cited, but does not back this.",)


def test_a_confident_contradiction_fails_a_claim_that_another_source_backs():
    [claim] = audit("Green roofs hold rain water [1, 2].", [ROOFS, "Green roofs do not hold rain water."]).claims
    assert (claim.verdict, claim.deciding.source) == (Verdict.CONTRADICTED, "2")


def test_sources_can_back_a_claim_between_them():
    sources = ["The town has green roofs.", "The town has street trees."]
    [claim] = audit("The town has green roofs and street trees [1, 2].", sources).claims
    assert not any(pair.verdict.passes for pair in claim.pairs)
    assert (claim.verdict, claim.deciding.source) == (Verdict.SUPPORTED, "1 + 2")


def test_support_in_a_source_that_is_not_cited_is_offered_and_does_not_count():
    [claim] = audit("Green roofs hold rain water [2].", [ROOFS, TREES]).claims
    assert claim.verdict is Verdict.UNSUPPORTED
    assert (claim.better_citation.source, claim.better_citation.text) == ("1", ROOFS)


def test_each_part_of_a_sentence_answers_to_its_own_citation():
    claims = audit("Green roofs hold rain water [1], but street trees shade the pavement [1].", [ROOFS, TREES]).claims
    assert [claim.verdict for claim in claims] == [Verdict.SUPPORTED, Verdict.UNSUPPORTED]
