"""Repairs, judged by the real models unless a test says otherwise."""

import io

import docx
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from engine.core.errors import ChatError
from engine.core.settings import Settings
from engine.documents import read_bytes, read_text
from engine.models import Models
from engine.writing.checking import fails
from engine.writing.repair import repaired_text
from tests.support.library import audit, repair
from tests.support.models import ScriptedChat

SHIFTS = "In 4,100 nurses, night work was associated with hypertension."
ROOFS = "Green roofs retained 60% of the rain."
ZINC = "Zinc did not shorten the common cold in adults."


@pytest.fixture
def models(real_models):
    return Models(Settings())


@pytest.mark.parametrize(
    ("draft", "source", "repaired", "remedy"),
    [
        ("Night work causes hypertension [1].", SHIFTS, "Night work is associated with hypertension [1].", "soften"),
        ("Night work [1] causes hypertension.", SHIFTS, "Night work [1] is associated with hypertension.", "soften"),
        (
            "- *Night work* **causes**\n  hypertension.[1]",
            SHIFTS,
            "- *Night work* **is associated with**\n  hypertension.[1]",
            "soften",
        ),
        (
            "Antibiotics cause allergies [1].",
            "Antibiotics may cause allergies.",
            "Antibiotics may cause allergies [1].",
            "soften",
        ),
        ("夜班工作导致高血压[1]。", "夜班工作与高血压有关。", "夜班工作与高血压有关[1]。", "soften"),
        ("规律运动能改善睡眠质量[1]。", "规律运动可能改善睡眠质量。", "规律运动可能改善睡眠质量[1]。", "soften"),
        ("Green roofs retained 80% of the rain [1].", ROOFS, "Green roofs retained 60% of the rain [1].", "figure"),
        (
            'Green roofs "kept back 60% of the rain" [1].',
            ROOFS,
            "Green roofs kept back 60% of the rain [1].",
            "unquote",
        ),
        (
            "However, zinc shortened the common cold [1].",
            f"Results: We found that z{ZINC[1:-1]} (Figure 2).",
            "However, zinc did not shorten the common cold in adults [1].",
            "rewrite",
        ),
        ("二甲双胍会升高空腹血糖[1]。", "二甲双胍显著降低了空腹血糖。", "二甲双胍显著降低了空腹血糖[1]。", "rewrite"),
    ],
)
def test_the_smallest_edit_is_made_and_passes(models, draft, source, repaired, remedy):
    result = repair(draft, [source], models)
    assert (result.text, result.repairs[0].remedies) == (repaired, (remedy,))
    assert [claim.verdict for claim in result.claims] == ["supported"]


def test_one_claim_of_a_sentence_is_mended_and_its_neighbour_left(models):
    draft = "Green roofs retained 60% of the rain [2], and night work causes hypertension [1]."
    assert repair(draft, [SHIFTS, ROOFS], models).text == draft.replace("causes", "is associated with")


@pytest.mark.parametrize(
    ("cited", "names", "marker", "entry"),
    [
        ("[1]", ("1", "2"), "[2]", ""),
        ("[@shifts]", ("shifts", "roofs"), "[@roofs]", ""),
        ("[1]", ("1", "roofs"), "[2]", "\n\nReferences\n\n[2] roofs"),
        ("(Kim, 2019)", ("kim2019", "roofs"), "(Lee & Ames, 2020)", ""),
    ],
)
def test_a_better_source_is_cited_in_the_drafts_own_style(models, cited, names, marker, entry):
    roofs = f"---\nauthors: Bo Lee, Ada Ames\nyear: 2020\n---\n\n{ROOFS}"
    result = repair(f"{ROOFS[:-1]} {cited}.", dict(zip(names, (SHIFTS, roofs), strict=True)), models)
    assert result.text == f"{ROOFS[:-1]} {marker}.{entry}"
    assert [(claim.verdict, claim.citations) for claim in result.claims] == [("supported", names[1:])]


def test_a_dispute_is_stated_and_not_hidden_by_another_citation(models):
    result = repair("Zinc shortened the common cold [1].", [ZINC, "Zinc shortened the common cold."], models)
    assert result.text == f"Zinc shortened the common cold [2]. However, z{ZINC[1:-1]} [1]."


def test_a_deletion_is_only_proposed_and_no_other_finding_takes_the_place(models):
    draft = "Owls hunt mice at night [1]. Green roofs retained 60% of the rain and raised house prices [1]."
    result = repair(draft, [ROOFS], models)
    assert result.text.startswith("Owls hunt mice at night [1]. ")
    assert (result.repairs[0].deletes, result.repairs[0].after) == (True, "")
    assert repaired_text(read_text(draft), result.repairs, []) == "Green roofs retained 60% of the rain [1]."


@pytest.mark.parametrize(
    "source",
    [
        "The Western diet was associated with a lower risk of gout.",
        "Little is known about the vegan diet and the risk of gout.",
        "We performed a study of the vegan diet and the risk of gout in 300 adults.",
    ],
)
def test_another_cause_an_open_question_or_a_method_is_no_repair(models, source):
    draft = "The vegan diet raises the risk of gout by 40% [1]."
    assert repair(draft, [source], models).text == draft


SENTENCES = [
    f"{ROOFS[:-1]} [2].",
    "Night work causes hypertension [1].",
    "Green roofs retained 80% of the rain [2].",
    "Night work causes hypertension [9].",
    "Owls hunt mice at night [1].",
    "Do roofs matter?",
]


@hypothesis_settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(SENTENCES), st.sampled_from([" ", "  ", "\n\n", "\n\n- "])), min_size=1))
def test_sound_and_unchecked_sentences_outlast_every_repair_in_order(pieces):
    draft = "".join(sentence + gap for sentence, gap in pieces).rstrip(" -\n")
    rest = repaired_text(read_text(draft), repair(draft, [SHIFTS, ROOFS]).repairs, [])
    for claim in audit(draft, [SHIFTS, ROOFS]).claims:
        if not fails(claim):
            _, found, rest = rest.partition(claim.text)
            assert found


def test_a_word_draft_keeps_its_headings_tables_and_numbered_references(models):
    document = docx.Document()
    document.add_heading("Shift work and the heart", 1)
    document.add_paragraph("Night work causes hypertension [1].")
    document.add_heading("Numbers by ward", 2)
    for row, cells in zip(document.add_table(2, 2).rows, (("Ward name", "Nurses"), ("North wing", "41")), strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.add_heading("References", 1)
    document.add_paragraph("Kim, A. (2019). Nurses on the night shift. Sleep.", "List Number")
    saved = io.BytesIO()
    document.save(saved)
    sources = {"paper": f"# Nurses on the night shift\n\n{SHIFTS}"}
    result = repair(read_bytes("draft.docx", saved.getvalue()), sources, models)
    assert [(claim.verdict, claim.citations) for claim in result.claims] == [("supported", ("paper",))]


WORDY = "In the adults who took part in the winter trial, zinc did not shorten the common cold."


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        ('Here is the corrected sentence:\n"Zinc did not shorten the common cold [7]."', "model"),
        ("Zinc shortened the common cold greatly.", "rewrite"),
        ("The adults took part in the winter trial.", "rewrite"),
        ("???", "rewrite"),
        (ChatError("The key was refused.", lasting=True), "rewrite"),
    ],
)
def test_a_models_wording_is_taken_only_if_it_passes_and_keeps_the_point(models, reply, remedy):
    models.writer = ScriptedChat(reply)
    result = repair("Zinc shortened the common cold [1].", [WORDY], models)
    assert result.repairs[0].remedies == (remedy,)
    assert result.text == ("Zinc did not shorten the common cold [1]." if remedy == "model" else f"{WORDY[:-1]} [1].")


def test_a_model_cannot_pass_an_overstatement_by_hiding_its_cue(models):
    models.writer = ScriptedChat("Night work means hypertension.")
    assert repair("Night work causes hypertension [1].", [SHIFTS], models).repairs[0].remedies == ("soften",)


def test_a_real_language_model_is_asked_and_the_result_passes(small_llm):
    models = Models(Settings(llm={"writer": small_llm}))
    result = repair("Zinc shortened the common cold [1].", [WORDY], models)
    assert models.usage.calls == 1
    assert [claim.verdict.passes for claim in result.claims] == [True]
    assert "not" in result.text
