"""Published files, which are not part of the repository."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from benchmarks import ties
from engine.core.errors import InputError
from engine.documents import read_bytes, read_file

SHARED = Path(__file__).resolve().parents[3] / "shared"
DOCUMENTS = SHARED / "documents"
pytestmark = pytest.mark.skipif(not DOCUMENTS.is_dir(), reason="../shared/documents is absent")


@pytest.mark.parametrize("path", sorted(DOCUMENTS.glob("papers/*.pdf")), ids=lambda path: path.stem)
def test_a_paper_agrees_with_its_xml_twin(path):
    document, twin = read_file(path), ElementTree.parse(DOCUMENTS / "jats" / f"{path.stem}.xml")
    assert document.doi == twin.findtext(".//article-meta/article-id[@pub-id-type='doi']").lower()
    assert document.authors[0] == twin.findtext(".//contrib//surname")
    assert abs(len(document.references) - len(twin.findall(".//ref"))) <= 1
    xml = read_file(DOCUMENTS / "jats" / f"{path.stem}.xml")
    assert (xml.doi, xml.authors[0], xml.year) == (document.doi, document.authors[0], document.year)
    assert all(s.page and s.text == document.text[s.start : s.end] for s in document.sentences)
    assert not any("Creative Commons" in sentence.text for sentence in document.body)


def test_a_chinese_paper():
    document = read_file(DOCUMENTS / "chinese" / "overview.pdf")
    assert "近年来，中外交流合作逐步拓展和深化，中国在扩大开放中融入世界，全球汉语学习需求与日俱增。" in [
        sentence.text for sentence in document.body
    ]
    assert "汉语学习者文本纠错" in document.title


def test_a_garbled_text_layer_is_refused():
    with pytest.raises(InputError, match="garbled"):
        read_file(DOCUMENTS / "chinese" / "bad-text-layer.pdf")


@pytest.mark.parametrize("name", ["mendeley_citations.docx", "zotero_citations.docx"])
def test_citations_and_entries_of_a_word_draft_agree(name):
    document = read_file(DOCUMENTS / "drafts" / name)
    cited = {key for sentence in document.body for key in sentence.citations}
    assert cited == {reference.keys[0] for reference in document.references}


def test_marker_cases():
    for line in (SHARED / "benchmark" / "markers.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        document = read_bytes(case["file"], case["text"].encode())
        assert [list(sentence.citations) for sentence in document.sentences] == case["citations"]


def test_papers_under_meaningless_names_are_tied_in_each_style():
    (own, others), sources = ties.papers(DOCUMENTS), ties.meaningless(DOCUMENTS)
    for style in ties.STYLES:
        assert ties.outcomes(style, own, sources, with_doi=False) == {"tied": 7}
        assert ties.outcomes(style, others, sources, with_doi=False) == {"left alone": len(others)}


def test_a_manuscripts_citations_find_their_bibtex_entries():
    entries = ties.bibliography_entries(DOCUMENTS)
    assert len(set(entries.values()) - {None}) == len(entries) == 17
    assert entries["organization2003"] == "world2003cyanobacterial"
