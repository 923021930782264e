"""Opening a PDF. pdfium is not thread-safe, even across documents, so all its use lies inside `opened`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2
from pypdfium2 import raw

from engine.core.errors import InputError

_LOCK = threading.Lock()


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    with _LOCK:
        try:
            with pypdfium2.PdfDocument(data) as pdf:
                yield pdf
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("is encrypted. Save a copy without the password") from error
            raise InputError("is truncated or damaged. Download or save it again") from error
