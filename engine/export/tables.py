"""Rows of values for other programs, in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence

Row = dict[str, str | int | float | bool]

# XML 1.0 cannot hold these, even escaped.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]")


def fit_for_xml(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)


def writable(row: Row) -> Row:
    return {name: fit_for_xml(value) if isinstance(value, str) else value for name, value in row.items()}


def csv_of(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    for cells in (columns, *([row[name] for name in columns] for row in map(writable, rows))):
        writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in cells)
    # Without a byte order mark, Excel reads the file in the system's code page.
    return file.getvalue().encode("utf-8-sig")


def _is_formula(value: object) -> bool:
    return isinstance(value, str) and _FORMULA_START.match(value) is not None
