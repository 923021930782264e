"""A table as rows of text, with " | " between cells. A merged cell stands in every place that it covers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.core.document import Role
from engine.core.errors import InputError
from engine.documents.layout import Paragraph

WIDEST_SPAN = 50
MOST_REPEATED = 2**20
"""The characters that merged cells may add to one table."""


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def span(written: str | None) -> int:
    number = (written or "").strip()
    return max(1, min(int(number[:4]), WIDEST_SPAN)) if number.isdecimal() else 1


def table_rows(rows: Iterable[Sequence[Cell]]) -> Iterator[Paragraph]:
    hanging: dict[int, Cell] = {}
    repeated = 0
    for row in rows:
        placed, column = hanging, 0
        for cell in row:
            while column in placed:
                column += 1
            # A heading across the whole table is told once.
            placed |= dict.fromkeys(range(column, column + (cell.columns if len(row) > 1 else 1)), cell)
            repeated += (cell.columns * cell.rows - 1) * (len(cell.text) + 3) if len(row) > 1 or cell.rows > 1 else 0
        if repeated > MOST_REPEATED:
            raise InputError("has a table whose merged cells are too large to be read")
        hanging = {at: cell._replace(rows=cell.rows - 1) for at, cell in placed.items() if cell.rows > 1}
        texts = [placed[at].text if at in placed else "" for at in range(max(placed, default=-1) + 1)]
        if any(text.strip() for text in texts):
            line = " | ".join(" ".join(text.replace("|", "¦").split()) for text in texts).strip()
            # With a bar at both ends it would be a row of Markdown, whose outer bars part no cells.
            yield Paragraph(f"| {line} |" if line[0] == line[-1] == "|" else line, Role.TABLE)
