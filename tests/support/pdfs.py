"""Build small PDFs for tests, in the standard fonts. Positions are in points from a page's top left corner."""

import io
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import pypdfium2

WIDTH, HEIGHT = 612, 792


@dataclass(frozen=True)
class Text:
    """One line. What stands between carets, as in "fell.^12^ Then", is set as a superscript."""

    text: str
    x: float = 72
    y: float = 120
    size: float = 10
    bold: bool = False

    def operators(self) -> bytes:
        drawn = b"BT %g %g Td " % (self.x, HEIGHT - self.y)
        for index, part in enumerate(self.text.split("^")):
            size, rise = (0.65 * self.size, 0.35 * self.size) if index % 2 else (self.size, 0)
            drawn += b"/F%d %g Tf %g Ts <%s> Tj " % (self.bold, size, rise, part.encode("cp1252").hex().encode())
        return drawn + b"0 Ts ET\n"


@dataclass(frozen=True)
class Picture:
    """An image over the whole page, as a scanner leaves."""

    def operators(self) -> bytes:
        return b"q %d 0 0 %d 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n" % (WIDTH, HEIGHT)


def column(lines: Sequence[str], x: float = 72, y: float = 120, size: float = 10) -> list[Text]:
    return [Text(line, x, y + 1.2 * size * number, size) for number, line in enumerate(lines)]


def prose_pdf(*pages: str, title: str = "") -> bytes:
    """A PDF with one page for each text. A blank line parts paragraphs."""
    drawn = [
        column([line for part in page.split("\n\n") for line in [*textwrap.wrap(part, 90), ""]], y=140)
        for page in pages
    ]
    drawn[0].insert(0, Text(title, y=105, size=16, bold=True))
    return build_pdf(drawn)


def scanned(pdf: bytes) -> bytes:
    """Its first page as a picture."""
    with pypdfium2.PdfDocument(pdf) as opened:
        opened[0].render(scale=2).to_pil().convert("L").save(saved := io.BytesIO(), "PDF", resolution=144)
    return saved.getvalue()


def build_pdf(pages: Sequence[Sequence[Text | Picture]], encrypted: bool = False) -> bytes:
    """Each page's items are drawn in the order given. An encrypted file has a password that nobody knows."""
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(pages)))
    font = b"<< /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%s] /Count %d >>" % (kids, len(pages)),
        font % b"Times-Roman",
        font % b"Times-Bold",
    ]
    for page in pages:
        content = b"".join(item.operators() for item in page)
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Contents %d 0 R " % (WIDTH, HEIGHT, len(objects) + 2)
            + b"/Resources << /Font << /F0 3 0 R /F1 4 0 R >> >> >>"
        )
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(content), content))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >> /ID [<01> <01>]" % (b"1" * 64, b"2" * 64)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R %s >>\n" % (len(objects) + 1, lock if encrypted else b"")
    return data + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(data)
