"""A claim's figures in tables. A cell is chosen by the claim's words, so a neighbour's figure backs nothing."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from engine.core.lexicons import lexicon
from engine.matching.tables import Cell, Table
from engine.text.quantities import Quantity, quantities
from engine.text.words import keywords

_DOSE_UNIT = re.compile(r"(?<=\d) ?[a-zμµ]+/[a-zA-Z]+")


@dataclass(frozen=True, slots=True)
class Lookup:
    """The cells that a claim speaks of. With a `conflict`, the first of them has another figure."""

    caption: str
    cells: tuple[Cell, ...]
    names_columns: bool
    conflict: tuple[str, str] | None = None
    misplaced: frozenset[str] = frozenset()
    """Where the claim's figure is that of another row: the claim's words that name this row and not that one."""

    def outweighs(self, prose: Sequence[str]) -> bool:
        """Whether the sentences that have the claim's figure never name the row that the claim gives it to."""
        claimed = quantities(self.conflict[0]) if self.conflict else ()
        giving = [text for text in prose if any(own.admits(other) for own in claimed for other in quantities(text))]
        return bool(self.misplaced) and all(self.misplaced.isdisjoint(keywords(text)) for text in giving)

    @property
    def in_words(self) -> str:
        cell = self.cells[0]
        where = " for ".join(f"“{part}”" for part in (cell.heading, cell.label) if part)
        return f"A table gives {where} as {cell.text}."


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(lexicon("quantities")["tables"][name], re.I)


def look_up(claim: str, tables: Sequence[Table]) -> Lookup | None:
    """In the table that the claim fits best."""
    found = [lookup for table in (tables if quantities(claim) else ()) if (lookup := _in_table(claim, table))]
    wanted = set(keywords(claim))

    def fit(lookup: Lookup) -> tuple[int, int, bool]:
        named = keywords(" ".join(f"{cell.label} {cell.heading}" for cell in lookup.cells))
        return len(wanted.intersection(named)), len(wanted.intersection(keywords(lookup.caption))), not lookup.conflict

    return max(found, key=fit, default=None)


def _in_table(claim: str, table: Table) -> Lookup | None:
    hits: list[Cell] = []
    misses: list[tuple[Quantity, Cell]] = []
    names_columns = True
    for number in quantities(claim):
        clause = _clause(claim, number)
        rows = _rows_meant(table, clause, claim)
        shares = [cell for cell in table.cells if number.kind == "percent" and "%" in cell.value]
        named = _best_named(table.cells, lambda cell: cell.column, lambda cell: cell.heading, clause, claim)
        # "19% of the patients died" is not about a column that counts patients.
        columns = named if not shares or named is None or named.intersection(shares) else None
        cells = [
            c for c in rows or () if (columns is None or c in columns) and _is_of_its_sort(claim, number, c, table)
        ]
        if hit := next((cell for cell in cells if any(number.admits(own) for own in _figures(cell, number))), None):
            hits.append(hit)
            names_columns = names_columns and columns is not None
        elif len(cells) == 1 and columns is not None:
            misses.append((number, cells[0]))
    for number, cell in misses:
        # It may be a dose or a year that only names the cell.
        naming = " ".join([table.caption, *{f"{own.label}; {own.heading}" for own in table.cells}])
        rival = next((own for own in _figures(cell, number) if own.kind == number.kind), None)
        is_taken = cell in hits and len(quantities(cell.value)) == 1
        if (
            rival
            and not is_taken
            and not _is_rescaled(number, rival)
            and not any(number.admits(own) for own in quantities(naming))
        ):
            figures = claim[number.start : number.end], cell.value[rival.start : rival.end]
            column = (own for own in table.cells if own.column == cell.column)
            other = next((own for own in column if any(map(number.admits, _figures(own, number)))), cell)
            telling = frozenset(keywords(claim)).intersection(keywords(cell.label)).difference(keywords(other.label))
            return Lookup(table.caption, (cell,), True, figures, telling)
    return Lookup(table.caption, tuple(dict.fromkeys(hits)), names_columns) if hits else None


def _rows_meant(table: Table, clause: str, claim: str) -> set[Cell] | None:
    def named(words: str) -> set[Cell] | None:
        return _best_named(table.cells, lambda c: c.passage.start, lambda c: _DOSE_UNIT.sub("", c.label), clause, words)

    rows = named(claim)
    # In "aspirin cut it from 19% to 12%", the first figure is that of some other row.
    return set(table.cells) if rows and _pattern("baseline").match(clause) and not named(clause) else rows


def _figures(cell: Cell, number: Quantity) -> Iterator[Quantity]:
    """What follows a "±" is a spread. A count is no percentage."""
    for own in quantities(cell.value):
        is_a_count = number.kind == "percent" and not own.kind and "%" in cell.value
        if not is_a_count and not cell.value[: own.start].rstrip().endswith("±"):
            yield own


def _is_rescaled(number: Quantity, other: Quantity) -> bool:
    """The table may give its "in millions" where it was not found."""
    return any(math.isclose(number.written, other.written * scale) for scale in (1e3, 1e4, 1e6, 1e8, 1e9))


def _clause(claim: str, number: Quantity) -> str:
    if _pattern("in_order").search(claim):
        return claim
    edges = [0, *(joint.start() for joint in _pattern("joints").finditer(claim)), len(claim)]
    return claim[max(e for e in edges if e <= number.start) : min(e for e in edges if e >= number.end)]


def _is_of_its_sort(claim: str, number: Quantity, cell: Cell, table: Table) -> bool:
    """ "Fell by 12%" is not in a column of rates, and "± 0.2" is no figure of its own."""
    before, after = claim[max(0, number.start - 30) : number.start], claim[number.end : number.end + 20]
    if before.rstrip().endswith("±"):
        return False
    is_a_change = _pattern("before_a_change").search(before) or _pattern("after_a_change").match(after)
    return not is_a_change or _pattern("changes").search(f"{cell.heading} {cell.label} {table.caption}") is not None


def _best_named(
    cells: Sequence[Cell], line_of: Callable[[Cell], int], name_of: Callable[[Cell], str], clause: str, claim: str
) -> set[Cell] | None:
    """The cells of the rows, or the columns, that the claim names best. None where it names none of several."""
    names: dict[int, set[str]] = {}
    for cell in cells:
        names.setdefault(line_of(cell), set()).update(keywords(name_of(cell)))
    near, wanted = set(keywords(clause)), set(keywords(claim))
    counts = Counter(word for words in names.values() for word in words)

    def weight(words: set[str]) -> float:
        """A word counts the more, the fewer lines have it."""
        return round(sum(1 / counts[word] for word in words if counts[word] < len(names) or len(names) == 1), 6)

    ranks = {
        line: (weight(words & near), weight(words & wanted), -len(words - wanted)) for line, words in names.items()
    }
    best = max(ranks.values())
    if not best[1] and len(names) > 1:
        return None
    return {cell for cell in cells if ranks[line_of(cell)] == best}
