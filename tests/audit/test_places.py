"""Where a citation stands in its paragraph, and the page that it gives."""

import pytest

from engine.core.document import Source
from engine.documents import read_bytes
from tests.support.library import audit
from tests.support.pdfs import Text, build_pdf, column

ROOFS, TREES = "Green roofs retained most of the rain.", "Street trees cooled the pavement in summer."


def verdicts(draft, **settings):
    report = audit(draft, [f"{ROOFS} {TREES}", "Coffee was sold in the market."], **settings)
    return [(claim.verdict, claim.covered) for claim in report.claims]


def test_the_end_of_a_paragraph_covers_what_its_source_backs():
    draft = f"{ROOFS} Wind turbines killed many bats. {TREES[:-1]} [1]."
    assert verdicts(draft) == [("supported", True), ("uncited", False), ("supported", False)]
    assert verdicts(draft, audit={"paragraph_citations": False})[0] == ("uncited", False)


@pytest.mark.parametrize(
    "rest",
    [f"\n\n{TREES} [1]", f" Coffee was sold [2]. {TREES} [1]", " Street trees [1] cooled the pavement in summer."],
    ids=["another paragraph", "another citation between", "not at the end"],
)
def test_what_it_does_not_cover(rest):
    assert verdicts(ROOFS + rest)[0] == ("uncited", False)


def test_a_remark_in_a_note_is_no_citation():
    note = "\n\n[^a]: This was measured by hand, and is provisional."
    assert verdicts(f"Wind turbines killed many bats [1].[^a]{note}") == [("unsupported", False)]
    assert verdicts(f"{ROOFS}[^a]{note}") == [("uncited", False)]


def warnings(draft, first):
    pages = [[ROOFS, "It rained a lot in that year."], [TREES], ["In all, green roofs retained most of the rain."]]
    drawn = [[*column(lines), *[Text(str(first + at), 300, 760)] * bool(first)] for at, lines in enumerate(pages)]
    [claim] = audit(draft, [Source("1", read_bytes("1.pdf", build_pdf(drawn)))]).claims
    assert claim.verdict == "supported"
    return claim.warnings


def test_evidence_on_another_printed_page_is_warned_of():
    assert warnings(f"{TREES} [1, p. 136]", 135) == warnings(f"{TREES} [1, pp. 135-7]", 135) == ()
    assert warnings(f"{TREES} [1, p. 2]", 135) == (
        "The citation gives page 2 of 1, but the evidence is on page 136 (page 2 of the file).",
    )


def test_a_finding_that_the_cited_page_repeats_is_not():
    assert warnings(f"{ROOFS} [1, p. 137]", 135) == ()


def test_without_printed_numbers_only_the_files_own_pages_are_checked():
    assert warnings(f"{TREES} [1, p. 3]", 0) and not warnings(f"{TREES} [1, p. 136]", 0)
