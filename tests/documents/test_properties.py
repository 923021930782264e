"""Whatever a reader is given, it raises an InputError or gives offsets that point at their text."""

import json
import signal
from contextlib import contextmanager, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.audit.tables import look_up
from engine.audit.ties import tie_citations, unused_ties
from engine.core.document import Source
from engine.core.errors import InputError
from engine.documents import read_bytes
from engine.matching.tables import tables_of
from tests.support.files import csl_item, field, run, word_file, zipped, zotero

PROSE = [
    "Rates fell",
    ". ",
    "。",
    " ",
    "\n",
    "\n\n",
    "[1]",
    "12%",
    "Lee",
    " (2004)",
    "下降",
    "e\u0301",
    "|",
    ",",
    "10.1000/",
]
TAGS = {
    "html": [
        "p",
        "sup",
        "a href='#r1'",
        "a href='#fn1'",
        "ol",
        "li id='fn1'",
        "table",
        "tr",
        "td colspan=2",
        "h2",
        "main",
    ],
    "xml": [
        "p",
        "sup",
        "xref ref-type='bibr'",
        "ref",
        "label",
        "table",
        "tr",
        "td rowspan='2'",
        "caption",
        "fig",
        "title",
    ],
}
PIECES = {
    "md": [*"[]()^:@;①¹#*", "[^1]", "\n[^1]: ", "\n[^2]: ", "Ibid.", "\nReferences\n", "\n[1] ", "\n|---|\n", "†a.pdf"],
    "tex": [
        *"{}[]$%&~^#\\",
        *(
            f"\\{name}"
            for name in ("cite", "citet{a}", "section", "footnote", "bibitem", "caption", "\\", "input", "a")
        ),
        *(f"\\{edge}{{{name}}}" for edge in ("begin", "end") for name in ("tabular", "table", "thebibliography")),
        *(
            "\\def\\a",
            "\\newcommand{\\a}[1]",
            "\\multicolumn",
            "\\multirow{2}{*}",
            "\\frac",
            "\\href",
            "\\SI",
            "\\title",
        ),
    ],
    "html": [
        "<br>",
        "<section class='footnotes'>",
        "&amp;",
        "<!--",
        *(f"<{tag}>" for tag in TAGS["html"]),
        "</a>",
        "</sup>",
    ],
    "bib": [*'{}"@#=\\$%', "@article{a,", "title={", "author={", " and ", "},", "year=2004", "@string{", "}\n"],
    "ris": [f"\n{tag}  - " for tag in ("TY", "TI", "AU", "PY", "DO", "ER", "ID", "L1")],
}
WORDS = st.lists(st.sampled_from(PROSE), max_size=4).map("".join)
KEYS = st.sampled_from(
    ["id", "text", "title", "author", "issued", "family", "DOI", "metadata", "abstract", "data", "type"]
)
VALUES = st.recursive(
    WORDS | st.integers() | st.none(), lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=4)
)
ELEMENTS = st.recursive(
    WORDS,
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>",
        st.sampled_from(TAGS["xml"]),
        st.lists(inner, max_size=3),
    ),
)
RUNS = [
    *map(run, PROSE),
    *(f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end")),
    *("</p><p>", '<r><footnoteReference id="1"/></r>', "<r><br/></r>", field("ADDIN EN.CITE <EndNote>", "1")),
    *(zotero(shown, csl_item("Lee", 2004, "Rates")) for shown in ("", " [1] ", "Lee (2004)", "a. B")),
    zotero("(Lee", csl_item("Ng", 2005, "Costs")).rpartition("<r>")[0],
]


@contextmanager
def without_stalling():
    """A guard against a run that would not end, and no measure of speed."""
    if not hasattr(signal, "SIGALRM"):
        yield
        return
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail("It stalled."))
    signal.alarm(120)
    try:
        yield
    finally:
        signal.alarm(0)


def check(name, data):
    with without_stalling(), suppress(InputError):
        document, position = read_bytes(name, data), 0
        for sentence in document.sentences:
            assert position <= sentence.start < sentence.end
            assert sentence.text == document.text[sentence.start : sentence.end]
            assert all(sentence.start <= m.start < m.end <= sentence.end and all(m.keys) for m in sentence.markers)
            position = sentence.end
        sources = [Source("a", document)]
        assert all(tie.how for tie in (*tie_citations(document, sources, {}).values(), *unused_ties(document, sources)))
        if lookup := look_up("Rates fell to 12% for Lee.", tables_of("a", document)):
            assert all(document.text[c.passage.start : c.passage.end] == c.passage.text for c in lookup.cells)


@pytest.mark.parametrize("suffix", PIECES)
@settings(max_examples=200)
@given(data=st.data())
def test_text_formats(suffix, data):
    check(
        f"a.{suffix}", "".join(data.draw(st.lists(st.sampled_from(PROSE + PIECES[suffix] * 2), max_size=30))).encode()
    )


@given(st.lists(ELEMENTS, max_size=4))
def test_jats(elements):
    check("a.xml", f"<article><body>{''.join(elements)}</body></article>".encode())


@given(st.lists(VALUES, min_size=1, max_size=3))
def test_json(values):
    check("a.jsonl", "\n".join(map(json.dumps, values)).encode())


@settings(max_examples=200)
@given(st.lists(st.sampled_from(RUNS), max_size=12), st.lists(st.sampled_from(RUNS), max_size=4))
def test_word(body, note):
    check(
        "a.docx", word_file(f"<p>{''.join(body)}</p>", footnotes=f'<footnote id="1"><p>{"".join(note)}</p></footnote>')
    )


@settings(max_examples=300)
@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_an_archive_with_a_changed_byte(share, bits):
    data = bytearray(zipped({"a.tex": r"Rates fell. \input{b}", "b.tex": "Costs rose."}))
    data[int(share * len(data))] ^= bits
    check("a.zip", bytes(data))


@pytest.mark.parametrize("suffix", PIECES)
def test_a_long_run_of_one_piece(suffix):
    for piece in PIECES[suffix]:
        check(f"a.{suffix}", f"Rates fell {piece * (5000 // len(piece))} twice.".encode())
