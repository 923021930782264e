import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text.markers import find_markers
from engine.text.sentences import split_sentences

PIECES = [*'.?。"(*`¹ \n', "Rates", "fell", " et al.", "[1]", "[2, 3]", "(Lee, 2004)", "下降", "𝒳", "e\u0301"]


def split(text):
    return [text[start:end] for start, end in split_sentences(text, find_markers(text))]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Rates fell.[2,3]", "Costs rose.[4]"],
        ["Rates fell. [2] [3]", "Costs rose. (Lee et al., 2004)"],
        ["Rates fell.¹²", "Costs rose."],
        ["Lee et al. (2004) grew E. coli vs. S. aureus in Fig. 2.", "Both lived."],
        ["It was shown by Lee et al. [5].", "Costs rose."],
        ["Rates fell in the U.S. [1].", "Costs rose."],
        ["Candida spp. were given 0.5 mg i.p. for a week.", "p53 rose."],
        ["It took 30 ms.", "Costs rose."],
        ["It stood for 2 h.", "The level was 5 μg/L.", "Microcystin rose with chlorophyll a.", "Yuan et. al agree."],
        ["Rates fell [1].", "[2] showed why.", "@kim2019 agrees with Lee et al. [3] about it."],
        ["[cite_start]Rates fell [cite: 1].", "[cite_start]Costs rose. [cite: 2]"],
        ["**Rates fell.**", "**Costs** rose.", "Run `a. B` now."],
        ["rates fell in the spring.", "costs rose"],
        ["See https://example.org/a?b=1 for more.", "Costs rose."],
    ],
)
def test_english(sentences):
    assert split(" ".join(sentences)) == sentences


def test_chinese():
    sentences = ["发病率下降。[1]", "他说：“好。走。”", "E. coli 增多了吗？", "成本上升［2］。"]
    assert split("".join(sentences)) == sentences


def test_a_very_long_paragraph():
    assert split("发病率下降[1]。" * 4000) == ["发病率下降[1]。"] * 4000


def test_stray_quotation_marks_do_not_swallow_a_paragraph():
    assert len(split('The 5" pipe burst. ' + "Rates fell in the second year. " * 30 + 'A 6" pipe held.')) == 32


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=40))
def test_nothing_is_lost_and_no_marker_is_cut(text):
    markers = find_markers(text)
    spans = split_sentences(text, markers)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(any(start <= marker.start and marker.end <= end for start, end in spans) for marker in markers)
