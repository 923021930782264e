"""Choose a reader by a file's extension, after checking that its content is what the extension says."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from charset_normalizer import from_bytes

from engine.core.document import Document
from engine.core.errors import InputError
from engine.documents.assemble import assemble
from engine.documents.docx import read_docx
from engine.documents.layout import Layout
from engine.documents.markdown import read_markdown
from engine.documents.pdf import read_pdf

# Left to choose among all code pages, the detector reads short Western texts as Baltic or Central European.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030", "big5", "cp950"]

_PDF, _ZIP, _HTML = "a PDF", "a Word document or another zip archive", "a web page (HTML)"
_SIGNATURES = {
    _ZIP: re.compile(rb"PK\x03\x04"),
    _PDF: re.compile(rb"(?:.{0,1024}?[\r\n])?\W{0,8}%PDF-\d", re.S),
    _HTML: re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)", re.I),
    "an old Word document (.doc) or another old Office file": re.compile(rb"\xd0\xcf\x11\xe0"),
    "a Rich Text file (.rtf)": re.compile(rb"\{\\rtf"),
    "an image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*"),
    "a compressed archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
}


def _read_encoded(data: bytes) -> Layout:
    decoded = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError("is binary data, or text in an unknown encoding. Save it as UTF-8")
    return read_markdown(unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", str(decoded))).lstrip("\ufeff"))


@dataclass(frozen=True, slots=True)
class _Format:
    """A reader's InputError goes on from the file's name: "is encrypted"."""

    read: Callable[[bytes], Layout]
    megabytes: int
    signature: str | None = None


_TEXT = _Format(_read_encoded, 20)
_FORMATS = {
    ".pdf": _Format(read_pdf, 200, _PDF),
    ".docx": _Format(read_docx, 200, _ZIP),
    ".md": _TEXT,
    ".markdown": _TEXT,
    ".txt": _TEXT,
}
SUFFIXES = tuple(_FORMATS)


def read_bytes(name: str, data: bytes) -> Document:
    """Read a file's content. The message of an InputError names the file and the cause."""
    form = _format(name, len(data))
    try:
        _check_content(data, form)
        layout = form.read(data)
        if not layout.text.strip():
            raise InputError("is empty: it holds no text")
    except InputError as error:
        raise InputError(f"{name} {error}.") from error
    digest = _digest(layout.text) if form is _TEXT else hashlib.sha256(data).hexdigest()
    return assemble(layout, digest, PurePath(name).stem)


def read_file(path: str | Path) -> Document:
    path = Path(path)
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        _format(path.name, path.stat().st_size)
        return read_bytes(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error


def read_text(text: str, title: str = "") -> Document:
    """Read pasted text, which may be Markdown. `Document.text` is `text`, unchanged."""
    if not text.replace("\ufeff", "").strip():
        raise InputError(f"{title or 'The text'} is empty.")
    layout = read_markdown(text)
    return assemble(
        replace(layout, metadata=replace(layout.metadata, title=title or layout.metadata.title)), _digest(text), ""
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _format(name: str, size: int) -> _Format:
    suffix = PurePath(name).suffix.lower()
    if suffix == ".doc":
        raise InputError(f"{name} is an old Word document (.doc), which is not supported. Save it as .docx.")
    if suffix not in _FORMATS:
        raise InputError(f"{name} is of an unsupported type. These can be read: {', '.join(SUFFIXES)}.")
    form = _FORMATS[suffix]
    if size > form.megabytes * 2**20:
        raise InputError(f"{name} is larger than the limit of {form.megabytes} MB for {suffix} files. Split it.")
    return form


def _check_content(data: bytes, form: _Format) -> None:
    if not data.strip():
        raise InputError("is empty")
    if data.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError("is encrypted. Save a copy without the password")
    found = next((kind for kind, signature in _SIGNATURES.items() if signature.match(data)), None)
    if found == form.signature:
        return
    if found is None:
        raise InputError(f"is mislabelled or damaged: it does not start as {form.signature} does")
    advice = "A download may have saved an error or sign-in page" if found == _HTML else "Rename or convert it"
    raise InputError(f"is mislabelled: it is really {found}. {advice}")
