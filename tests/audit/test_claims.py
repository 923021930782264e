import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.audit.claims import statements_of
from engine.audit.wording import assertion, is_checkable
from engine.documents import read_text


def split(text):
    return [(part.wording, part.keys) for sentence in read_text(text).body for part in statements_of(sentence)]


def test_each_clause_takes_its_own_citations():
    assert split("Dams block salmon runs [1], while weirs trap fine silt [2][3].") == [
        ("Dams block salmon runs.", ("1",)),
        ("weirs trap fine silt.", ("2", "3")),
    ]
    assert split("大坝阻断鱼类洄游[1]，而水库淤积大量泥沙[2]。") == [
        ("大坝阻断鱼类洄游。", ("1",)),
        ("水库淤积大量泥沙。", ("2",)),
    ]


def test_a_second_verb_shares_the_subject_and_the_citation():
    assert split("Large dams block salmon runs and lower water temperature [1].") == [
        ("Large dams block salmon runs.", ("1",)),
        ("Large dams lower water temperature.", ("1",)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Dams and weirs block salmon and trout [1].",
        "Dams are linked to floods [1], silt [2] and erosion [3].",
        "Dams that block rivers and trap silt are costly [1].",
        "Dams block salmon runs (weirs are lower; ladders help fish) in spring [1].",
        "Dams block salmon runs, and they are costly to remove [1].",
    ],
)
def test_lists_and_dependent_clauses_stay_whole(text):
    assert len(split(text)) == 1


@pytest.mark.parametrize(
    "text",
    ["This chapter outlines our approach.", "We now turn to costs.", "What explains the fall?", "下一节介绍研究方法。"],
)
def test_signposts_and_questions_are_no_claims(text):
    assert not is_checkable(text)


@pytest.mark.parametrize(
    "text", ["Rates fell.", "This review found no benefit.", "We enrolled 40 nurses.", "吸烟有害健康。"]
)
def test_statements_are_checkable(text):
    assert is_checkable(text)


@pytest.mark.parametrize(
    ("text", "core"),
    [
        ("However, a recent study found that dams block salmon.", "Dams block salmon."),
        ("According to the agency, dams block salmon.", "Dams block salmon."),
        ("此外，研究表明，大坝阻断鱼类洄游。", "大坝阻断鱼类洄游。"),
        ("No study has shown that dams block salmon.", "No study has shown that dams block salmon."),
    ],
)
def test_who_reported_it_is_dropped_unless_the_frame_denies_it(text, core):
    assert assertion(text) == core


@given(
    st.lists(
        st.sampled_from(
            ["Dams block big fish", " and ", ", but ", "; ", " [1]", "raise high costs", "，", "大坝阻断洄游", "("]
        ),
        max_size=10,
    )
)
def test_claims_cover_their_sentence_in_order(parts):
    document = read_text("Rivers " + "".join(parts) + ".")
    for sentence in document.body:
        statements = statements_of(sentence)
        edges = [edge for statement in statements for edge in (statement.start, statement.end)]
        assert edges == sorted(edges)
        assert (edges[0], edges[-1]) == (sentence.start, sentence.end)
        assert {key for statement in statements for key in statement.keys} == set(sentence.citations)
