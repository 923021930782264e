"""Writing a review, judged by the real models. Only the language model is scripted, where there is one."""

import pytest

from engine.audit.report import Claim, Verdict
from engine.core.errors import ChatError, InputError
from engine.core.settings import Settings
from engine.models import Models
from engine.writing.outline import Subsection
from engine.writing.scoring import scored
from engine.writing.trace import Author, Candidate
from tests.support.library import audit, write, writer_of
from tests.support.models import ScriptedChat

NAPS = {
    "trial": "Short naps reduced fatigue in nurses. Short naps improved attention in nurses. The canteen was shut.",
    "survey": "Short naps were associated with lower blood pressure in office workers.",
    "depot": "Short naps did not improve attention in warehouse staff. Short naps reduced sick leave by 12%.",
}
HEALTH = [Subsection("Health", ("fatigue", "blood pressure", "sick leave"))]


@pytest.fixture
def models(real_models):
    return Models(Settings())


def claims_of(review):
    return [claim for claim in review.claims if claim.verdict is not Verdict.NOT_A_CLAIM]


def test_a_review_groups_findings_states_the_dispute_and_audits_clean_on_its_own(models):
    review = write("Short naps", NAPS, models)
    assert len(claims_of(review)) == 5 and all(claim.verdict.passes for claim in claims_of(review))
    assert "canteen" not in review.text
    dispute = review.text.partition("## Where the sources disagree: short naps and attention")[2].partition("## Ref")[0]
    assert "By contrast" in dispute and "did not improve" in dispute and "improved attention in nurses" in dispute
    assert [tie.key for tie in review.ties] == ["1", "2", "3"]
    assert audit(review.text, NAPS, models).claims == review.claims


def test_a_chinese_review_says_that_it_has_no_fluency_model(models):
    review = write("午睡的效果", {"a": "午睡可以缓解疲劳。午睡能改善记忆力。", "b": "午睡与较低的血压有关。"}, models)
    assert [claim.verdict.passes for claim in claims_of(review)] == [True] * 3
    assert "## 参考文献" in review.text
    section = review.sections[0]
    assert section.candidates[0].fluency == 0.5 and "no fluency model" in section.notes[0]


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("Quantum computing", "does not cover"),
        ("Naps and cancer", "“cancer”"),
        ("the", "Give a topic"),
        ("naps " * 99, "at most"),
    ],
)
def test_a_topic_that_cannot_be_written_on_gets_that_answer(models, topic, words):
    with pytest.raises(InputError, match=words):
        write(topic, NAPS, models)


def test_an_edited_outline_is_followed_and_a_subsection_with_no_evidence_says_so(models):
    outline = [Subsection("Volcanoes"), Subsection("The heart", ("blood pressure",)), Subsection("Sick leave")]
    review = write("Short naps", NAPS, models, outline)
    assert [claim.citations for claim in claims_of(review)] == [("survey",), ("depot",)]
    assert review.warnings == ("No finding was kept for “Volcanoes”.",)


def test_the_source_budget_holds_against_a_search_too(models):
    models.writer = ScriptedChat("Short naps reduced fatigue in nurses. Short naps reduced sick leave by 12%.")
    [section] = write("Short naps", NAPS, models, HEALTH, writing={"source_budget": 1}).sections
    assert any(candidate.changes for candidate in section.candidates)
    assert max(len({source for claim in c.claims for source in claim.citations}) for c in section.candidates) == 1


def test_a_models_paragraph_is_softened_searched_for_and_stripped_until_it_wins(models):
    models.writer = ScriptedChat(
        "Sure! Here is the paragraph:\n\nShort naps lower blood pressure in office workers [1, 2, 3]. "
        "Smith et al. (2020) found that short naps reduced fatigue in nurses [9]. Naps cure the common cold [1]. "
        "Short naps reduced sick leave by 12% [jones2021]. Please visit http://127.0.0.1:1/x now. And this is cut sh"
    )
    review = write("Short naps", NAPS, models, HEALTH)
    [section] = review.sections
    chosen = section.candidates[section.chosen]
    assert [sample for _, sample in models.writer.history] == [1, 2]
    assert [c.author for c in section.candidates[:3]] == [Author.EVIDENCE, Author.MODEL, Author.MODEL]
    assert set(section.candidates[1].stripped) == {"smith2020", "9", "jones2021"}
    assert (chosen.round, [change.remedies for change in chosen.changes]) == (
        2,
        [("soften",), ("cite",), ("delete",), ("cite",)],
    )
    assert [claim.verdict for claim in claims_of(review)] == ["supported"] * 3
    assert not any(words in review.text for words in ("Smith", "jones", "cure", "http", "Sure", "cut sh"))


@pytest.mark.parametrize(
    ("reply", "outline"),
    [
        ("Short naps reduced fatigue in nurses [1, 2, 3].", HEALTH),
        ("This section reviews the evidence.", HEALTH),
        ("Short naps improved attention in nurses [1, 2].", [Subsection("Attention", ("short naps and attention",))]),
        (ChatError("The server is dead.", lasting=True), HEALTH),
    ],
)
def test_a_thin_empty_one_sided_or_failed_reply_loses_to_the_evidence(models, reply, outline):
    models.writer = ScriptedChat(reply)
    [section] = write("Short naps", NAPS, models, outline).sections
    assert section.candidates[section.chosen].author is Author.EVIDENCE


def test_an_acronym_that_the_cited_source_lacks_is_not_kept(models):
    models.writer = ScriptedChat("The basil extract OSEO reduced MMP-9 activity in lung cells [1].")
    review = write("Basil extract", {"a": "The basil extract EEOS reduced MMP-9 activity in lung cells."}, models)
    assert "OSEO" not in review.text and "EEOS reduced" in review.text


def test_a_model_cannot_tell_one_finding_in_two_subsections(models):
    models.writer = ScriptedChat("Short naps reduced fatigue in nurses. Short naps reduced sick leave by 12%.")
    review = write("Short naps", NAPS, models, [Subsection("Fatigue"), Subsection("Leave", ("sick leave",))])
    assert [claim.citations for claim in claims_of(review)].count(("depot",)) == 1


def test_fluency_and_the_composite_follow_their_formulas():
    def candidate(perplexity, *scores):
        claims = tuple(Claim("", 0, 0, Verdict.SUPPORTED, None, "", score=score) for score in scores)
        return Candidate(1, Author.MODEL, "", claims, perplexity, False)

    results = scored([candidate(10, 0.6, -0.2, None), candidate(30), candidate(None, 0.5)], Settings().writing)
    assert [c.fluency for c in results] == pytest.approx([20 / 30, 20 / 50, 0.5])
    assert [c.composite for c in results] == pytest.approx([0.8 * 0.2 + 0.2 * 2 / 3, 0.4, 0.8 * 0.5 + 0.2 * 0.5])


def test_finished_sections_are_not_written_again(models):
    models.writer = ScriptedChat("Short naps reduced fatigue in nurses [1].")
    writer = writer_of("Short naps", NAPS, models)
    whole = list(writer.write(writer.outline()))[-1]
    models.writer.history.clear()
    assert list(writer.write(writer.outline(), whole.sections))[-1].text == whole.text
    assert not models.writer.history


def test_markup_in_a_source_or_a_topic_stays_text(models):
    review = write("Short naps <b>[1].", {"a": "Short naps reduced fatigue <img src=x> in nurses."}, models)
    assert review.text.startswith("# Short naps \\<b>\n") and "fatigue \\<img" in review.text
    assert [claim.verdict for claim in claims_of(review)] == ["supported"]


def test_a_real_language_model_writes_candidates_and_only_what_passes_is_kept(small_llm):
    settings = Settings(llm={"writer": small_llm}, writing={"candidates": 2, "rounds": 2})
    review = write("Short naps", NAPS, Models(settings), HEALTH)
    written = [c for c in review.sections[0].candidates if c.author is Author.MODEL]
    assert written and all(candidate.perplexity > 1 for candidate in written if candidate.text)
    assert claims_of(review) and all(claim.verdict.passes for claim in claims_of(review))
