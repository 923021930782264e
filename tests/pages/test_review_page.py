from dataclasses import replace

import pytest

from engine.audit.report import Claim, Pair, Report, Verdict
from engine.core.document import Passage
from engine.evidence.graph import EdgeKey
from engine.evidence.relation import Label
from engine.export.looks import in_words
from engine.text.emphasis import Emphasis
from engine.workspace.originals import Original
from engine.workspace.results import AUDIT
from pages.widgets.graph.looks import edge_id
from tests.pages.reading import component_data, html, labelled, links
from tests.pages.relations import LINKED, RAISES, says, stock

SENTENCES = ("Salt **raises** pressure [1, 2].", "Noise raises stress [1].", "Naps help memory [2].")
EDGE = EdgeKey("salt", "pressure", Label.WEAK)
OVERSTATED = Pair(
    "a",
    Verdict.OVERSTATED,
    "strength",
    "Too strong.",
    confidence=0.95,
    edge=EDGE,
    claim_stance=RAISES,
    source_stance=LINKED,
    softened="Salt <goes> with pressure.",
    warnings=("It is second-hand.",),
)
IDLE = Pair("b", Verdict.UNSUPPORTED, "no_evidence", "It is silent.", confidence=0.55)
BACKED = Pair("a", Verdict.SUPPORTED, None, "Backed.", confidence=0.7)


@pytest.fixture
def reviewed(project):
    stock(project, says("a", "salt", LINKED, "pressure"), says("b", "noise", RAISES, "stress"))
    text = project.drafts.add(Original.from_text(" ".join(SENTENCES))).document.text

    def claim(sentence, best, *others):
        place = sentence, text.index(sentence), text.index(sentence) + len(sentence)
        made = Claim(*place, best.verdict, best.reason, best.explanation, pairs=(best, *others), deciding=best)
        return replace(made, confidence=best.confidence, warnings=best.warnings)

    second, third = map(claim, SENTENCES[1:], (BACKED, IDLE))
    first = replace(claim(SENTENCES[0], OVERSTATED, IDLE), better_citation=Passage("c", "Salt does raise it.", 0, 19))
    project.results.save(AUDIT, Report(text, (first, second, third), ()), project.inputs(1))
    return project


def test_an_overstatement_sets_the_cues_side_by_side_and_links_to_its_edge(visit, reviewed):
    app = visit("review", reviewed, sentence="0")
    shown = html(app)
    order = [
        "The draft says",
        "“raises”",
        "The source says",
        "“goes with”",
        "Salt <ins>&lt;goes&gt; with</ins> pressure",
    ]
    assert sorted(order, key=shown.index) == order
    assert f"edge={edge_id(EDGE)}" in links(app)["See its edge in the graph"]


def test_each_citation_has_its_verdict_beside_the_warnings_and_the_better_citation(visit, reviewed):
    shown = html(visit("review", reviewed, sentence="0"))
    assert "Confident · 95%" in shown and "It is silent. Doubtful · 55%" in shown
    assert shown.count("It is second-hand.") == 1
    assert shown.index("A better citation") < shown.index("Salt does raise it.")


def test_a_new_strictness_is_saved_and_audits_again(visit, reviewed, finish):
    app, before = visit("review", reviewed), reviewed.result(AUDIT).made_at
    labelled(app.selectbox, "Strictness").set_value("strict").run()
    labelled(app.button, "Save and audit").click().run()
    finish(reviewed)
    assert reviewed.settings().audit.strictness == "strict"
    assert reviewed.result(AUDIT).made_at > before and reviewed.result(AUDIT).changed == ()


def test_bold_in_the_draft_is_shown_as_bold(visit, reviewed):
    app = visit("review", reviewed, sentence="0")
    assert ["raises", "cp-bold"] in component_data(app)["blocks"][0]["runs"][0]["pieces"]
    assert "**" not in html(app)


@pytest.mark.parametrize(
    ("text", "styled"),
    [
        ("In *E. coli* and _mice_.", [("E. coli", "cp-italic"), ("mice", "cp-italic")]),
        ("***All*** of it", [("All", "cp-bold cp-italic")]),
        ("**A *b* c**", [("A ", "cp-bold"), ("b", "cp-bold cp-italic"), (" c", "cp-bold")]),
        ("午睡**没有**效果", [("没有", "cp-bold")]),
    ],
)
def test_emphasis_loses_its_marks(text, styled):
    pieces = Emphasis(text).pieces(0, len(text))
    assert [piece for piece in pieces if piece[1]] == styled
    assert "".join(words for words, _ in pieces) == text.replace("*", "").replace("_", "")


@pytest.mark.parametrize("text", ["2*3*4 and 2 * 3 * 4", "a_b_c", "*p < 0.05, **p < 0.01", "* one\n* two", "*a\n\nb*"])
def test_other_asterisks_and_underscores_stay(text):
    assert Emphasis(text).pieces(0, len(text)) == [(text, "")]


@pytest.mark.parametrize(
    ("confidence", "words"), [(1.0, "Confident · 99%"), (0.799, "Fairly sure · 79%"), (0.57, "Doubtful · 57%")]
)
def test_confidence_is_put_in_words(confidence, words):
    assert in_words(confidence, 0.8).startswith(words)
