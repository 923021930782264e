"""The rows and columns of a PDF's table, from where its words stand."""

import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from engine.core.document import Role
from engine.documents.headings import CAPTION
from engine.documents.layout import Paragraph
from engine.documents.pdf.lines import Line, Part
from engine.documents.tables import Cell, table_rows

_FIGURE = re.compile(r"\W{0,3}\d")

_Band = list[tuple[Line, Part]]


def grid_rows(lines: Sequence[Line]) -> Iterator[Paragraph]:
    """`lines` are those of one table on one page, in the order in which they are drawn."""
    page, captions = ((0, lines[0].page),), [line for line in lines if CAPTION.match(line.text) and line.sideways]
    yield from (Paragraph(line.text, Role.CAPTION, page_starts=page) for line in captions)
    lines = [line for line in lines if line not in captions]
    levels = _levels(lines)
    columns = _columns([part for level in levels if len(level) > 1 for _, part in level])
    rows: list[list[str]] = []
    above = 0.0
    for band in _drawn_rows(lines, columns) or levels:
        cells, heights = _cells([part for _, part in band], columns), [line.baseline for line, _ in band]
        if rows and _goes_on(rows[-1], cells, (min(heights) - above) / band[0][0].size):
            rows[-1] = [_joined(upper, lower) for upper, lower in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
        above = max(heights)
    for paragraph in table_rows([Cell(text) for text in (row if any(row[1:]) else row[:1])] for row in rows):
        yield replace(paragraph, page_starts=page)


def _levels(lines: Sequence[Line]) -> list[_Band]:
    """The parts that share a baseline."""
    levels: list[_Band] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if not levels or line.baseline - levels[-1][0][0].baseline > 0.35 * line.size:
            levels.append([])
        levels[-1] += [(line, part) for part in line.parts]
    return [sorted(level, key=lambda placed: placed[1].left) for level in levels if level]


def _drawn_rows(lines: Sequence[Line], columns: list[tuple[float, float]]) -> list[_Band] | None:
    """Where a table is drawn cell by cell, that order tells its rows even when their cells differ in height."""
    bands: list[_Band] = []
    last = len(columns)
    for line, part in ((own, piece) for own in lines for piece in own.parts):
        covered = _covered(part, columns) or [0]
        if not bands or covered[0] < last or (covered[0] == 0 and len(covered) > 1):
            bands.append([])
        bands[-1].append((line, part))
        last = covered[0]
    middles = [statistics.median(line.baseline for line, _ in band) for band in bands]
    goes_up = any(b.baseline < a.baseline - 0.35 * a.size for band in bands for (a, _), (b, _) in pairwise(band))
    is_rowwise = len(bands) > 2 and all(a < b for a, b in pairwise(middles))
    return bands if goes_up and is_rowwise else None


def _covered(part: Part, columns: Sequence[tuple[float, float]]) -> list[int]:
    return [at for at, (left, right) in enumerate(columns) if part.left < right and left < part.right]


def _columns(parts: list[Part]) -> list[tuple[float, float]]:
    """Figures and narrow parts set the columns, so that a heading across several joins none of them."""
    columns: list[tuple[float, float]] = []
    for part in sorted(parts, key=lambda part: (not _FIGURE.match(part.text), part.right - part.left)):
        match _covered(part, columns):
            case []:
                columns.append((part.left, part.right))
            case [at]:
                columns[at] = min(columns[at][0], part.left), max(columns[at][1], part.right)
    return sorted(columns)


def _cells(parts: list[Part], columns: list[tuple[float, float]]) -> list[str]:
    cells = [""] * len(columns)
    for part in parts:
        covered = _covered(part, columns)
        if len(parts) == 1 and (not covered or (covered[0] == 0 and len(covered) > 1)):
            return [part.text]
        # A figure that runs over must not be read in two columns.
        for at in covered[:1] if _FIGURE.match(part.text) else covered:
            cells[at] = _joined(cells[at], part.text)
    return cells


def _goes_on(row: list[str], cells: list[str], gap: float) -> bool:
    """Whether this level holds more lines of the row's cells. `gap` is in ems."""
    if len(row) != len(cells) or gap > 1.4:
        return False
    if len(row) == 1:
        return cells[0][0].islower()
    stacked = [(upper, lower) for upper, lower in zip(row, cells, strict=True) if upper and lower]
    if any(upper[0].isdigit() and lower.lstrip("-−<>")[:1].isdigit() for upper, lower in stacked):
        return False
    opens = cells[0][:1] and not re.match(r"[a-z(\[]", cells[0])
    brings_figures = any(re.match(r"[-−<>]?\d", cell) for cell in cells[1:])
    return 0 < gap < 0.8 or (not (brings_figures and stacked) and not (opens and row[0] and any(cells[1:])))


def _joined(upper: str, lower: str) -> str:
    return upper + " " * bool(upper and lower and upper[-1] not in "/-") + lower
