"""Word documents, read from their XML as they would look with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.core.document import Role
from engine.core.errors import InputError
from engine.documents.headings import CAPTION, is_section_heading
from engine.documents.layout import Layout, Metadata, Paragraph, lay_out
from engine.text.markers import find_markers
from engine.text.vocabulary import ends_sentence, raised

LARGEST_PART = 100 * 2**20

# Deleted text, formatting, and what floats beside the paragraph.
SKIPPED = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "txbxContent", "rt"}
CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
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


def read_docx(data: bytes) -> Layout:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            main = next((name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)), None)
            if main is None:
                raise InputError("is a zip archive but not a Word document. Save it from Word as .docx")
            names = (main, "word/styles.xml", "word/numbering.xml", "word/footnotes.xml", "word/endnotes.xml")
            body, styles, numbering, *notes = (_part(archive, name) for name in names)
        reader = _Reader(styles, numbering)
        paragraphs = list(reader.paragraphs(body))
    except (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, RuntimeError, ValueError) as error:
        raise InputError("is truncated or damaged. Download or save it again") from error
    first = next((paragraph for paragraph in paragraphs if paragraph.text), Paragraph(""))
    title = first.text if first.role is Role.HEADING and not is_section_heading(first.text) else ""
    noted = any(text.text for part in notes for text in part.iter("t"))
    warnings = ("Footnotes and endnotes are not read, nor are citations in them.",) if noted else ()
    return lay_out(paragraphs, Metadata(title=" ".join(title.split()), warnings=warnings))


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    """One XML part, without namespaces: Word's strict and transitional formats differ only in those."""
    if name not in archive.namelist():
        return Element("missing")
    with archive.open(name) as part:
        xml = part.read(LARGEST_PART + 1)
    if len(xml) > LARGEST_PART:
        raise InputError(f"unpacks to more than the limit of {LARGEST_PART // 2**20} MB of text. Split it")
    if b"<!DOCTYPE" in xml.replace(b"\0", b""):
        raise InputError("is damaged: it declares XML entities, which Word never does. Save it again from Word")
    root = ElementTree.fromstring(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root


def _value(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else found.get("val", "true")


def _descendants(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, through content controls, links, fields and insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in SKIPPED:
            yield from _descendants(child, *tags)


class _Reader:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {
            style.get("styleId"): _Style(
                name=(_value(style, "name") or "").lower(),
                outlined=_value(style, "pPr/outlineLvl") not in (None, "9"),
                superscript=_value(style, "rPr/vertAlign") == "superscript",
                numbering=_value(style, "pPr/numPr/numId"),
            )
            for style in styles.iter("style")
        }
        formats = {plan.get("abstractNumId"): _value(plan, "lvl/numFmt") for plan in numbering.iter("abstractNum")}
        self._counts = {
            listing.get("numId"): 0
            for listing in numbering.iter("num")
            if formats.get(_value(listing, "abstractNumId")) == "decimal"
        }

    def paragraphs(self, body: Element) -> Iterator[Paragraph]:
        carried = ""
        for element in _descendants(body, "p", "tbl"):
            if element.tag == "tbl":
                yield from self._rows(element)
            elif element.find("pPr/rPr/del") is not None:
                # Its paragraph mark is deleted, so it runs into the next.
                carried += self._text(element)
            else:
                yield self._paragraph(element, (carried + self._text(element)).strip())
                carried = ""
        yield Paragraph(carried.strip())

    def _rows(self, table: Element) -> Iterator[Paragraph]:
        rows = [list(_descendants(row, "tc")) for row in _descendants(table, "tr") if row.find("trPr/del") is None]
        for cells in rows:
            if all(len(row) == 1 for row in rows):
                # A table of one column is a frame around prose.
                yield from self.paragraphs(cells[0])
            elif any(texts := [" ".join(" ".join(map(self._text, _descendants(c, "p"))).split()) for c in cells]):
                yield Paragraph(" | ".join(texts), Role.TABLE)

    def _paragraph(self, element: Element, text: str) -> Paragraph:
        style = self._styles.get(_value(element, "pPr/pStyle"), _Style())
        listing, label = _value(element, "pPr/numPr/numId") or style.numbering, None
        if text and listing in self._counts and _value(element, "pPr/numPr/ilvl") in (None, "0"):
            self._counts[listing] += 1
            label = str(self._counts[listing])
        role = next((role for pattern, role in _STYLE_ROLES if pattern.search(style.name)), None)
        if role is None:
            runs = [run for run in _descendants(element, "r") if run.findtext("t", "").strip()]
            bold = all(_value(run, "rPr/b") not in (None, "0", "false") for run in runs)
            outlined = style.outlined or _value(element, "pPr/outlineLvl") not in (None, "9")
            short = len(text) < 200 and not ends_sentence(text) and not find_markers(text)
            heading = short and (bold or outlined or is_section_heading(text))
            role = Role.CAPTION if CAPTION.match(text) else Role.HEADING if heading else Role.BODY
        return Paragraph(text, role, label)

    def _text(self, paragraph: Element) -> str:
        runs = (run for run in _descendants(paragraph, "r") if _value(run, "rPr/vanish") in (None, "0", "false"))
        pieces = []
        for superscript, group in groupby(runs, self._is_superscript):
            text = "".join(
                CHARACTERS.get(part.tag) or (part.text or "") * (part.tag == "t") for run in group for part in run
            )
            pieces.append(raised(text) if superscript else text)
        return "".join(pieces)

    def _is_superscript(self, run: Element) -> bool:
        alignment = _value(run, "rPr/vertAlign")
        styled = self._styles.get(_value(run, "rPr/rStyle"), _Style()).superscript
        return styled if alignment is None else alignment == "superscript"
