import pytest

from engine.documents import read_text
from engine.matching.passages import sentences_of
from engine.writing.retelling import continuing, retold, spelled_out, stands_alone


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Results: However, we found that zinc reduced fever (Figure 2(a)).", "Zinc reduced fever."),
        ("As shown in Figure 2, zinc also reduced fever [4].", "Zinc reduced fever."),
        ("Our results suggest that zinc reduces fever.", "The results suggest that zinc reduces fever."),
        ("Zinc reduced fever. It reduced pain.", "Zinc reduced pain."),
        ("In this study, mRNA levels rose.", "mRNA levels rose."),
        ("此外，我们发现锌可以缓解发热（图2）。", "锌可以缓解发热。"),
    ],
)
def test_a_sentence_loses_what_points_into_its_paper_and_keeps_its_hedges(text, expected):
    document = read_text(text)
    assert retold(sentences_of("a", document)[-1], document) == expected
    assert stands_alone(expected)


@pytest.mark.parametrize(
    "wording", ["These changes faded.", "The effect faded.", "We gave zinc.", "See Table 2.", "Zinc cut"]
)
def test_a_sentence_that_needs_its_paper_is_not_retold(wording):
    assert not stands_alone(wording)


def test_an_abbreviation_is_defined_once_and_a_name_keeps_its_capital():
    forms = {"EO": "essential oil"}
    assert spelled_out("A EO spray and EO gel helped.", forms, "") == "An essential oil (EO) spray and EO gel helped."
    assert spelled_out("EO helped.", forms, "Essential oil (EO) is cheap.") == "EO helped."
    document = read_text("We grew Ocimum in pots. Water helped, as water does.")
    assert [continuing(words, document) for words in ("Ocimum grew.", "Water helped.")] == [
        "Ocimum grew.",
        "water helped.",
    ]
