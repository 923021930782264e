import io

import docx
import pytest

from engine.core.errors import InputError
from engine.documents import read_bytes
from engine.documents.docx import package as reader
from engine.documents.formats import read_single
from tests.support.files import word_file


def test_reads_what_word_shows_with_changes_accepted():
    body = (
        "<sdt><sdtContent><p><r><t>Rates </t></r><del><r><delText>rose</delText></r></del><ins><r><t>fell</t></r></ins>"
        "<r><instrText>ADDIN CITE</instrText></r><fldSimple><r><t> [1]</t></r></fldSimple>"
        "<hyperlink><r><t> here.</t></r></hyperlink></p></sdtContent></sdt>"
    )
    assert read_bytes("a.docx", word_file(body)).text == "Rates fell [1] here."


def test_styles_superscripts_tables_and_a_numbered_list():
    word, data = docx.Document(), io.BytesIO()
    word.add_heading("A study of rates", 0)
    paragraph = word.add_paragraph()
    for index, text in enumerate(["Rates fell in 4 m", "2", " plots.", "1,2"]):
        paragraph.add_run(text).font.superscript = bool(index % 2)
    word.add_paragraph("Rates by year", style="Caption")
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ["2020", "4%"], strict=True):
        cell.text = text
    word.add_heading("References")
    word.add_paragraph("Ames B. Rates. 2020.", style="List Number")
    word.save(data)
    document = read_bytes("a.docx", data.getvalue())
    assert [(sentence.role, sentence.text, sentence.citations) for sentence in document.sentences[1:4]] == [
        ("body", "Rates fell in 4 m² plots.¹,²", ("1", "2")),
        ("caption", "Rates by year", ()),
        ("table", "2020 | 4%", ()),
    ]
    assert (document.title, document.references[0].keys) == ("A study of rates", ("1", "ames2020"))


def test_refuses_what_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(reader, "LARGEST_PART", 2**20)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_single("a.docx", word_file(" " * 2**21))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (word_file("", '<!DOCTYPE d [<!ENTITY e "x">]>'), "entities"),
        (word_file("<p/>"), "empty"),
        (word_file("")[:60], "damaged"),
    ],
    ids=["entities", "empty", "truncated"],
)
def test_bad_files(data, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes("a.docx", data)
