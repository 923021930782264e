"""What a box's type and wording suggest, taken alone. `roles` weighs these against its neighbours."""

import re
from collections.abc import Sequence

from engine.documents.headings import (
    SECTION_NUMBER,
    is_section_heading,
)
from engine.documents.pdf.boxes import SAME_SIZE, BodyStyle, Box, is_bold, stands_out
from engine.documents.references import AUTHOR_FIRST, LABEL
from engine.text.author_year import YEAR
from engine.text.vocabulary import HAN, ends_sentence

WORD = re.compile(rf"[^\W\d{HAN}]{{2,}}|[{HAN}]{{2}}")
EQUALS = re.compile(" [=¼] ")  # Some publishers' symbol fonts map the equals sign to ¼.


def ems(box: Box) -> float:
    return (box.across[1] - box.across[0]) / box.size


def fills_measure(box: Box, style: BodyStyle) -> bool:
    """Whether it is set as a full line of body text is, however few words it has."""
    full = abs(box.across[1] - box.across[0] - style.measure) < 2.5 * box.size
    plain = any(line.cells == 1 and not stands_out(line, style) for line in box.lines)
    return full and plain and abs(box.size - style.size) < SAME_SIZE and WORD.search(box.text) is not None


def is_prose(box: Box) -> bool:
    words = WORD.findall(box.text)
    running = sum(not word[0].isupper() for word in words)
    return len(words) >= 8 and running > 0.4 * len(words) and ems(box) > 10 and len(words) > len(box.text) / 16


def is_sentence_part(box: Box, style: BodyStyle) -> bool:
    """A short run of body text: the last line of a paragraph, a list item, or a very short paragraph."""
    if all(stands_out(line, style) for line in box.lines) or not WORD.search(box.text):
        return False
    worded = len(WORD.findall(box.text)) >= 3 and "=" not in box.text
    return ends_sentence(box.text) or (worded and (ems(box) > 14 or box.text[0] in "•●▪" or box.text[-1] in ":："))


def is_named_heading(box: Box) -> bool:
    return is_section_heading(box.text) or re.match(r"(?:1|I)\.?\s", box.text) is not None


def is_heading(box: Box, style: BodyStyle) -> bool:
    text, first = box.text, box.lines[0]
    if (
        len(box.lines) > 4
        or len(text) > 220
        or not WORD.search(text)
        or re.match(r"[a-z]+\b|\W", text)
        or re.search("[=。]", text)
    ):
        return False
    if ends_sentence(text) and not (text[-1] == "?" or (len(text) < 60 and all(map(is_bold, box.lines)))):
        return False
    if box.size < style.size - SAME_SIZE:
        set_apart = all(stands_out(line, style) for line in box.lines) and (
            is_bold(first) or box.size > 0.9 * style.size
        )
        return set_apart and box.size > 0.8 * style.size and len(box.lines) < 4
    numbered = SECTION_NUMBER.match(text) and len(text) < 60 and text[-1] not in "?,，;；:："
    return all(stands_out(line, style) for line in box.lines) or bool(numbered) or (text.isupper() and len(text) > 8)


def is_small_subheading(box: Box, following: Box, style: BodyStyle) -> bool:
    """A label in a smaller font of its own, right above the start of a paragraph."""
    above = box.page == following.page and 0 < following.down[0] - box.down[1] < 1.5 * style.size
    opens = following.text[0].isupper() and fills_measure(following, style)
    label = len(box.lines) < 4 and box.text[0].isupper() and not ends_sentence(box.text)
    return above and opens and label and all(stands_out(line, style) for line in box.lines)


def ends_references(box: Box, style: BodyStyle) -> bool:
    if is_section_heading(box.text):
        return True
    prominent = box.size > style.size + SAME_SIZE or (box.size > style.size - SAME_SIZE and is_bold(box.lines[0]))
    return prominent and not (LABEL.match(box.text) or AUTHOR_FIRST.match(box.text) or re.search(YEAR, box.text))


def opens_numbered_references(boxes: Sequence[Box]) -> bool:
    """Some journals print the list under no heading: entries 1, 2 and 3, each with authors and a year."""
    if not re.match(r"\[?1[.\]] ", boxes[0].text):
        return False
    lines = [line.text for box in boxes for line in box.lines][:20]
    labels = [(label, line) for line in lines if (label := LABEL.match(line))]
    authored = [
        label[1] or label[2]
        for label, line in labels
        if re.match(r"[A-Z]\. ", line[label.end() :]) or AUTHOR_FIRST.match(line, label.end())
    ]
    return len({"1", "2", "3", "4"} & set(authored)) >= 3 and len(re.findall(YEAR, " ".join(lines))) >= 3
