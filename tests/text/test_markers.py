import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.document import Sentence
from engine.text.markers import find_markers, without_markers

PIECES = [*"[]()（）【】,;-–@^*`$ \n.。¹²⁻", "1", "23", "2019", "Lee", " et al.", " and ", "van ", "张伟", "等", "ID:"]
PIECES += [*"{}①†\ue200", "\\cite", "a.pdf", "p. ", "Source", "(https://a.b)", "n.d.", "##", "doi:10.1000/"]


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
        ("Rates fell by 20% [15, 23], see refs. 3–4 and [#5].", "15 23 3 4 5"),
        ("Rates fell [see 3; 4, pp. 2-5] and [6 to 7].", "3 4 6 7"),
        ("Rates fell.^1,2^ Costs rose^[3]^, as did pay⁽⁴⁾ and rent.<sup>[5]</sup>", "1 2 3 4 5"),
        ("As @kim2019 [p. 3] says, rates fell [-@lo2020 and passim; @fig:rates].", "kim2019 lo2020"),
        (r"Rates fell \citep[see][p.~2]{kim2019, lo:2020} \parencites[4]{a}[5]{b} \nocite{c}.", "kim2019 lo:2020 a b"),
        ("Rates fell [Kim2019, lo2020sleep] and [ABC+19].", "Kim2019 lo2020sleep ABC+19"),
        ("Rates fell {Ames, 2003 #12;Bell, 2004 #7}.", "ames2003 bell2004"),
        ("Rates fell (Ames, n.d.; Freud, 1900/1953; Bell et al., in press).", "amesnd freud1953 bellinpress"),
        ("Yuan et. al (2014) found it (Source: WHO, 2020).", "yuan2014 who2020"),
        ("发病率下降（张伟，2020年，第3页）。", "张伟2020"),
        ("[cite_start]Rates fell [cite: 1, 2] [doc3] [^4^] [citation:5] [web:6] ##7$$.", "1 2 3 4 5 6 7"),
        ("Rates fell (Source 1, Source 2) (ref. 3) [Document 4, page 2] [来源5] [[citation:6]].", "1 2 3 4 5 6"),
        ("Rates fell.\ue200cite\ue202turn0search1\ue202turn1news2\ue201", "turn0search1 turn1news2"),
        ("Rates fell. citeturn0search3 :contentReference[oaicite:2]{index=2}", "turn0search3 2"),
        ("Rates fell【4:0†a b.pdf】【5†c.pdf】.", "a b|5"),
        ("Rates fell [Source: download (3).pdf, p. 2] [a.pdf; b.docx] (c.pdf).", "download (3)|a|b|c"),
        ("Rates fell ([Nature](https://www.example.org/a/?utm_source=x), [BBC][2]).", "example.org/a 2"),
        ("Rates fell ([Lee et al., 2004](https://example.org/a)).", "lee2004"),
        ("Rates fell (doi:10.1000/ABC) [PMID: 123456] [Data: Reports (2, 7)].", "10.1000/abc 123456 2 7"),
    ],
)
def test_finds_citations(text, expected):
    assert keys(text) == expected.split("|" if "|" in expected else None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rates fell [2; 3, pp. 123–5].", [("3", 123, 125)]),
        ("Rates fell (Ames, 2003, p. 4; Bell 2004: 7-9; Cole, 2005, ch. 2).", [("ames2003", 4, 4), ("bell2004", 7, 9)]),
        ("Lee et al. (2004, pp. 4, 9) found it.", [("lee2004", 4, 4), ("lee2004", 9, 9)]),
        (r"Rates fell [@a, 12; @b p. 3] \cite[p.~5]{c}.", [("a", 12, 12), ("b", 3, 3), ("c", 5, 5)]),
        ("发病率下降[1]23-25，成本上升（张伟，2020，第3页）。", [("1", 23, 25), ("张伟2020", 3, 3)]),
        ("Rates fell [report.pdf, page 2].", [("report", 2, 2)]),
    ],
)
def test_finds_the_pages_that_a_citation_gives(text, expected):
    assert [(p.key, p.first, p.last) for marker in find_markers(text) for p in marker.pages] == expected


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Rates fell (Ames 45).", "ames2003"),
        ("发病率下降①。", "1"),
        ("Rates fell [Ame03].", "Ame03"),
        ("As @ames says.", "ames"),
    ],
)
def test_some_styles_count_only_with_a_reference_list(text, key):
    assert (keys(text), keys(text, {key})) == ([], [key])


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
        "The median age was 45 years [32-58] among those aged [18, 65], with the vector [1, 2, 3].",
        "Values lie in [1, 10], on a scale of [1-5].",
        "Doses [mg/L] of [3H]thymidine rose [sic] in [2019-2020] and [March2020].",
        "Ask @someone, or read [the report](https://example.org/a) (see setup.txt) (ID 12).",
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


def test_among_citations_by_name_a_raised_number_is_a_footnote():
    assert keys("Rates fell (Lee et al., 2004). " * 5 + "Costs rose.¹") == ["lee2004"] * 5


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
        ("[3] showed it~\\cite{a}.", "The authors showed it."),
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
