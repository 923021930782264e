import base64
import json

import pytest

from engine.documents import read_bytes
from tests.support.files import csl_item, field, run, told, word_file, zotero

AMES = csl_item("Ames", 2003, "Sleep and memory in nurses", DOI="10.1000/A")
BELL = csl_item("Bell", 2004, "Coffee and the heart")
ENDNOTE = (
    "<EndNote><Cite><Author>Ames</Author><Pages>4</Pages><record><contributors><authors><author>Ames, B.</author>"
    "</authors></contributors><titles><title><style>Sleep and memory in nurses</style></title></titles><dates><year>"
    "2003</year></dates><electronic-resource-num>10.1000/A</electronic-resource-num></record></Cite></EndNote>"
)
MENDELEY = json.dumps({"citationItems": [{"itemData": AMES, "locator": "4"}]})


def read(*paragraphs, **parts):
    return read_bytes("a.docx", word_file("".join(f"<p>{paragraph}</p>" for paragraph in paragraphs), **parts))


def packed(text):
    return base64.b64encode(text.encode()).decode()


@pytest.mark.parametrize(
    "citation",
    [
        zotero("(7)", AMES, locator="4"),
        field(f"ADDIN CSL_CITATION {MENDELEY}", "[7]"),
        f'<sdt><sdtPr><tag val="MENDELEY_CITATION_v3_{packed(MENDELEY)}"/></sdtPr>'
        f"<sdtContent>{run('[7]')}</sdtContent></sdt>",
        field(f" ADDIN EN.CITE {ENDNOTE}", "7"),
        field(" ADDIN EN.CITE ", "[7]", packed(ENDNOTE + "\0")),
    ],
    ids=["Zotero", "Mendeley", "Mendeley Cite", "EndNote", "EndNote, packed"],
)
def test_a_field_gives_its_work_and_page_under_the_key_that_it_shows(citation):
    document = read(run("Rates fell ") + citation + run("."))
    [marker], [entry] = document.body[0].markers, document.bibliography
    assert (marker.keys, marker.pages[0].first) == (("7",), 4)
    assert (entry.keys, entry.title, entry.doi) == (("7",), AMES["title"], "10.1000/a")


def test_the_works_of_one_field_are_never_numbered_by_their_order():
    both = run("Rates fell ") + zotero("[1,2]", BELL, AMES)
    assert {entry.keys[0] for entry in read(both).bibliography} == {"ames2003", "bell2004"}
    known = read(both, run("Costs rose ") + zotero("[2]", BELL)).bibliography
    assert {entry.keys[0]: entry.authors[0] for entry in known} == {"1": "Ames", "2": "Bell"}


def test_a_damaged_field_is_read_by_what_it_shows():
    assert told(read(run("Rates fell ") + field('ADDIN CSL_CITATION {"cit', "[3]"))) == [("Rates fell [3]", "3")]


def test_footnotes_endnotes_and_the_fields_in_them():
    def mark(kind, number):
        return f'<r><rPr><vertAlign val="superscript"/></rPr><{kind}Reference id="{number}"/></r>'

    document = read(
        run("Rates fell.") + mark("footnote", 5) + run(" Costs rose.") + mark("endnote", 5),
        f"<del>{run('Gone.')}{mark('footnote', 6)}</del>",
        footnotes=f'<footnote id="5"><p>{zotero("Ames, Sleep.", AMES)}</p></footnote>'
        f'<footnote id="6"><p>{run("No.")}</p></footnote>',
        endnotes=f'<endnote id="5"><p>{run(" Bo Bell, Coffee (Oxford, 2004), 9.")}</p></endnote>',
    )
    assert told(document) == [("Rates fell.[^1]", "ames2003"), ("Costs rose.[^2]", "2")]
    assert [reference.text for reference in document.references] == [
        "Ames, Sleep.",
        "Bo Bell, Coffee (Oxford, 2004), 9.",
    ]


def test_merged_cells_and_text_boxes():
    def row(*cells):
        return "<tr>" + "".join(f"<tc><tcPr>{merge}</tcPr><p>{run(text)}</p></tc>" for text, merge in cells) + "</tr>"

    rows = row(("Group", '<vMerge val="restart"/>'), ("Rate", '<gridSpan val="2"/>'))
    rows += row(("", "<vMerge/>"), ("Old", ""), ("New", ""))
    box = f"<r><drawing><txbxContent><p>{run('Boxed words.')}</p></txbxContent></drawing></r>"
    document = read_bytes("a.docx", word_file(f"<tbl>{rows}</tbl><p>{run('Rates fell.')}{box}</p>"))
    assert told(document, "table", "caption") == [("Group | Rate | Rate",), ("Group | Old | New",), ("Boxed words.",)]
