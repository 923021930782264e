"""A Word document's paragraphs, tables and notes, each with its role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from engine.core.document import Role
from engine.documents.docx.fields import Read
from engine.documents.docx.package import descendants, is_on, value
from engine.documents.docx.runs import Field, Runs
from engine.documents.headings import CAPTION, is_section_heading
from engine.documents.layout import Paragraph
from engine.documents.tables import Cell, span, table_rows
from engine.text.markers import find_markers
from engine.text.vocabulary import ends_sentence

_STYLE_ROLES = [
    (re.compile(r"toc|table of|header|footer|author|date$|source code"), Role.FURNITURE),
    (re.compile(r"heading|title$|标题"), Role.HEADING),
    (re.compile(r"caption|题注"), Role.CAPTION),
    (re.compile(r"bibliograph|书目"), Role.REFERENCES),
]


@dataclass(frozen=True, slots=True)
class _Style:
    name: str = ""
    outlined: bool = False
    superscript: bool = False
    numbering: str | None = None


class Reader:
    def __init__(self, styles: Element, numbering: Element, footnotes: Element, endnotes: Element) -> None:
        self._styles = {
            style.get("styleId"): _Style(
                name=(value(style, "name") or "").lower(),
                outlined=value(style, "pPr/outlineLvl") not in (None, "9"),
                superscript=value(style, "rPr/vertAlign") == "superscript",
                numbering=value(style, "pPr/numPr/numId"),
            )
            for style in styles.iter("style")
        }
        formats = {plan.get("abstractNumId"): value(plan, "lvl/numFmt") for plan in numbering.iter("abstractNum")}
        self._counts = {
            listing.get("numId"): 0
            for listing in numbering.iter("num")
            if formats.get(value(listing, "abstractNumId")) == "decimal"
        }
        self._notes = {(note.tag, note.get("id")): note for note in (*footnotes, *endnotes) if not note.get("type")}
        self._marks: dict[Element, str] = {}
        self._runs = Runs(self._is_superscript, self._note_mark)

    def paragraphs(self, body: Element) -> Iterator[Read]:
        carried: list[Element] = []
        for element in descendants(body, "p", "tbl"):
            if element.tag == "tbl":
                yield from self._rows(element)
                continue
            carried.append(element)
            # Where its paragraph mark is deleted, it runs into the next.
            if element.find("pPr/rPr/del") is None:
                yield from self._paragraph(carried)
                carried = []
        if carried:
            yield from self._paragraph(carried)

    def notes(self) -> Iterator[Read]:
        """Those that the text read so far points at, as Markdown writes them."""
        for note, mark in list(self._marks.items()):
            text, fields, _ = self._read(list(descendants(note, "p")), " ")
            moved = [replace(f, start=f.start + len(mark) + 2, end=f.end + len(mark) + 2) for f in fields]
            yield Paragraph(f"{mark}: {text}".replace("\n", " "), Role.REFERENCES), moved

    def _note_mark(self, reference: Element) -> str:
        """Footnotes and endnotes are counted together, so that each has a key of its own."""
        note = self._notes.get((reference.tag.removesuffix("Reference"), reference.get("id")))
        return "" if note is None else self._marks.setdefault(note, f"[^{len(self._marks) + 1}]")

    def _read(self, elements: list[Element], joint: str) -> tuple[str, list[Field], bool]:
        texts, fields, listing, length = [], [], False, 0
        for element in elements:
            text, own, listing = self._runs.read(element)
            fields += [replace(field, start=field.start + length, end=field.end + length) for field in own]
            texts.append(text)
            length += len(text) + len(joint)
        text = joint.join(texts)
        lead = len(text) - len(text.lstrip())
        return text.strip(), [replace(f, start=max(0, f.start - lead), end=f.end - lead) for f in fields], listing

    def _rows(self, table: Element) -> Iterator[Read]:
        rows = [list(descendants(row, "tc")) for row in descendants(table, "tr") if row.find("trPr/del") is None]
        if all(len(row) == 1 for row in rows):
            # A table of one column is a frame around prose.
            yield from (read for [cell] in rows for read in self.paragraphs(cell))
            return
        grid: list[list[Cell]] = []
        fields: list[Field] = []
        above: dict[int, str] = {}
        for row in rows:
            grid.append([])
            column = 0
            for cell in row:
                text, own, _ = self._read(list(descendants(cell, "p")), " ")
                continues = value(cell, "tcPr/vMerge") in ("true", "continue")
                above[column] = above.get(column, "")[:200] if continues else text
                grid[-1].append(Cell(above[column], span(value(cell, "tcPr/gridSpan"))))
                column += grid[-1][-1].columns
                fields += own
        yield from ((paragraph, []) for paragraph in table_rows(grid))
        # The works that its cells cite are kept, and their markers are left to the text.
        yield Paragraph(""), [replace(field, start=0, end=0) for field in fields]

    def _paragraph(self, elements: list[Element]) -> Iterator[Read]:
        (text, fields, is_listed), element = self._read(elements, ""), elements[-1]
        style = self._styles.get(value(element, "pPr/pStyle"), _Style())
        listing, label = value(element, "pPr/numPr/numId") or style.numbering, None
        if text and listing in self._counts and value(element, "pPr/numPr/ilvl") in (None, "0"):
            self._counts[listing] += 1
            label = str(self._counts[listing])
        role = next((role for pattern, role in _STYLE_ROLES if pattern.search(style.name)), None)
        if role is None and is_listed and not is_section_heading(text):
            role = Role.REFERENCES
        if role is None:
            runs = [run for run in descendants(element, "r") if run.findtext("t", "").strip()]
            bold = all(is_on(run, "rPr/b") for run in runs)
            outlined = style.outlined or value(element, "pPr/outlineLvl") not in (None, "9")
            short = len(text) < 200 and not ends_sentence(text) and not find_markers(text)
            heading = short and (bold or outlined or is_section_heading(text))
            role = Role.CAPTION if CAPTION.match(text) else Role.HEADING if heading else Role.BODY
        yield Paragraph(text, role, label), fields
        for box in (box for own in elements for box in descendants(own, "txbxContent")):
            for paragraph, own in self.paragraphs(box):
                yield replace(paragraph, role=Role.CAPTION if paragraph.role is Role.BODY else paragraph.role), own

    def _is_superscript(self, run: Element) -> bool:
        if run.find("footnoteReference") is not None or run.find("endnoteReference") is not None:
            return False
        alignment = value(run, "rPr/vertAlign")
        styled = self._styles.get(value(run, "rPr/rStyle"), _Style()).superscript
        return styled if alignment is None else alignment == "superscript"
