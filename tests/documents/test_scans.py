import pytest

from engine.core.errors import InputError
from engine.core.progress import silent
from engine.documents import read_bytes
from engine.documents.formats import read_single
from engine.documents.pdf import ocr
from engine.documents.pdf.legibility import ocr_would_help
from tests.support.pdfs import prose_pdf, scanned

FINDING = "Green roofs retained 60% of the rain that fell on them during the second year of the trial."


def test_a_scan_is_refused_until_ocr_is_asked_for():
    scan = scanned(prose_pdf(FINDING, title="Rain on green roofs"))
    with pytest.raises(InputError, match="scanned") as refusal:
        read_bytes("a.pdf", scan)
    document = read_bytes("a.pdf", scan, silent)
    assert [(sentence.text, sentence.page) for sentence in document.body] == [(FINDING, 1)]
    assert "OCR read page 1" in document.warnings[0]
    assert ocr_would_help(str(refusal.value)) and not ocr_would_help(document.warnings[0])


def test_without_the_extra_a_sound_file_is_read_and_a_scan_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    ocr._engine.cache_clear()
    assert read_single("a.pdf", prose_pdf(FINDING), silent) == read_single("a.pdf", prose_pdf(FINDING))
    with pytest.raises(InputError, match=r"pip install .*\[ocr\]"):
        read_single("a.pdf", scanned(prose_pdf(FINDING)), silent)
