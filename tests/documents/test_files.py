import unicodedata

import pytest

from engine.core.errors import InputError
from engine.documents import read_bytes, read_file, read_sources, read_text
from tests.support.pdfs import Picture, build_pdf, column, prose_pdf

ENGLISH = "Müller’s café study found that rates fell – by 5% [1].\n\nCosts rose in the “second” year [2].\n"
SIMPLIFIED = "研究发现，第二年的发病率明显下降[1]。\n\n治疗的成本同时上升了[2]。\n"
TRADITIONAL = "研究發現，第二年的發病率明顯下降[1]。\n\n治療的成本同時上升了[2]。\n"
PDF = prose_pdf("Rates fell.")
OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(60)
BAD_FILES = [
    ("a.txt", b"", "empty"),
    ("a.md", b"\xef\xbb\xbf \n", "empty"),
    ("a.pdf", PDF[:200], "truncated"),
    ("a.pdf", build_pdf([column(["Rates fell."])], encrypted=True), "encrypted"),
    ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ("a.pdf", build_pdf([[Picture()]]), "scanned"),
    ("a.pdf", prose_pdf("Wkh phdq udwh lq wklv vwxgb zdv vhhq wr idoo. " * 20), "garbled"),
    ("a.pdf", b"PK\x03\x04rest", "really a Word document"),
    ("a.txt", PDF, "really a PDF"),
    ("a.pdf", b"<!DOCTYPE html><title>403</title>", "web page"),
    ("a.docx", OLD_OFFICE, "old Word"),
    ("a.doc", OLD_OFFICE, "old Word"),
    ("a.txt", bytes(range(256)) * 4, "binary"),
    ("a.xyz", b"Rates fell.", "unsupported"),
    ("a.txt", b"a" * (20 * 2**20 + 1), "limit of 20 MB"),
]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(ENGLISH, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")]
    + [(SIMPLIFIED, "gb18030"), (SIMPLIFIED, "utf-16"), (TRADITIONAL, "big5")],
)
def test_encodings_give_the_clean_result(text, encoding):
    assert read_bytes("a.TXT", text.replace("\n", "\r\n").encode(encoding)) == read_bytes("a.txt", text.encode())


def test_decomposed_accents_give_the_clean_result():
    assert read_bytes("a.md", unicodedata.normalize("NFD", ENGLISH).encode()).text == ENGLISH


@pytest.mark.parametrize(("name", "data", "cause"), BAD_FILES, ids=[f"{name} {cause}" for name, _, cause in BAD_FILES])
def test_a_bad_file_is_named_with_the_cause(name, data, cause):
    with pytest.raises(InputError, match=f"^{name} .*{cause}"):
        read_bytes(name, data)


def test_blank_text_and_missing_paths(tmp_path):
    for attempt in (
        lambda: read_text(" \n"),
        lambda: read_file(tmp_path / "a.txt"),
        lambda: read_sources([tmp_path / "a"]),
    ):
        with pytest.raises(InputError):
            attempt()


def test_a_folder_of_sources(tmp_path):
    files = {"a/x.txt": "One.", "b/x.txt": "Two.", "copy.md": "One.", "y.md": "Three.", "y.txt": "Four.", "z.pdf": ""}
    for name, text in {**files, ".git/config": "Five.", "~$lock.docx": "Six."}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert [(s.id, s.aliases, s.problem) for s in read_sources([tmp_path, tmp_path / "y.md"])] == [
        ("a/x", ("copy",), None),
        ("b/x", (), None),
        ("y.md", (), None),
        ("y.txt", (), None),
        ("z", (), "z.pdf is empty."),
    ]
