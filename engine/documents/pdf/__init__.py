"""PDF files."""

import threading

import pypdfium2

from engine.core.errors import InputError
from engine.documents.layout import Layout, Metadata, Paragraph, lay_out

_LOCK = threading.Lock()


def read_pdf(data: bytes) -> Layout:
    try:
        with _LOCK:
            texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]
    except pypdfium2.PdfiumError as error:
        raise InputError("is truncated or damaged") from error
    pages = [" ".join(text.replace("\ufffe", "").split()) for text in texts]
    paragraphs = [Paragraph(text, page_starts=((0, number),)) for number, text in enumerate(pages, 1)]
    return lay_out(paragraphs, Metadata(pages=len(pages)))
