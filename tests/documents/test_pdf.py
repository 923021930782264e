from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.documents import read_bytes
from tests.support.pdfs import Picture, Text, build_pdf, column, prose_pdf

LEFT = [
    "The treatment was given to all of the mice in the",
    "spring, and a long-term study of the dose began",
    "soon after that. Nobody had expected the treat-",
    "ment to work so well in such a small and long-",
    "term trial, but it did.^1,2^ Each cage had 4 m^2^ of",
    "floor, and the mice that lived in the cages were",
]
RIGHT = [
    "weighed on each day of the trial by the keepers.",
    "Their weight rose in the first week and then fell",
    "again in the second, when the food was changed",
    "for a cheaper kind. None of the animals died in",
    "the course of the work, and all of them were in",
    "good health when the keepers came to take the",
]


def paper(row_by_row=False):
    left, right = column(LEFT, 72, 300), column(RIGHT, 290, 300)
    columns = [line for row in zip(left, right, strict=True) for line in row] if row_by_row else right + left
    first = [
        Text("Journal of Made-up Mice (2020) doi:10.1234/mice.7", y=40, size=8),
        Text("A fictional trial of a tonic in mice", y=120, size=18, bold=True),
        Text("Ada Example^1^ and Bo van Sample^2^", y=150),
        Text("Department of Mice, Example University, Nowhere", y=170, size=8),
        Text("Introduction", y=282, size=12, bold=True),
        *columns,
        Text("© 2020 The authors. All rights reserved.", y=690, size=8),
        Text("1", 300, 760),
    ]
    second = [
        Text("Journal of Made-up Mice (2020) doi:10.1234/mice.7", y=40, size=8),
        Text("Table 1. Weights of the mice.", y=110, size=8),
        *[Text(cell, 72 + 70 * index, 130, 8) for index, cell in enumerate(["Week", "Tonic", "Water"])],
        *column(["cages away at the end of the summer."], y=200),
        Text("References", y=240, size=12, bold=True),
        *column(
            ["1. Ames B. Tonics cure all known ills", "in mice. J Mice. 2015;4:1-9.", "2. Bell C. Cages. 2016."], y=260
        ),
        Text("Appendix", y=330, size=12, bold=True),
        Text("The cages were made of steel.", y=350),
        Text("2", 300, 760),
    ]
    return read_bytes("paper.pdf", build_pdf([first, second]))


@pytest.mark.parametrize("row_by_row", [False, True])
def test_body_is_whole_and_in_order_however_it_was_drawn(row_by_row):
    assert [(sentence.page, sentence.text) for sentence in paper(row_by_row).body] == [
        (1, f"{LEFT[0]} {LEFT[1]} soon after that."),
        (1, "Nobody had expected the treatment to work so well in such a small and long-term trial, but it did.¹,²"),
        (1, f"Each cage had 4 m² of {LEFT[5]} {RIGHT[0]}"),
        (1, f"{RIGHT[1]} {RIGHT[2]} for a cheaper kind."),
        (1, f"None of the animals died in {RIGHT[4]} {RIGHT[5]} cages away at the end of the summer."),
        (2, "The cages were made of steel."),
    ]


def test_superscripts_cite_and_exponents_do_not():
    assert [sentence.citations for sentence in paper().body[1:3]] == [("1", "2"), ()]


def test_roles_and_references():
    document = paper()
    roles = {sentence.text: sentence.role for sentence in document.sentences}
    assert [roles[text] for text in ("Introduction", "Week | Tonic | Water", "Weights of the mice.", "2")] == [
        "heading",
        "table",
        "caption",
        "furniture",
    ]
    assert [reference.keys for reference in document.references] == [("1", "ames2015"), ("2", "bell2016")]


def test_front_page():
    document = paper()
    assert (document.title, document.doi) == ("A fictional trial of a tonic in mice", "10.1234/mice.7")
    assert (document.authors, document.year, document.pages) == (("Example", "van Sample"), 2020, 2)


@pytest.mark.parametrize("title", ["", "Notes on rates"])
def test_a_plain_short_pdf(title):
    document = read_bytes("a.pdf", prose_pdf("Rates fell [1].\n\nCosts rose.", "Nothing else changed.", title=title))
    assert [(s.page, s.text) for s in document.body] == [
        (1, "Rates fell [1]."),
        (1, "Costs rose."),
        (2, "Nothing else changed."),
    ]


def test_a_double_spaced_manuscript_with_line_numbers():
    lines = [Text(line, 90, 120 + 24 * index) for index, line in enumerate([*LEFT, *RIGHT, "cages away."])]
    numbers = [Text(str(index + 1), 50, line.y) for index, line in enumerate(lines)]
    page = [item for pair in zip(numbers, lines, strict=True) for item in pair]
    assert [s.text for s in read_bytes("a.pdf", build_pdf([page])).body[:4]] == [s.text for s in paper().body[:4]]


def test_scanned_pages_are_named():
    document = read_bytes("a.pdf", build_pdf([column(LEFT), [Picture()], [Picture()]]))
    assert "pages 2-3" in document.warnings[0]


def test_threads_may_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert len({document.text for document in pool.map(lambda _: paper(), range(8))}) == 1
