"""Decide what each box of a PDF is: prose, a heading, a caption, a table, references or furniture."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from engine.core.document import Role
from engine.core.lexicons import lexicon
from engine.documents.headings import (
    CAPTION,
    SECTION_NUMBER,
    is_back_matter_heading,
    is_reference_heading,
    is_section_heading,
)
from engine.documents.pdf.boxes import SAME_SIZE, BodyStyle, Box, ends_open, is_bold, stands_out
from engine.documents.pdf.lines import Line
from engine.documents.references import AUTHOR_FIRST, LABEL
from engine.text.author_year import YEAR
from engine.text.vocabulary import HAN, ends_sentence, word_set

_WORD = re.compile(rf"[^\W\d{HAN}]{{2,}}|[{HAN}]{{2}}")
_PAGE_NUMBER = re.compile(r"\W*(?:page |第)?\d{1,5}(?: ?(?:of|/) ?\d+)?页?\W*", re.I)


def running_lines(lines: Sequence[Line]) -> set[Line]:
    """Page numbers, and lines in a margin that come back at the same height on other pages."""
    alike: defaultdict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if line.marginal or line.sideways:
            alike[re.sub(r"[\W\d]", "", line.text)].append(line)
    running = set()
    for letters, group in alike.items():
        pages: defaultdict[int, set[int]] = defaultdict(set)
        for line in group:
            for step in (-1, 0, 1):
                pages[round(line.baseline / 2) + step].add(line.page)
        needed = 2 if lines[-1].page < 6 or len(letters) > 20 else 3
        for line in group:
            repeats = len(pages[round(line.baseline / 2)]) >= needed and len(letters) > 1
            if repeats or (line.marginal and _PAGE_NUMBER.fullmatch(line.text)):
                running.add(line)
    return running


def assign_roles(boxes: Sequence[Box], style: BodyStyle, title: Box | None) -> list[Role]:
    roles: list[Role] = []
    section, opened = Role.BODY, False
    for index, box in enumerate(boxes):
        previous = (boxes[index - 1], roles[-1]) if index else None
        role = Role.HEADING if box is title else _role(box, previous, style, opened)
        if role is Role.HEADING and box is not title:
            if is_reference_heading(box.text):
                section = Role.REFERENCES
            elif is_back_matter_heading(box.text):
                section = Role.FURNITURE
            elif section is Role.REFERENCES and not _ends_references(box, style):
                role = Role.BODY
            elif not opened and not _is_named_heading(box) and title and box.page == title.page:
                role = Role.FURNITURE
            elif section is Role.REFERENCES or box.size > style.size - SAME_SIZE or is_section_heading(box.text):
                section = Role.BODY
        elif section is not Role.REFERENCES and opened and _opens_numbered_references(boxes[index : index + 8]):
            section = Role.REFERENCES
        if section is Role.REFERENCES and role not in (Role.HEADING, Role.CAPTION):
            floats = role is Role.TABLE and previous is not None and previous[1] in (Role.CAPTION, Role.TABLE)
            role = role if floats else Role.FURNITURE if _notices()[1].search(box.text) else section
        elif role is Role.BODY:
            role = section
        opened = opened or role is Role.BODY
        roles.append(role)
    return roles


@cache
def _notices() -> tuple[re.Pattern[str], re.Pattern[str]]:
    openings, anywhere = ("|".join(lexicon("structure")[key]) for key in ("notice_openings", "notices"))
    return re.compile(openings, re.I), re.compile(anywhere, re.I)


def _role(box: Box, previous: tuple[Box, Role] | None, style: BodyStyle, opened: bool) -> Role:
    text = box.text
    before, role_before = previous or (box, Role.FURNITURE)
    same_size = abs(box.size - before.size) < SAME_SIZE
    small = box.size < style.size - SAME_SIZE
    follows = before.page == box.page and -box.size < box.down[0] - before.down[1] < 1.5 * box.size
    goes_on = role_before is Role.BODY and same_size and not ends_sentence(before.text)
    if CAPTION.match(text) and not (goes_on and not stands_out(box.lines[0], style) and len(box.lines) > 4):
        return Role.CAPTION
    if is_section_heading(text) and not text.islower():
        return Role.HEADING
    if _is_notice(box) or (box.page == 1 and _is_affiliation(box)):
        return Role.FURNITURE
    if sum(line.cells > 1 + bool(SECTION_NUMBER.match(line.text)) for line in box.lines) > len(box.lines) / 2:
        return Role.TABLE
    if role_before in (Role.CAPTION, Role.TABLE) and before.page == box.page:
        if role_before is Role.CAPTION and follows and small and _is_prose(box):
            return Role.CAPTION
        tabular = role_before is Role.TABLE or re.match("tab|表", before.text, re.I)
        if tabular and (small or not (_is_prose(box) or _is_sentence_part(box, style) or _is_heading(box, style))):
            return Role.TABLE
    if _is_heading(box, style) and not (goes_on and follows and ends_open(before.text)):
        return Role.HEADING
    if small:
        # Abstracts and methods are often set small; so are footnotes and side notes, which follow no heading.
        continues = role_before is Role.BODY and same_size
        wordy = _is_prose(box) or (continues and ends_sentence(text))
        abstract = not opened and _is_prose(box) and len(_WORD.findall(text)) > 40 and _ems(box) > 24
        return (
            Role.BODY
            if abstract or (wordy and (continues or role_before is Role.HEADING and opened))
            else Role.FURNITURE
        )
    if not opened and not ends_sentence(text) and not (_is_prose(box) and len(box.lines) > 2):
        return Role.BODY if _is_prose(box) and role_before is Role.HEADING else Role.FURNITURE
    return Role.BODY if _is_prose(box) or _is_sentence_part(box, style) else Role.FURNITURE


def _ems(box: Box) -> float:
    return (box.across[1] - box.across[0]) / box.size


def _is_prose(box: Box) -> bool:
    words = _WORD.findall(box.text)
    running = sum(not word[0].isupper() for word in words)
    return len(words) >= 8 and running > 0.4 * len(words) and _ems(box) > 10 and len(words) > len(box.text) / 16


def _is_sentence_part(box: Box, style: BodyStyle) -> bool:
    """A short run of body text: the last line of a paragraph, a list item, or a very short paragraph."""
    if all(stands_out(line, style) for line in box.lines) or not _WORD.search(box.text):
        return False
    worded = len(_WORD.findall(box.text)) >= 3 and "=" not in box.text
    return ends_sentence(box.text) or (worded and (_ems(box) > 14 or box.text[0] in "•●▪" or box.text[-1] in ":："))


def _is_named_heading(box: Box) -> bool:
    return is_section_heading(box.text) or re.match(r"(?:1|I)\.?\s", box.text) is not None


def _is_heading(box: Box, style: BodyStyle) -> bool:
    text, first = box.text, box.lines[0]
    if len(box.lines) > 4 or len(text) > 220 or not _WORD.search(text) or re.match(r"[a-z]+\b|\W", text) or "=" in text:
        return False
    if ends_sentence(text) and not (text[-1] == "?" or (len(text) < 60 and all(map(is_bold, box.lines)))):
        return False
    if box.size < style.size - SAME_SIZE:
        return is_bold(first) and box.size > 0.8 * style.size and len(box.lines) < 4
    numbered = SECTION_NUMBER.match(text) and len(text) < 60 and text[-1] not in "?,，;；:："
    return all(stands_out(line, style) for line in box.lines) or bool(numbered) or (text.isupper() and len(text) > 8)


def _is_notice(box: Box) -> bool:
    openings, anywhere = _notices()
    opens = openings.match(box.text) and not re.match(
        r"[a-z]+ [a-z]|[A-Z][a-z]+ (?!to|by|au|wo|te|li|yo|ci|on)[a-z]", box.text
    )
    return bool(opens or (len(box.text) < 1000 and anywhere.search(box.text)))


def _is_affiliation(box: Box) -> bool:
    lowered = box.text.lower()
    named = any(word in lowered for word in word_set("structure", "affiliations"))
    return named and not _is_prose(box) and not box.text.endswith("。") and len(re.findall("[,，]", lowered)) > 1


def _ends_references(box: Box, style: BodyStyle) -> bool:
    if is_section_heading(box.text):
        return True
    prominent = box.size > style.size + SAME_SIZE or (box.size > style.size - SAME_SIZE and is_bold(box.lines[0]))
    return prominent and not (LABEL.match(box.text) or AUTHOR_FIRST.match(box.text) or re.search(YEAR, box.text))


def _opens_numbered_references(boxes: Sequence[Box]) -> bool:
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
