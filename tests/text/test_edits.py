from hypothesis import given
from hypothesis import strategies as st

from engine.text.edits import Edit, applied, distance, marked_changes, word_edits

TEXTS = st.lists(st.sampled_from(["naps", "may", " ", "  ", "3.5", ",", "午", "睡", "[1]", "**", "\n"])).map("".join)


@given(TEXTS, TEXTS)
def test_word_edits_turn_one_text_into_the_other(before, after):
    assert "".join(applied(before, word_edits(before, after)).split()) == "".join(after.split())


@given(TEXTS, TEXTS)
def test_marked_changes_hold_both_texts(before, after):
    runs = list(marked_changes(before, after))
    assert "".join(kept + removed for kept, removed, _ in runs) == before
    assert "".join("".join(kept + added for kept, _, added in runs).split()) == "".join(after.split())


def test_a_change_is_marked_by_whole_words_and_by_chinese_characters():
    assert list(marked_changes("Naps cure 12.5% of ills.", "Naps may cure 2.5% of ills.")) == [
        ("Naps ", "", "may "),
        ("cure ", "12.5", "2.5"),
        ("% of ills.", "", ""),
    ]
    assert distance("熬夜导致肥胖。", "熬夜可能导致肥胖。") == 2


def test_overlapping_deletions_lose_nothing_else():
    assert applied("A. B. C.", [Edit(3, 6, ""), Edit(5, 8, "")]) == "A. "
