import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.audit.figures import check_figures
from engine.audit.quotations import misquoted
from engine.text.quantities import quantities


def check(claim, *source):
    return check_figures(claim, source[:1], source)


@pytest.mark.parametrize(
    ("claimed", "given_as"),
    [
        ("18%", "18.4 per cent"),
        ("about 20%", "18.4%"),
        ("more than 4,000 tonnes", "4180 tonnes"),
        ("up to 30%", "28%"),
        ("0.5 g", "500 mg"),
        ("two weeks", "14 days"),
        ("1.2 million", "1,214,000"),
        ("half", "51%"),
        ("twenty-four hours", "24 h"),
        ("10 to 20 mg", "10 mg or 20 mg"),
        ("3万吨", "30000吨"),
    ],
)
def test_a_fair_retelling_is_no_fault(claimed, given_as):
    found = check(f"The filter cut waste by {claimed}.", f"The filter cut waste by {given_as}.")
    assert (found.conflict, found.missing, found.unconfirmed) == (None, (), ())


@pytest.mark.parametrize(
    ("claimed", "given_as"),
    [
        ("81%", "18%"),
        ("19%", "18.4%"),
        ("5 g", "5 mg"),
        ("5%", "5 percentage points"),
        ("2 billion", "2 million"),
        ("three days", "three weeks"),
    ],
)
def test_another_number_in_the_same_place_is_a_conflict(claimed, given_as):
    found = check(f"The filter cut waste by {claimed}.", f"The filter cut waste by {given_as}.")
    assert found.conflict == (claimed, given_as)


def test_a_conflict_in_chinese():
    assert check("该政策使排放量下降了３５％。", "该政策使排放量下降了15%。").conflict == ("３５％", "15%")


def test_the_number_standing_elsewhere_in_the_paper_hides_no_conflict():
    assert check("The filter cut waste by 81%.", "The filter cut waste by 18%.", "Of staff, 81% were men.").conflict


def test_a_figure_that_the_source_lacks_is_missing_and_no_conflict():
    found = check("The filter cut waste by 35% in 2019.", "The filter cut waste at 40 plants.")
    assert (found.conflict, found.missing, found.unconfirmed) == (None, ("35%",), ("2019",))


def test_the_judge_is_shown_the_unrounded_number():
    assert check("Waste fell about 18%.", "Waste fell 18.4%.").harmonised == "Waste fell about 18.4%."


def test_names_are_no_quantities():
    assert quantities("COVID-19, IL-6, H9N2, 5-HT and type 2 diabetes (Fig. 3), 2型糖尿病") == ()


@given(
    st.lists(st.sampled_from(["1", "000", ",", ".", " ", "%", "mg", "万", "half", "two", "-", "about ", "İ", "ſ", "٣"]))
)
def test_quantities_are_in_order_and_admit_themselves(parts):
    found = quantities("".join(parts))
    edges = [edge for quantity in found for edge in (quantity.start, quantity.end)]
    assert edges == sorted(edges)
    assert all(quantity.admits(quantity) for quantity in found)


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ("They saw “a marked and lasting fall.”", None),
        ('They saw "A marked … fall in [household] waste".', None),
        ("They call it a “miracle”, and it's the firm's best.", None),
        ("They saw “a dramatic and lasting fall”.", "a dramatic and lasting fall"),
        ("They saw 'lasting fall ... a marked'.", "lasting fall ... a marked"),
        ("他们称之为“显著而持久的下降”。", None),
    ],
)
def test_quotations_must_be_verbatim(claim, fault):
    assert misquoted(claim, ["We saw a marked and lasting fall in waste."]) == fault


def test_a_share_after_a_word_that_labels_is_read_and_two_numerals_are_no_sum():
    texts = ("In the placebo group 12% relapsed.", "该样本代表30%的人口", "It took twenty-three weeks, not two-three.")
    assert [[number.written for number in quantities(text)] for text in texts] == [[12], [30], [23, 2]]
