import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.documents import read_text

PIECES = [
    *"\n\n\n\r #-|>*。",
    "\n\n",
    "```",
    "---",
    "1. ",
    "[1] ",
    "[^1]: ",
    "References",
    "Rates fell.",
    "Lee, A. 2004",
]


def roles(text):
    return [(sentence.role, sentence.text) for sentence in read_text(text).sentences]


def test_markdown_structure():
    text = (
        "---\ntitle: Rates\nyear: 2020\n---\n# Findings\nRates fell [1]. Costs rose.\n\n- One item\n2. Another\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nx = y[1]\n```\n\n> Quoted text\n> goes on.\n\n[^1]: A note."
    )
    assert [pair for pair in roles(text) if pair[0] != "furniture"] == [
        ("heading", "Findings"),
        ("body", "Rates fell [1]."),
        ("body", "Costs rose."),
        ("body", "One item"),
        ("body", "Another"),
        ("table", "| a | b |"),
        ("table", "| 1 | 2 |"),
        ("body", "Quoted text\n> goes on."),
        ("references", "[^1]: A note."),
    ]
    assert (read_text(text).title, read_text(text).year) == ("Rates", 2020)


@pytest.mark.parametrize(
    "text",
    [
        "Results",
        "rates fell",
        "# Rates fell",
        "Title: Rates\n\nThey fell.",
        "Rates Fell [1]\n\nCosts rose.",
        "[1] Rates fell.",
        "Rates | costs | more",
        "Rates fell.\n\n[2] found that costs rose.",
    ],
)
def test_snippets_are_body(text):
    assert {role for role, _ in roles(text)} == {"body"}


def test_wrapped_lines_join_and_short_lines_do_not():
    assert len(roles("Rates fell in the second year across the whole\nUnited States, and costs rose\n[1].")) == 1
    assert len(roles("第二年全国各地的发病率都有明显\n下降。")) == 1
    assert len(roles("Rates fell\nCosts rose in the second year across the whole country")) == 2


@pytest.mark.parametrize(
    "heading", ["References", "## References", "**Works cited:**", "参考文献", "5. BIBLIOGRAPHY", ""]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_reference_list(heading, gap):
    entry = "Ames, B. (2020). Rates. doi:10.1234/AB.5 (ames)"
    document = read_text(gap.join(["Rates fell [1, 2].", heading, f"[1] {entry}", "[2] field notes"]))
    assert [sentence.text for sentence in document.body] == ["Rates fell [1, 2]."]
    assert [(reference.text, reference.keys, reference.doi) for reference in document.references] == [
        (entry, ("1", "ames2020"), "10.1234/ab.5"),
        ("field notes", ("2",), None),
    ]


@pytest.mark.parametrize(
    ("citation", "entry"),
    [
        ("(van der Berg, 2019a)", "van der Berg, A., & Lee, B. (2019a). Rates. Journal, 4, 1-9."),
        ("(Müller et al. 2015)", "Müller AB, Lee C. Rates in 1990. J Cogn. 2015;4:1-9."),
        ("(Lee and Ames, 2018)", "Ada Lee and Bo Ames. 2018. Rates. In Proceedings."),
        ("(Lee et al., 2018)", "A. B. Lee, C. Ames, “Rates,” Journal, vol. 4, 2018."),
        ("(World Health Organization, 2020)", "World Health Organization. (2020). Rates."),
        ("（张伟等，2020）", "张伟, 李娜. 发病率研究[J]. 学报, 2020, 4(1): 1-9."),
    ],
)
def test_an_entry_has_the_key_that_cites_it(citation, entry):
    document = read_text(f"Rates fell {citation}.\n\nReferences\n\n{entry}")
    (key,) = document.body[0].citations
    assert key in document.references[0].keys


@pytest.mark.parametrize("heading", ["## More\n\n", "Appendix A\n\n", ""])
def test_text_after_the_list_is_body_again(heading):
    document = read_text(f"Rates fell [1].\n\nReferences\n\n1. Ames B. Rates. 2020.\n\n{heading}Costs rose [1].")
    assert [sentence.text for sentence in document.body] == ["Rates fell [1].", "Costs rose [1]."]
    assert document.references[0].keys == ("1", "ames2020")


def test_a_section_about_sources_is_no_reference_list():
    assert not read_text("Rates fell.\n\n## Sources\n\nLead comes from paint.").references


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join).filter(str.strip))
def test_offsets_point_at_their_text(text):
    document, position = read_text(text), 0
    assert document.text == text
    for sentence in document.sentences:
        assert position <= sentence.start < sentence.end
        assert sentence.text == text[sentence.start : sentence.end]
        position = sentence.end


@pytest.mark.parametrize("text", ["# On C#", "# On C# ##", "---\ntitle: On C#\ntoc-title: Contents\n---"])
def test_a_title_is_read_whole(text):
    assert read_text(f"{text}\n\nRates fell.").title == "On C#"
