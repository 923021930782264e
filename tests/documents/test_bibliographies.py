import json

import pytest

from engine.core.document import BibEntry
from engine.core.errors import InputError
from engine.documents import read_bytes, read_sources
from tests.support.files import csl_item

TITLE = "Sleep & memory in 50% of Zürich nurses"
BIB = r"""@string{sl = "Sleep"}
@Article{dijk03, Title = {Sleep \& {memory} in 50% of Z{\"u}rich nurses}, author = "van Dijk, Ada and {Sleep Society}",
  journal = sl, year = 2003, doi = {https://doi.org/10.1000/A\_b}, abstract = {Naps help.}}
"""
RIS = f"""1.
TY  - JOUR
ID  - dijk03
TI  - Sleep & memory in 50% of
  Zürich nurses
AU  - van Dijk, Ada
AU  - Sleep Society
JO  - Sleep
PY  - 2003///
DO  - 10.1000/A_b
AB  - Naps help.
ER  -{" "}
"""
NAMES = [{"family": "Dijk", "non-dropping-particle": "van"}, {"literal": "Sleep Society"}]
ITEM = csl_item("", 2003, TITLE, id="dijk03", DOI="10.1000/A_b", type="article-journal", abstract="<p>Naps help.</p>")
CSL = json.dumps([ITEM | {"author": NAMES, "container-title": "Sleep"}], ensure_ascii=False, indent=1)
FILES = {"a.bib": BIB, "a.ris": RIS, "a.json": CSL}
ENTRY = BibEntry(
    ("dijk03", "vandijk2003"),
    TITLE,
    ("van Dijk", "Sleep Society"),
    2003,
    "10.1000/a_b",
    None,
    "article-journal",
    "Sleep",
    "Naps help.",
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_entry_however_it_is_saved(name, encoding):
    document = read_bytes(name.upper(), f"\n{FILES[name]}\n\n".replace("\n", "\r\n").encode(encoding))
    assert (document.bibliography, document.is_bibliography, document.warnings) == ((ENTRY,), True, ())


def test_ris_without_its_last_tag_or_its_spacing():
    assert read_bytes("a.ris", RIS.rpartition("ER")[0].replace("  - ", " - ").encode()).bibliography == (ENTRY,)


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("a.bib", "@article{broken, title = {No end,\n" + BIB, "“broken” on line 1"),
        ("a.ris", "TY  - JOUR\nVL  - 3\nER  - \n" + RIS, "Record 1"),
        ("a.json", CSL.replace("[", "[7,", 1), "Item 1"),
    ],
    ids=FILES,
)
def test_a_bad_entry_is_listed_and_the_rest_load(name, text, fault):
    document = read_bytes(name, text.encode())
    assert document.bibliography == (ENTRY,) and fault in document.warnings[0]


@pytest.mark.parametrize("name", ["a.bib", "a.ris"])
def test_a_file_with_no_entry(name):
    with pytest.raises(InputError, match=r"holds no \w+ entry"):
        read_bytes(name, b"Rates fell.")


def test_an_abstract_is_a_source_only_where_its_work_has_no_file(tmp_path):
    (tmp_path / "a.bib").write_text(BIB, encoding="utf-8")
    _, abstract = read_sources([tmp_path])
    assert (abstract.id, abstract.document.abstract_only, abstract.document.authors) == ("dijk03", True, ENTRY.authors)
    assert len(read_sources([], bibliographies=[tmp_path / "a.bib"])) == 1
    (tmp_path / "paper.md").write_text("doi:10.1000/a_b\n\nNaps help a lot.")
    assert [source.id for source in read_sources([tmp_path])] == ["a", "paper"]
