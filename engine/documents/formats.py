"""Choose a reader by a file's extension, after checking that its content is what the extension says."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import PurePath

from engine.core.document import BibEntry, Document
from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.documents.assemble import assemble
from engine.documents.bibliographies.bibtex import read_bibtex
from engine.documents.bibliographies.ris import read_ris
from engine.documents.decoding import decoded
from engine.documents.docx import read_docx
from engine.documents.html import read_html
from engine.documents.jats import read_jats
from engine.documents.latex.reader import read_latex
from engine.documents.layout import Layout
from engine.documents.limits import LONGEST_SOURCE, check_length
from engine.documents.markdown import read_markdown
from engine.documents.pdf import read_pdf
from engine.documents.records import read_json

_PDF, _ZIP, _HTML = "a PDF", "a Word document or another zip archive", "a web page (HTML)"
_SIGNATURES = {
    _ZIP: re.compile(rb"PK(?:\x03\x04|\x05\x06)"),
    _PDF: re.compile(rb"(?:.{0,1024}?[\r\n])?\W{0,8}%PDF-\d", re.S),
    _HTML: re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)", re.I),
    "an old Word document (.doc) or another old Office file": re.compile(rb"\xd0\xcf\x11\xe0"),
    "a Rich Text file (.rtf)": re.compile(rb"\{\\rtf"),
    "an image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*"),
    "a compressed archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
}


@dataclass(frozen=True, slots=True)
class _Format:
    """A text format has a `read`. A reader's InputError goes on from the file's name: "is encrypted"."""

    megabytes: int
    read: Callable[[str], Layout] | None = None
    signatures: tuple[str | None, ...] = (None,)


_FORMATS = {
    ".pdf": _Format(200, signatures=(_PDF,)),
    ".docx": _Format(200, signatures=(_ZIP,)),
    **dict.fromkeys((".md", ".markdown", ".txt"), _Format(20, read_markdown)),
    ".tex": _Format(25, read_latex),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _Format(50, read_html, (None, _HTML))),
    **dict.fromkeys((".xml", ".nxml"), _Format(50, read_jats)),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), _Format(100, read_json)),
    ".zip": _Format(500, signatures=(_ZIP,)),
    **dict.fromkeys((".bib", ".bibtex"), _Format(50, read_bibtex)),
    ".ris": _Format(50, read_ris),
}
SUFFIXES = tuple(_FORMATS)
BIBLIOGRAPHIES = (".bib", ".bibtex", ".ris")
"""A .json file may be one too, by its content."""


def read_single(
    name: str, data: bytes, ocr: Progress | None = None, title: str = "", longest: int = LONGEST_SOURCE
) -> Document:
    """Read a file that is one document. `ocr` turns OCR on and hears of it. `title` is for one that has none."""
    check_size(name, len(data))
    form = _FORMATS[PurePath(name).suffix.lower()]
    with failing_as(name):
        check_content(name, data)
        text = decoded(data) if form.read else ""
    if form.read is read_markdown:
        check_length(name, text, longest)
    with failing_as(name):
        if form.read:
            layout = form.read(text)
            stated = "" if layout.text == text else repr(layout.metadata)
            digest = _digest(layout.text + stated)
        else:
            layout = read_pdf(data, ocr) if _PDF in form.signatures else read_docx(data)
            digest = hashlib.sha256(data + b"ocr" * layout.metadata.recognised).hexdigest()
        if not layout.text.strip():
            raise InputError("is empty: it holds no text")
    check_length(name, layout.text, longest)
    return assemble(layout, digest, title or PurePath(name).stem)


def read_text(text: str, title: str = "") -> Document:
    """Read pasted text, which may be Markdown. `Document.text` is `text`, unchanged."""
    return reread(text, (), title)


def reread(text: str, bibliography: tuple[BibEntry, ...], title: str = "") -> Document:
    """Read a draft's changed text, which cannot hold the entries that its file carried."""
    if not text.replace("\ufeff", "").strip():
        raise InputError(f"{title or 'The text'} is empty.")
    check_length(title or "The text", text, LONGEST_SOURCE)
    layout = read_markdown(text)
    metadata = replace(layout.metadata, title=title or layout.metadata.title, bibliography=bibliography)
    return assemble(replace(layout, metadata=metadata), _digest(text), "")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


@contextmanager
def failing_as(name: str) -> Iterator[None]:
    """Puts the file's name before a reader's message."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name} {error}.") from error
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply to be read.") from error
    except OSError as error:
        raise InputError(f"{name} cannot be opened: {error.strerror}.") from error


def check_size(name: str, size: int) -> None:
    """Also that the file is of a type that can be read."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".doc":
        raise InputError(f"{name} is an old Word document (.doc), which is not supported. Save it as .docx.")
    if suffix == ".csl":
        raise InputError(f"{name} is named as a citation style, which holds no works. Export them as CSL JSON (.json).")
    if suffix not in _FORMATS:
        raise InputError(f"{name} is of an unsupported type. These can be read: {', '.join(SUFFIXES)}.")
    limit = _FORMATS[suffix].megabytes
    if size > limit * 2**20:
        raise InputError(f"{name} is larger than the limit of {limit} MB for {suffix} files. Split it.")


def check_content(name: str, data: bytes) -> None:
    if not data.strip():
        raise InputError("is empty")
    if data.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError("is encrypted. Save a copy without the password")
    expected = _FORMATS[PurePath(name).suffix.lower()].signatures
    found = next((kind for kind, signature in _SIGNATURES.items() if signature.match(data)), None)
    if found in expected:
        return
    if found is None:
        raise InputError(f"is mislabelled or damaged: it does not start as {expected[0]} does")
    advice = "A download may have saved an error or sign-in page" if found == _HTML else "Rename or convert it"
    raise InputError(f"is mislabelled: it is really {found}. {advice}")
