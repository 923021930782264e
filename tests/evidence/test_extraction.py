import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.documents import read_text
from engine.evidence.extraction import propose


def relations(text):
    return propose("paper", read_text(text))


def read(text):
    findings = (relation.finding for relation in relations(text))
    return [(f.head.name, f.tail.name, f.stance.commitment, f.stance.polarity) for f in findings]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Road salt causes corrosion.", ("road salt", "corrosion", "causes", "positive")),
        ("Corrosion is caused by road salt.", ("road salt", "corrosion", "causes", "positive")),
        ("Road salt is a major cause of corrosion.", ("road salt", "corrosion", "causes", "positive")),
        ("Road salt contributes to corrosion.", ("road salt", "corrosion", "contributes", "positive")),
        ("Road salt may lead to corrosion.", ("road salt", "corrosion", "possible", "positive")),
        ("Road salt was associated with corrosion.", ("road salt", "corrosion", "associated", "positive")),
        ("Drought preceded bark beetle outbreaks.", ("drought", "bark beetle outbreaks", "precedes", "positive")),
        ("Zinc coating may reduce corrosion.", ("zinc coating", "corrosion", "possible", "negative")),
        ("Zinc coating was linked to less corrosion.", ("zinc coating", "corrosion", "associated", "negative")),
        ("Paint did not reduce corrosion.", ("paint", "corrosion", "causes", "none")),
        ("Paint had no significant effect on corrosion.", ("paint", "corrosion", "causes", "none")),
        ("We found no association between wax and corrosion.", ("wax", "corrosion", "associated", "none")),
        ("道路撒盐导致桥梁腐蚀。", ("道路撒盐", "桥梁腐蚀", "causes", "positive")),
        ("桥梁腐蚀是由道路撒盐引起的。", ("道路撒盐", "桥梁腐蚀", "causes", "positive")),
        ("镀锌可能减少桥梁腐蚀。", ("镀锌", "桥梁腐蚀", "possible", "negative")),
        ("湿度与桥梁腐蚀有关。", ("湿度", "桥梁腐蚀", "associated", "positive")),
        ("涂蜡对桥梁腐蚀没有显著影响。", ("涂蜡", "桥梁腐蚀", "causes", "none")),
    ],
)
def test_a_wording_gives_its_relation(sentence, expected):
    assert read(sentence) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "We tested whether road salt causes corrosion.",
        "Does road salt cause corrosion?",
        "We hypothesised that road salt causes corrosion.",
        "The aim was to show that road salt causes corrosion.",
        "We inspected bridges.\n\nReferences\n\n1. Ames B. Road salt causes corrosion. J Mater. 2015;4:1-9.",
        "本研究旨在探讨道路撒盐是否导致桥梁腐蚀。",
    ],
)
def test_aims_questions_and_references_give_none(text):
    assert read(text) == []


def test_a_list_gives_a_relation_for_each_item():
    assert [tail for _, tail, *_ in read("Noise causes insomnia, anxiety and hypertension.")] == [
        "insomnia",
        "anxiety",
        "hypertension",
    ]


def test_qualifiers_stay_out_of_the_events():
    [relation] = relations("Fasting reduced tumour growth by 30% in mice.")
    finding = relation.finding
    assert (finding.tail.name, finding.settings, finding.quantities) == ("tumour growth", ("in mice",), ("30%",))


def test_an_abbreviation_and_a_pronoun_meet_at_one_event():
    found = relations("Cold water immersion (CWI) reduced soreness. CWI improved sleep. It also lowered heart rate.")
    assert [relation.finding.head.name for relation in found] == ["cold water immersion"] * 3


def test_a_finding_that_cites_another_work_is_second_hand():
    found = relations("Road salt causes corrosion [4]. We found that wax reduced corrosion.")
    assert [relation.second_hand for relation in found] == [True, False]


WORDS = [
    "salt",
    "rust",
    "causes",
    "may",
    "not",
    "reduced",
    "by",
    "and",
    "of",
    ",",
    ".",
    "(",
    "导致",
    "与",
    "有关",
    "😀",
]


@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_a_quotation_is_verbatim_and_holds_both_events(words):
    document = read_text("Start. " + " ".join(words))
    for relation in propose("paper", document):
        assert document.text[relation.passage.start : relation.passage.end] == relation.passage.text
        assert relation.finding.head.words in relation.wording
        assert relation.finding.tail.words in relation.wording


def test_a_declaration_is_no_finding():
    text = "# Results\n\nRoad salt causes corrosion.\n\n# Funding\n\nThe funders had no role in study design."
    assert [relation.passage.text for relation in propose("a", read_text(text))] == ["Road salt causes corrosion."]
