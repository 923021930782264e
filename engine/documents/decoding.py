"""Bytes as text."""

import re
import unicodedata

from charset_normalizer import from_bytes

from engine.core.errors import InputError

# Left to choose among all code pages, the detector reads short Western texts as Baltic or Central European.
_ENCODINGS = ["ascii", "utf_8", "cp1252", "gb18030", "big5", "cp950"]
# Dense markup can pass for Chinese in these, so they are offered only where a space or a line end shows them.
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decoded(data: bytes) -> str:
    """With plain line ends, composed accents and no byte order mark."""
    offered = _ENCODINGS + _WIDE_ENCODINGS * (b"\0" in data or data[:2] in (b"\xff\xfe", b"\xfe\xff"))
    best = from_bytes(data, cp_isolation=offered, preemptive_behaviour=False, threshold=0.5).best()
    if best is None or "\0" in str(best):
        raise InputError("is binary data, or text in an unknown encoding. Save it as UTF-8")
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", str(best))).lstrip("\ufeff")


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(re.sub("[\0\ud800-\udfff]", "\ufffd", text).split()))
