import pytest

from engine.documents import read_text

FULL = "Ada Ames, “Sleep and Memory,” Sleep 12 (2003): 45."


def noted(*notes, after=""):
    body = " ".join(f"Rates fell.[^{number}]" for number in range(1, len(notes) + 1))
    return read_text(f"{body}\n\n{after}\n\n" + "\n".join(f"[^{n}]: {note}" for n, note in enumerate(notes, 1)))


@pytest.mark.parametrize(
    ("note", "page"),
    [
        ("Ibid., 46.", 46),
        ("同上，第46页。", 46),
        ("Ames, “Sleep,” 46.", 46),
        ("Ames (n 1) p. 46.", 46),
        ("Ames, op. cit.", None),
    ],
)
def test_a_note_can_stand_for_an_earlier_one(note, page):
    first, second = (sentence.markers[0] for sentence in noted(FULL, note).body)
    assert first.keys == second.keys == ("1",)
    assert ([own.first for own in first.pages], [own.first for own in second.pages]) == ([45], [page] * bool(page))


def test_a_note_stands_for_the_citations_in_it_and_keeps_apart_from_the_numbered_list():
    document = noted(
        "See [2] and [@kim].", FULL, after="References\n\n[1] Bell B. Tea. 2004.\n\n[2] Cole C. Jam. 2005."
    )
    assert [sentence.citations for sentence in document.body] == [("2", "kim"), ("note-2",)]


def test_a_note_of_several_works_cites_each():
    document = noted(f"{FULL[:-1]}; Bo Bell, Coffee (Oxford, 2004), 9.")
    assert document.body[0].citations == ("1", "1.2") and "bell2004" in document.references[1].keys


def test_a_remark_is_told_from_a_reference():
    references = noted("The rates are provisional, and may change.", FULL, "report.pdf").references
    assert [reference.is_remark for reference in references] == [True, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "发病率下降①。\n\n①张伟：《睡眠与记忆》，《心理学报》2020年第3期。",
        f"Rates fell.¹\n\n¹ {FULL}",
        f"Rates fell.¹\n\nNotes\n\n1. {FULL}",
    ],
)
def test_typed_notes(text):
    document = read_text(text)
    assert [s.citations for s in document.body] == [("1",)] and document.references[0].keys[0] == "1"
