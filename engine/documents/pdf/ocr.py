"""Reading a page from its picture, with RapidOCR. Its models come in its package, so nothing is sent or fetched."""

import statistics
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from typing import Any

from engine.core.errors import InputError
from engine.core.onnx_runtime import onnx_runtime
from engine.documents.pdf.lines import Line, Part
from engine.documents.pdf.opening import opened
from engine.text.vocabulary import WIDE

HOW_TO_INSTALL = 'In the folder of Citeproof, run: .venv/bin/pip install ".[ocr]"'

_LONGEST_SIDE = 2000
"""In pixels, whatever size the page claims to have."""


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


@cache
def _engine() -> Any:
    if not is_installed():
        raise InputError(f"needs OCR, which is an optional extra. {HOW_TO_INSTALL}")
    onnx_runtime()
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.use_cls": False})


def recognised_lines(data: bytes, number: int) -> list[Line]:
    engine = _engine()
    with opened(data) as pdf:
        page = pdf[number - 1]
        scale, height = _LONGEST_SIDE / max(*page.get_size(), 1), page.get_height()
        picture = page.render(scale=scale).to_pil().convert("RGB")
    found = engine(picture)
    lines = []
    for corners, text in zip(found.boxes / scale, found.txts, strict=True) if found.txts else ():
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        # A scan is seldom straight, so the box's side is a truer height than its extent.
        size, middle = 0.8 * max(1.0, float(corners[3][1] - corners[0][1])), (top + bottom) / 2
        if text := text.strip():
            marginal = not 0.12 * height < middle < 0.88 * height
            parts = (Part(text, left, right),)
            lines.append(
                Line(text, number, left, right, middle + 0.2 * (bottom - top), size, (), 1, False, marginal, parts)
            )
    return lines


def in_even_type(lines: list[Line]) -> list[Line]:
    """In three sizes. A box's height varies with its letters and its width with its spacing, so both must agree."""
    if not lines:
        return []
    pitches = [(line.right - line.left) / _ems(line.text) for line in lines]
    height, pitch = statistics.median(line.size for line in lines), statistics.median(pitches)

    def size(line: Line, own: float) -> float:
        low, high = sorted([line.size / height, own / pitch])
        return round(height * (1.4 if low > 1.1 else 0.8 if high < 0.93 and low < 0.88 else 1), 1)

    return [replace(line, size=size(line, own)) for line, own in zip(lines, pitches, strict=True)]


def _ems(text: str) -> float:
    """About how wide the text is set."""
    return max(1.0, sum(1 if WIDE.match(c) else 0.68 if c.isupper() else 0.45 for c in text))
