"""Word documents, read from their XML as they would look with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from xml.etree import ElementTree

from engine.core.document import Role
from engine.core.errors import InputError
from engine.documents.docx.fields import with_citations
from engine.documents.docx.package import part
from engine.documents.docx.paragraphs import Reader
from engine.documents.headings import is_section_heading
from engine.documents.layout import Layout, Metadata, Paragraph, lay_out

_PARTS = ("styles", "numbering", "footnotes", "endnotes")


def read_docx(data: bytes) -> Layout:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            main = next((name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)), None)
            if main is None:
                raise InputError("is a zip archive but not a Word document. Save it from Word as .docx")
            body = part(archive, main)
            reader = Reader(*(part(archive, f"word/{name}.xml") for name in _PARTS))
        read = [*reader.paragraphs(body), *reader.notes()]
    except (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, RuntimeError, ValueError) as error:
        raise InputError("is truncated or damaged. Download or save it again") from error
    paragraphs, entries = with_citations(read)
    first = next((paragraph for paragraph in paragraphs if paragraph.text), Paragraph(""))
    title = first.text if first.role is Role.HEADING and not is_section_heading(first.text) else ""
    return lay_out(paragraphs, Metadata(title=" ".join(title.split()), bibliography=entries))
