"""A PDF's page with a quotation highlighted. The browser's half is assets/scripts/pdf_page.js."""

from base64 import b64encode
from typing import Any

import streamlit as st

from engine.core.document import Document, Passage
from engine.documents.pdf.highlights import highlights_of, picture_of
from pages.widgets.markup import muted, show
from pages.widgets.scripts import script


def marked_pages(data: bytes, document: Document, passage: Passage) -> list[dict[str, Any]]:
    highlights, pages = highlights_of(data, document, passage), []
    for number in sorted({highlight.page for highlight in highlights}) or [passage.page or 1]:
        picture, shape = picture_of(data, number)
        boxes = [(h.left, h.top, h.right, h.bottom) for h in highlights if h.page == number]
        pages.append({"number": number, "picture": b64encode(picture).decode(), "shape": shape, "boxes": boxes})
    return pages


def pdf_pages(pages: list[dict[str, Any]], key: str) -> None:
    if not any(page["boxes"] for page in pages):
        show(muted("The quotation starts on this page, but its place there could not be found."))
    component = st.components.v2.component("citeproof_pdf_page", js=script("pdf_page"), isolate_styles=False)
    component(key=key, data={"pages": pages})
