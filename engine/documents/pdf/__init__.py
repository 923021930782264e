"""PDF files: glyphs become lines, lines boxes in reading order, and boxes paragraphs with a role."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from engine.core.document import Role
from engine.core.progress import Progress
from engine.documents.layout import Layout, Metadata, lay_out
from engine.documents.pdf.boxes import Box, body_style, page_boxes
from engine.documents.pdf.flow import Joiner, flow
from engine.documents.pdf.front_page import find_title, front_page_metadata
from engine.documents.pdf.furniture import running_lines
from engine.documents.pdf.glyphs import read_pages
from engine.documents.pdf.legibility import legibility, legibility_warnings, recognition_warning
from engine.documents.pdf.lines import Line, page_lines
from engine.documents.pdf.ocr import in_even_type, recognised_lines
from engine.documents.pdf.page_numbers import printed_pages
from engine.documents.pdf.roles import assign_roles


def read_pdf(data: bytes, ocr: Progress | None = None) -> Layout:
    """With `ocr`, which it tells of each, scanned and garbled pages are read from their pictures."""
    pages, properties = read_pages(data, lambda page: (page_lines(page), legibility(page), page.label))
    illegible = [report.page for _, report, _ in pages if ocr and (report.pictured or report.is_garbled)]
    sound = [(found, report) for found, report, _ in pages if report.page not in illegible]
    warnings = legibility_warnings([report for _, report in sound])
    lines = _upright([line for found, _ in sound for line in found])
    if ocr and illegible:
        lines = sorted([*lines, *_recognised(data, illegible, ocr)], key=lambda line: line.page)
        warnings += (recognition_warning(illegible),)
    if not lines:
        return lay_out([], Metadata())
    running = running_lines(lines)
    flowing = [line for line in lines if line not in running and not line.sideways]
    style = body_style(flowing or lines)
    boxes = [box for _, page in groupby(flowing, lambda line: line.page) for box in page_boxes(list(page), style)]
    title = find_title(boxes, style, properties["Title"])
    placed = list(zip(boxes, assign_roles(boxes, style, title), strict=True))
    placed += [(Box((line,)), Role.TABLE) for line in lines if line.sideways and line not in running]
    placed += [(Box((line,)), Role.FURNITURE) for line in lines if line in running]
    placed.sort(key=lambda pair: pair[0].page)
    joiner = Joiner(lines)
    paragraphs = list(flow(placed, joiner, lines))
    title_text = joiner.paragraph(title.lines, Role.HEADING).text if title else ""
    metadata = front_page_metadata(paragraphs, title_text, properties)
    printed = printed_pages(running, [label for *_, label in pages])
    return lay_out(
        paragraphs,
        replace(metadata, pages=len(pages), warnings=warnings, printed_pages=printed, recognised=bool(illegible)),
    )


def _recognised(data: bytes, pages: list[int], progress: Progress) -> list[Line]:
    lines = []
    for done, page in enumerate(pages):
        progress("Reading pages with OCR", done, len(pages))
        lines += recognised_lines(data, page)
    return in_even_type(lines)


def _upright(lines: list[Line]) -> list[Line]:
    """Sideways text is a table or a stamp, unless the whole document is drawn that way."""
    letters: Counter[bool] = Counter()
    for line in lines:
        letters[line.sideways] += len(line.text)
    if letters[True] < 4 * letters[False]:
        return lines
    return [replace(line, sideways=not line.sideways, marginal=False) for line in lines]
