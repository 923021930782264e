"""Stack lines into boxes of like text, and put a page's boxes in reading order."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from engine.documents.headings import CAPTION, SECTION_NUMBER, is_reference_heading, is_section_heading
from engine.documents.pdf.lines import Line
from engine.text.vocabulary import WIDE, ends_sentence, word_set

SAME_SIZE = 0.55
"""Sizes closer than this, in points, are one size."""

_BOLD = re.compile(r"bold|black|heavy|demi|medi|hei|cmbx|[.-]BI?$", re.I)
BULLETS = "•●▪◦■\uf0b7"
_BULLET = re.compile(f"[{BULLETS}]")


@dataclass(frozen=True, slots=True)
class BodyStyle:
    """How most of the prose is set. `leading` is the distance between its baselines, and `measure` a line's width."""

    size: float
    font: str
    leading: float
    measure: float


@dataclass(frozen=True)
class Box:
    lines: tuple[Line, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def across(self) -> tuple[float, float]:
        return min(line.left for line in self.lines), max(line.right for line in self.lines)

    @cached_property
    def down(self) -> tuple[float, float]:
        return self.lines[0].baseline - 0.7 * self.size, self.lines[-1].baseline

    @property
    def size(self) -> float:
        return self.lines[len(self.lines) // 2].size

    @property
    def page(self) -> int:
        return self.lines[0].page


def body_style(lines: Sequence[Line]) -> BodyStyle:
    # A long reference list in small type would outvote the prose.
    end = next((n for n, line in enumerate(lines) if n > 0.25 * len(lines) and is_reference_heading(line.text)), None)
    votes: Counter[tuple[float, str]] = Counter()
    for line in lines[:end]:
        votes[line.size, "".join(line.fonts[:1])] += len(line.text) ** 2 if line.cells == 1 else 1
    size, font = votes.most_common(1)[0][0]
    steps = Counter(round(b.baseline - a.baseline) for a, b in pairwise(lines) if a.size == b.size == size)
    leading = next((step for step, count in steps.most_common() if size <= step < 2.9 * size and count > 1), 1.2 * size)
    widths = sorted(line.right - line.left for line in lines[:end] if line.size == size)
    return BodyStyle(size, font, leading, widths[2 * len(widths) // 3])


def stands_out(line: Line, style: BodyStyle) -> bool:
    return line.size > style.size + SAME_SIZE or (bool(line.fonts) and style.font not in line.fonts)


def is_bold(line: Line) -> bool:
    return bool(line.fonts) and _BOLD.search(line.fonts[0]) is not None


def page_boxes(lines: Sequence[Line], style: BodyStyle) -> list[Box]:
    """One page's paragraphs, headings and other boxes, in reading order."""
    stacks = [Box(tuple(stack)) for stack in _stacks(lines, style)]
    return [box for stack in _in_order(stacks) for box in _paragraphs(stack, style)]


def _stacks(lines: Sequence[Line], style: BodyStyle) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    near: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.baseline, line.left)):
        reach = max(1.6 * line.size, 1.2 * style.leading * line.size / style.size)
        near = [stack for stack in near if line.baseline - stack[-1].baseline < 4 * max(line.size, style.size)]
        above = [
            stack
            for stack in near
            if 0.5 * line.size < line.baseline - stack[-1].baseline <= reach and _overlap(stack[-1], line)
        ]
        if len(above) == 1 and abs(above[0][-1].size - line.size) < SAME_SIZE and not _narrows(above[0], line, lines):
            above[0].append(line)
        else:
            stacks.append([line])
            near = [stack for stack in near if not any(stack is closed for closed in above)] + [stacks[-1]]
    return stacks


def _overlap(above: Line, line: Line) -> bool:
    # A paragraph's last line can be shorter than the indent beside it.
    return (above.left < line.right and line.left < above.right) or abs(above.left - line.left) < 3 * line.size


def _narrows(stack: list[Line], line: Line, lines: Sequence[Line]) -> bool:
    """Whether `line` starts one of several columns under a wider text."""
    last = stack[-1]
    if last.right - last.left < 1.6 * (line.right - line.left):
        return False
    return any(
        abs(other.baseline - line.baseline) < 0.5 * line.size
        and (line.right < other.left < last.right or last.left < other.right < line.left)
        for other in lines
    )


def _groups(boxes: list[Box], extent: Callable[[Box], tuple[float, float]]) -> list[list[Box]]:
    """The boxes, parted wherever clear space runs right through them."""
    groups: list[list[Box]] = []
    reached = 0.0
    for box in sorted(boxes, key=extent):
        start, end = extent(box)
        if not groups or start > reached:
            groups.append([])
            reached = end
        groups[-1].append(box)
        reached = max(reached, end)
    return groups


def _columns(boxes: list[Box]) -> list[list[Box]]:
    return _groups(boxes, lambda box: box.across)


def _in_order(boxes: list[Box]) -> list[Box]:
    """Cut into columns where possible, and otherwise into the tallest bands that can be."""
    parts = _columns(boxes)
    if len(parts) == 1:
        parts = []
        for band in _groups(boxes, lambda box: box.down):
            if parts and len(_columns(parts[-1])) > 1 and len(_columns(parts[-1] + band)) > 1:
                parts[-1] += band
            else:
                parts.append(band)
    if len(parts) > 1:
        return [box for part in parts for box in _in_order(part)]
    if len(boxes) < 2:
        return boxes
    # Boxes interlock. The widest is what blocks the gutter, so order the others and put it in by its height.
    widest = max(boxes, key=lambda box: box.across[1] - box.across[0])
    others = [box for box in boxes if box is not widest]
    if len(others) > 100:
        return sorted(boxes, key=lambda box: box.down)
    above = [box for box in others if box.down[0] <= widest.down[0]]
    return [*_in_order(above), widest, *_in_order([box for box in others if box.down[0] > widest.down[0]])]


def _paragraphs(stack: Box, style: BodyStyle) -> Iterator[Box]:
    lines = [stack.lines[0]]
    for line in stack.lines[1:]:
        if _opens_paragraph(lines, line, stack, style):
            yield Box(tuple(lines))
            lines = []
        lines.append(line)
    yield Box(tuple(lines))


def _opens_paragraph(lines: list[Line], line: Line, stack: Box, style: BodyStyle) -> bool:
    last = lines[-1]
    if _BULLET.match(line.text) or (len(lines) == 1 and is_section_heading(last.text) and not last.text.islower()):
        return True
    if line.text[0].islower() and not re.match(r"[a-z]+[A-Z\d]", line.text):
        return False
    next_word = 2 if WIDE.match(line.text) else 0.6 * len(line.text.split()[0])
    room = stack.across[1] - last.right > (next_word + 1) * line.size
    if CAPTION.match(lines[0].text):
        return line.cells > 1 or (room and ends_sentence(last.text) and not stands_out(line, style))
    if is_reference_heading(line.text) or (line.cells > 2) != (last.cells > 2):
        return True
    if ends_sentence(last.text):
        indented = line.left - last.left > 0.7 * line.size
        return room or indented or (stands_out(line, style) and not stands_out(last, style))
    if len(lines) <= 4 and all(stands_out(above, style) for above in lines):
        if not stands_out(line, style):
            return room or is_bold(last) or (not ends_open(last.text) and re.match("[A-Z]", line.text) is not None)
        return bool(SECTION_NUMBER.match(line.text)) or (room and last.fonts[:1] != line.fonts[:1])
    numbered = len(lines) == 1 and SECTION_NUMBER.match(last.text) is not None
    return room and (stands_out(line, style) or numbered)


def ends_open(text: str) -> bool:
    return text[-1] in ",，、-(（" or text.split()[-1] in word_set("structure", "open_words")
