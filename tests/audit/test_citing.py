from hypothesis import given
from hypothesis import strategies as st

from engine.audit.report import Verdict
from tests.support.library import audit, cite

ROOFS, TREES = "Green roofs hold rain water.", "Street trees shade the pavement."
LIBRARY = {"roofs": ROOFS, "trees": TREES}


def test_sources_are_numbered_as_they_are_first_cited_and_listed():
    cited = cite(f"{TREES} Owls hunt at night. {ROOFS} {TREES}", LIBRARY)
    body, references = cited.text.split("\n\nReferences\n\n")
    assert body == (
        "Street trees shade the pavement [1]. Owls hunt at night. "
        "Green roofs hold rain water [2]. Street trees shade the pavement [1]."
    )
    assert [entry[:3] for entry in references.split("\n\n")] == ["[1]", "[2]"]
    assert cited.links == {"1": "trees", "2": "roofs"}
    assert [claim.citations for claim in cited.claims] == [("trees",), (), ("roofs",), ("trees",)]
    assert cited.claims[0].evidence[0].text == TREES


def test_a_cited_draft_can_be_audited_with_no_other_help():
    numbered = {"2": TREES, "1": ROOFS}
    report = audit(cite(f"{TREES} {ROOFS}", numbered).text, numbered)
    assert [(claim.verdict, claim.citations) for claim in report.claims] == [
        (Verdict.SUPPORTED, ("2",)),
        (Verdict.SUPPORTED, ("1",)),
    ]


def test_citations_already_there_are_kept_and_their_list_is_continued():
    draft = f"{ROOFS[:-1]} [4]. {TREES} {ROOFS}\n\nReferences\n\n[4] roofs"
    cited = cite(draft, LIBRARY)
    assert cited.text.startswith(
        f"{ROOFS[:-1]} [4]. {TREES[:-1]} [5]. {ROOFS[:-1]} [4].\n\nReferences\n\n[4] roofs\n\n[5] "
    )
    assert cite(cited.text, LIBRARY).text == cited.text


def test_a_contradicting_passage_is_counter_evidence_and_no_citation():
    [claim] = cite("Green roofs do not hold rain water.", LIBRARY).claims
    assert claim.citations == ()
    assert [passage.text for passage in claim.counter_evidence] == [ROOFS]


def test_a_sentence_can_have_several_sources():
    assert set(cite(ROOFS, {"a": ROOFS, "b": f"{ROOFS} They cost more."}).claims[0].citations) == {"a", "b"}


@given(
    st.lists(
        st.sampled_from([ROOFS, TREES, "Owls hunt", "😀", "# Title\n", "\n\n", "- ", " ", "[7]", "屋顶。"]), max_size=9
    )
)
def test_offsets_point_at_their_text_and_the_draft_only_gains(parts):
    draft = "Start. " + "".join(parts)
    cited = cite(draft, LIBRARY)
    for sentence in (*cited.claims, *cited.matching):
        assert cited.text[sentence.start : sentence.end] == sentence.text
    remaining = iter(cited.text)
    assert all(character in remaining for character in draft)


def test_real_models_cite_paraphrases_and_leave_inventions(real_models):
    library = {
        "roofs": "We monitored 40 buildings for two years. Vegetated roofs retained 60% of the rain that fell on them.",
        "trees": "Streets lined with mature trees were 2 °C cooler on summer afternoons than bare streets.",
        "sleep": "研究发现，长期睡眠不足会增加肥胖的风险。",
    }
    draft = (
        "Vegetated roofs retain most of the rain that falls on them. Tree-lined streets are cooler in summer. "
        "Long-term lack of sleep raises the risk of obesity. Vegetated roofs are banned in most of Portugal. "
        "Mozart wrote his first symphony as a child.\n\n睡眠不足会增加肥胖风险。"
    )
    cited = cite(draft, library, real_models)
    assert [claim.citations for claim in cited.claims] == [("roofs",), ("trees",), ("sleep",), (), (), ("sleep",)]
    assert "肥胖风险[3]。" in cited.text
