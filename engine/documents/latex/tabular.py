"""The cells of a tabular environment."""

from collections.abc import Iterator
from typing import Any

from engine.documents.latex.symbols import arguments_of
from engine.documents.tables import Cell, span


def tabular_cells(node: Any, writer: Any) -> Iterator[list[Cell]]:
    rows: list[list[list[Any]]] = [[[]]]
    for part in node.nodelist:
        if getattr(part, "macroname", "") in ("\\", "tabularnewline"):
            rows.append([[]])
        elif getattr(part, "specials_chars", "") == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(part)
    merged: dict[int, tuple[str, int]] = {}
    for row in rows:
        cells: list[Cell] = []
        for parts in row:
            column = sum(cell.columns for cell in cells)
            text = writer.nodelist_to_text(parts).strip()
            spans = {
                part.macroname: span(writer.nodelist_to_text([next(filter(None, arguments_of(part)), None)]))
                for part in parts
                if getattr(part, "macroname", "") in ("multicolumn", "multirow")
            }
            # Unlike HTML, LaTeX writes the cells under a merged one, as empty.
            above, left = merged.get(column, ("", 0))
            text = text or above * (left > 0)
            merged[column] = text, spans.get("multirow", left) - 1
            cells.append(Cell(text, spans.get("multicolumn", 1)))
        yield cells
