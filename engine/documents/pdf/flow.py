"""Join lines and boxes into whole paragraphs, across columns, pages, figures and tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.core.document import Role
from engine.documents.layout import Paragraph
from engine.documents.pdf.boxes import BULLETS, SAME_SIZE, Box
from engine.documents.pdf.grid import grid_rows
from engine.documents.pdf.lines import Line
from engine.documents.references import AUTHOR_FIRST, LABEL
from engine.text.author_year import YEAR
from engine.text.vocabulary import WIDE, ends_sentence

_HYPHENS = "-‐"
_COMPOUND = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")


class Joiner:
    """Joins lines. The document's own words say whether a hyphen at a line's end is part of the word."""

    def __init__(self, lines: Sequence[Line]) -> None:
        whole = re.sub(r"\w+[-‐]\n\w*", " ", "\n".join(line.text for line in lines)).lower().replace("‐", "-")
        self._words: Counter[str] = Counter()
        for compound in _COMPOUND.findall(whole):
            parts = compound.split("-")
            self._words.update(parts + [f"{a}-{b}" for a, b in pairwise(parts)])

    def paragraph(self, lines: Sequence[Line], role: Role) -> Paragraph:
        text, page_starts = "", [(0, lines[0].page)]
        for line in lines:
            text = self._ready_for(text, line.text) if text else text
            if line.page != page_starts[-1][1]:
                page_starts.append((len(text), line.page))
            text += line.text if text else line.text.lstrip(BULLETS + " ")
        return Paragraph(text, role, page_starts=tuple(page_starts))

    def _ready_for(self, text: str, following: str) -> str:
        last = text[-200:].split()[-1]
        # A primer is broken anywhere, with no hyphen.
        is_sequence = re.search("(?:5[′'’]-|[ACGTU]{4})[ACGTU]+$", last) and re.match(r"[ACGTU]+\b", following)
        if WIDE.match(last[-1]) or WIDE.match(following) or is_sequence:
            return text
        if re.search(r"https?:|www\.|10\.\d{4}", last):
            broken = last[-1] in "/-_" or (last[-1] == "." and re.match(r"[a-z\d]", following))
            return text if broken else text + " "
        if last[-1] in _HYPHENS and len(last) > 1:
            if re.match(r"(?:and|or|to) ", following) and not self._words[last[:-1].lower() + following.split()[0]]:
                return text + " "
            return text if self._keeps_hyphen(last[:-1], following) else text[:-1]
        return text if last[-1] in "–—/" and len(last) > 1 else text + " "

    def _keeps_hyphen(self, before: str, following: str) -> bool:
        head, tail = re.search(r"[^\W\d]+$", before), re.match(r"[^\W\d]+", following)
        if head is None or tail is None:
            return True
        left, right = head[0].lower(), tail[0].lower()
        joined, hyphenated = self._words[left + right], self._words[f"{left}-{right}"]
        if joined or hyphenated:
            return hyphenated > joined
        if len(left) == 1 or head[0][-1].isupper() != tail[0][0].isupper():
            return True
        return len(left) > 2 and len(right) > 3 and bool(self._words[left] and self._words[right])


@dataclass(slots=True)
class _Run:
    role: Role
    lines: list[Line]


def flow(boxes: Sequence[tuple[Box, Role]], joiner: Joiner, drawn: Sequence[Line]) -> Iterator[Paragraph]:
    """Whatever interrupts a paragraph or the reference list comes after it."""
    runs: list[_Run] = []
    prose = listing = None
    headings: list[_Run] = []
    for box, role in boxes:
        if role is Role.BODY and prose and _goes_on(prose.lines[-1], box.lines[0], bool(headings)):
            prose.lines += box.lines
            for label in headings:
                # No heading stands inside a sentence: it was the label of a figure.
                label.role = Role.FURNITURE
        elif role is Role.TABLE and runs and runs[-1].role is role and _is_same_table(runs[-1].lines[-1], box.lines[0]):
            runs[-1].lines += box.lines
        elif role is Role.REFERENCES and listing:
            listing.lines += box.lines
        else:
            runs.append(_Run(role, list(box.lines)))
            prose = runs[-1] if role is Role.BODY else prose
            listing = runs[-1] if role is Role.REFERENCES else None if role is Role.HEADING else listing
        headings = [] if role is Role.BODY else [*headings, runs[-1]] if role is Role.HEADING else headings
    order = {line: place for place, line in enumerate(drawn)}
    for run in runs:
        if run.role is Role.TABLE:
            yield from grid_rows(sorted(run.lines, key=order.__getitem__))
        else:
            for lines in _entries(run.lines) if run.role is Role.REFERENCES else [run.lines]:
                yield joiner.paragraph(lines, run.role)


def _is_same_table(last: Line, first: Line) -> bool:
    return (last.page, last.sideways) == (first.page, first.sideways)


def _goes_on(last: Line, first: Line, past_heading: bool) -> bool:
    if abs(last.size - first.size) > 2 * SAME_SIZE or first.text[0] in BULLETS:
        return False
    lower_case = re.match(r"[a-z]+\b", first.text) is not None
    if past_heading:
        return lower_case and not ends_sentence(last.text)
    if not ends_sentence(last.text):
        return lower_case or last.text[-1] not in ":："
    return lower_case or re.search(r"\b(?:al|Figs?|vs|e\.g|i\.e)\.$", last.text) is not None


def _entries(lines: list[Line]) -> list[list[Line]]:
    """Cut a reference list where the next number stands, or else where a line hangs out or names an author."""
    first = LABEL.match(lines[0].text)
    number = int(found) if first and (found := first[1] or first[2]).isdecimal() else None
    hanging = any(0.5 * a.size < b.left - a.left < 4 * a.size for a, b in pairwise(lines[:4]))
    entries = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        if number is not None:
            label = re.match(r"[\[［(]?(\d{1,3})(?:[\]］)]|\.(?!\d)| (?=[^\W\d]))", line.text)
            opens = label is not None and number < int(label[1]) <= number + (50 if line.text[0] in "[［" else 3)
            number = int(label[1]) if label and opens else number
        elif hanging:
            column = [other.left for other in lines[max(0, index - 8) : index + 8] if other.page == line.page]
            shifts = [left - line.left for left in column if 0.5 * line.size < abs(left - line.left) < 4 * line.size]
            opens = min(shifts) > 0 if shifts else bool(AUTHOR_FIRST.match(line.text))
        else:
            dated = re.search(YEAR, " ".join(above.text for above in entries[-1]))
            opens = bool(LABEL.match(line.text) if first else dated and AUTHOR_FIRST.match(line.text))
        if opens:
            entries.append([])
        entries[-1].append(line)
    return entries
