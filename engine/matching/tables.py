"""The figures in a source's tables, each with the row and the column that say what it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from engine.core.document import Document, Passage, Role, Sentence
from engine.text.instructions import addresses_a_model
from engine.text.markers import without_markers
from engine.text.words import is_chinese

_FIGURE = re.compile(r"[-−–+<>≤≥~≈$€£¥(\s]*\.?\d")
_BARE_FIGURES = re.compile(r"[^a-zA-Z\u3400-\u9fff]*\d[^a-zA-Z\u3400-\u9fff]*")
_NOTE_MARKS = re.compile(r"(?<=[\d)%]) ?[a-f](?:, ?[a-f])*$|[*∗#†‡§]+")
_UNIT = re.compile(r"[(（\[](%|[^()（）\[\]=]{1,12}/[^()（）\[\]=]{1,20}|[^\s\d()（）\[\]=]{1,8})[)）\]]|,? (%)$")
_SCALE = re.compile(r"(?:\bin |[(（$€£¥:：] ?|(?:USD|EUR|GBP|RMB) )(thousand|million|billion|万|亿)", re.I)
_CAPTION_LABEL = re.compile(r"^\W*(?:table|tab\.|表) ?[\w.-]{1,6}?[\s.:：|]+", re.I)
_MOST_HEADING_ROWS = 3


@dataclass(frozen=True, slots=True)
class Cell:
    """`passage` is its whole row, and `label` what names the row. `value` is `text` with its column's unit."""

    passage: Passage
    column: int
    label: str
    heading: str
    text: str
    value: str

    @property
    def wording(self) -> str:
        heading = " ".join(_UNIT.sub(lambda u: "" if (u[1] or u[2]) in self.value else u[0], self.heading).split())
        if is_chinese(self.label + heading):
            return f"{self.label}的{heading}为{self.value}。"
        return (
            f"For {self.label}, {heading or 'the value'} was {self.value}."
            if self.label
            else f"{heading} was {self.value}."
        )


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    head: Passage
    """Its first row."""
    headings: tuple[str, ...]
    """The rows above its first figure."""
    cells: tuple[Cell, ...]


def cells_in(row: str) -> list[str]:
    return [cell.strip() for cell in (row[1:-1] if row[0] == row[-1] == "|" else row).split("|")]


@lru_cache(maxsize=64)
def tables_of(source: str, document: Document) -> tuple[Table, ...]:
    told = (sentence for sentence in document.sentences if sentence.role is not Role.FURNITURE)
    runs = [(role, list(run)) for role, run in groupby(told, key=lambda sentence: sentence.role)]
    tables, captioned = [], set()
    for at, (role, rows) in enumerate(runs):
        if role is Role.TABLE:
            # A caption stands above its table, or else below it.
            beside = (n for n in (at - 1, at + 1) if 0 <= n < len(runs) and runs[n][0] is Role.CAPTION)
            near = next((n for n in beside if n not in captioned or len({s.paragraph for s in runs[n][1]}) > 1), None)
            captioned.add(near)
            sentences = [] if near is None else runs[near][1]
            own = [s for s in sentences if s.paragraph == sentences[-1 if near == at - 1 else 0].paragraph]
            caption = _CAPTION_LABEL.sub("", " ".join(map(without_markers, own[:2])) + " ").strip()[:300]
            if cells := tuple(_cells(source, rows, caption)):
                headings = tuple(row.text for row in rows[:_MOST_HEADING_ROWS] if row.start < cells[0].passage.start)
                tables.append(Table(caption, _passage(source, rows[0]), headings, cells))
    return tuple(tables)


def _passage(source: str, row: Sentence) -> Passage:
    return Passage(source, row.text, row.start, row.end, row.page)


def _cells(source: str, rows: Sequence[Sentence], caption: str) -> Iterator[Cell]:
    grid = [(row, cells_in(without_markers(row) or "|")) for row in rows if not addresses_a_model(row.text)]
    headings: list[list[str]] = []
    group, above, in_head = "", "", True
    for row, texts in grid:
        if len(texts) == 1:
            group = texts[0] if len(texts[0]) < 80 else ""
        elif in_head and _is_heading(texts, headings):
            headings.append(texts)
        else:
            headings = [*map(_spread, headings[:-1]), *headings[-1:]] if in_head else headings
            in_head, texts = False, [_NOTE_MARKS.sub("", text).strip() for text in texts]
            above = texts[0] or above
            for column, text in enumerate(texts[1:], 1):
                if re.search(r"\d", text):
                    # Words in its other cells, such as a dose, tell it from the rows around.
                    named = [t for t in texts[1:column][:3] if re.search(r"[^\W\d]{2}", t) and len(t) < 60]
                    label = ", ".join(filter(None, [group, above, *named]))
                    heading = " ".join(dict.fromkeys(filter(None, (_above(h, column, len(texts)) for h in headings))))
                    yield Cell(
                        _passage(source, row), column, label, heading, text, _with_unit(text, heading, above, caption)
                    )


def _is_heading(texts: list[str], headings: list[list[str]]) -> bool:
    figures = [text for text in texts[1:] if _BARE_FIGURES.fullmatch(text) and not re.fullmatch(r"(?:19|20)\d\d", text)]
    if not headings:
        return not (figures and len(texts) == 2)
    continues = texts[0] in ("", headings[-1][0]) or not any(re.search(r"\d", text) for text in texts[1:])
    return continues and not figures and len(headings) < _MOST_HEADING_ROWS


def _spread(heading: list[str]) -> list[str]:
    """An upper heading stands over the empty places nearest to it."""
    filled = [at for at, text in enumerate(heading) if at and text]
    return [
        heading[min(filled, key=lambda own: abs(own - at))] if at and filled else text
        for at, text in enumerate(heading)
    ]


def _above(heading: list[str], column: int, width: int) -> str:
    """A row of headings may lack the cell above the rows' labels."""
    at = column - (len(heading) == width - 1)
    return heading[at] if at < len(heading) and len(heading) >= width - 1 else ""


def _with_unit(text: str, heading: str, label: str, caption: str) -> str:
    if re.search(r"\b(?:n|no\.?|number) ?\(%\)", f"{heading} {label}", re.I):
        return re.sub(r"(?<=\d)\)", "%)", text)
    unit, scale = _UNIT.search(heading) or _UNIT.search(label), _SCALE.search(f"{heading} {label}")
    scale = scale or (None if unit else _SCALE.search(caption))
    if not ((unit or scale) and _FIGURE.match(text) and _BARE_FIGURES.fullmatch(text)) or "%" in text:
        return text
    words = scale[1].lower() if scale else unit[1] or unit[2] if unit else ""
    if re.fullmatch(r"[A-Z]{2,}|[A-Z][a-z]{3,}|range|n", words):
        return text
    return re.sub(
        r"\d(?:[\d.,]*\d)?(?: ?[-–] ?\d(?:[\d.,]*\d)?)?", lambda n: n[0] + " " * (words != "%") + words, text, count=1
    )
