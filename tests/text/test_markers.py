import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.document import Sentence
from engine.text.markers import find_markers, without_markers

PIECES = [*"[]()（）【】,;-–@^*`$ \n.。¹²⁻", "1", "23", "2019", "Lee", " et al.", " and ", "van ", "张伟", "等", "ID:"]


def keys(text, listed=()):
    return [key for marker in find_markers(text, listed) for key in marker.keys]


def sentence(text):
    return Sentence(text, 0, len(text), markers=tuple(find_markers(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rates fell [1, 3-5].", "1 3 4 5"),
        ("Rates fell [2]–[4].", "2 3 4"),
        ("Rates fell[1][2].", "1 2"),
        ("Rates fell [3, p. 14].", "3"),
        ("Rates fell [[2]](https://example.org/a).", "2"),
        (r"Rates fell \[2\].", "2"),
        ("Rates fell.¹²,¹⁴⁻¹⁵ Costs rose.", "12 14 15"),
        ("Rates fell in 2019² and with COVID-19³.", "2 3"),
        ("Rates fell.[^note] Costs rose [ID:0] [Source 2]【4:1†source】.", "note 0 2 4"),
        ("发病率下降［1，3－4］，成本上升【2】，产量不变⁵。", "1 3 4 2 5"),
        ("Rates fell [see @kim2019, p. 3; @综述-2020; @notes.v2].", "kim2019 综述-2020 notes.v2"),
        ("Rates fell (Ames, Bell, & Cole, 2003; Diaz et al., 2019a, b, p. 4).", "ames2003 diaz2019a diaz2019b"),
        ("Rates fell (e.g., Ames 2003, Bell and Cole 2004).", "ames2003 bell2004"),
        ("Rates fell (van der Berg, 2019; Müller & O’Neil, 2020).", "vanderberg2019 müller2020"),
        ("Rates fell (World Health Organization, 2020).", "worldhealthorganization2020"),
        ("Rates fell (as measured by Diaz et al., 2019).", "diaz2019"),
        ("Recently, Ames, Bell, and Cole (2003) found it.", "ames2003"),
        ("According to van der Berg (2019, p. 4), rates fell.", "vanderberg2019"),
        ("The World Health Organization (2020) reported it.", "worldhealthorganization2020"),
        ("Lee et al. [2004] measured it.", "lee2004"),
        ("发病率下降（张伟等，2020；李娜和王芳，2019）。", "张伟2020 李娜2019"),
        ("根据张伟等（2020）的研究，Li 等人 (2018) 有误。", "张伟2020 li2018"),
    ],
)
def test_finds_citations(text, expected):
    assert keys(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "The odds were 1.4 (95% CI [1.1, 1.9]).",
        "Scores lie in [0, 1], or in the interval [1, 5].",
        "It covers 40 m² and holds 10⁶ cells, 3 mg kg⁻¹, Ca²⁺ and ¹⁴C; R² was high.",
        "The cell `dp[2][0]` holds x[1].",
        "It closed [2004] and opened again (March 2020), as planned (2019).",
        "The film Titanic (1997) is long.",
        "Write to [help@example.org].",
        "Rates fell [1-999999999] or [1-999] or [5-2].",
        "会议已经结束（截至2020）。",
    ],
)
def test_look_alikes_are_no_citations(text):
    assert keys(text) == []


def test_a_key_may_be_a_file_name_with_spaces():
    assert keys("Rates fell [@download (3); @{a, b}].") == ["download (3)", "a, b"]


def test_a_doubtful_name_counts_where_the_style_or_the_list_says_so():
    text = "It agrees with Ames (2003)."
    assert keys(text) == []
    assert keys(text, {"ames2003"}) == ["ames2003"]
    assert keys(f"{text} Costs rose (Lee et al., 2004).") == ["ames2003", "lee2004"]


def test_styles_may_be_mixed():
    assert keys("Rates fell [1]. Costs rose (Ames, 2003) [@bell].") == ["1", "ames2003", "bell"]


def test_round_brackets_cite_only_a_reference_list():
    text = "Rates fell (1, 2). Costs rose (3)."
    assert keys(text) == []
    assert keys(text, {"1", "2", "3"}) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rates fell [1], [2].", "Rates fell."),
        ("**Rates** _fell_ ([1]), as [shown](https://example.org) before.", "Rates fell, as shown before."),
        ("Lee et al. (2004) found\n  it.", "Lee et al. found it."),
        ("Rates fell in 40 m² plots.¹²", "Rates fell in 40 m² plots."),
        ("发病率 [1] 下降\n明显［2］。", "发病率下降明显。"),
        ("The snake_case_name is 2 * 3 * 4.", "The snake_case_name is 2 * 3 * 4."),
    ],
)
def test_wording_without_markers(text, expected):
    assert without_markers(sentence(text)) == expected


def test_wording_of_a_part_takes_document_offsets():
    document = "Before. Rates fell [1], and costs rose [2]."
    cited = Sentence(document[8:], 8, len(document), markers=tuple(find_markers(document)))
    assert without_markers(cited, end=document.index(",")) == "Rates fell"
    assert without_markers(cited, start=document.index("costs")) == "costs rose."


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_markers_are_ordered_and_inside_the_text(text):
    position = 0
    for marker in find_markers(text):
        assert position <= marker.start < marker.end <= len(text)
        assert marker.keys and all(marker.keys)
        position = marker.end
    assert "\0" not in without_markers(sentence(text))
