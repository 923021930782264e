"""Decide what each box of a PDF is: prose, a heading, a caption, a table, references or furniture."""

import re
from collections.abc import Sequence

from engine.core.document import Role
from engine.documents.headings import (
    CAPTION,
    SECTION_NUMBER,
    is_back_matter_heading,
    is_reference_heading,
    is_section_heading,
)
from engine.documents.pdf.boxes import SAME_SIZE, BodyStyle, Box, ends_open, stands_out
from engine.documents.pdf.furniture import has_notice, is_affiliation, is_byline, is_notice
from engine.documents.pdf.signs import (
    EQUALS,
    WORD,
    ems,
    ends_references,
    fills_measure,
    is_heading,
    is_named_heading,
    is_prose,
    is_sentence_part,
    is_small_subheading,
    opens_numbered_references,
)
from engine.text.author_year import YEAR
from engine.text.vocabulary import ends_sentence


def assign_roles(boxes: Sequence[Box], style: BodyStyle, title: Box | None) -> list[Role]:
    roles: list[Role] = []
    section, opened = Role.BODY, False
    for index, box in enumerate(boxes):
        previous = (boxes[index - 1], roles[-1]) if index else None
        following = boxes[index + 1] if index + 1 < len(boxes) else None
        role = Role.HEADING if box is title else _role(box, previous, following, style, opened)
        if role is Role.HEADING and box is not title:
            if is_reference_heading(box.text):
                section = Role.REFERENCES
            elif is_back_matter_heading(box.text):
                section = Role.FURNITURE
            elif section is Role.REFERENCES and not ends_references(box, style):
                role = Role.BODY
            elif not opened and not is_named_heading(box) and title and box.page == title.page:
                role = Role.FURNITURE
            elif section is Role.REFERENCES or box.size > style.size - SAME_SIZE or is_section_heading(box.text):
                section = Role.BODY
        elif section is not Role.REFERENCES and opened and opens_numbered_references(boxes[index : index + 8]):
            section = Role.REFERENCES
        if section is Role.REFERENCES and role not in (Role.HEADING, Role.CAPTION):
            floats = role is Role.TABLE and previous is not None and previous[1] in (Role.CAPTION, Role.TABLE)
            trails = previous is not None and previous[1] is Role.FURNITURE and not re.search(YEAR, box.text)
            role = role if floats else Role.FURNITURE if trails or has_notice(box) else section
        elif role is Role.BODY:
            role = section
        opened = opened or role is Role.BODY
        roles.append(role)
    return roles


def _role(box: Box, previous: tuple[Box, Role] | None, following: Box | None, style: BodyStyle, opened: bool) -> Role:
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
    if is_notice(box) or (box.page == 1 and (is_affiliation(box) or is_byline(box))):
        return Role.FURNITURE
    rows = sum(line.cells > 1 + bool(SECTION_NUMBER.match(line.text)) for line in box.lines)
    loosely_justified = fills_measure(box, style) and is_prose(box) and role_before is not Role.CAPTION
    if rows > len(box.lines) / 2 and not loosely_justified:
        return Role.TABLE if opened else Role.FURNITURE
    leads_prose = following is not None and following.size > 0.8 * style.size and is_prose(following)
    heading = is_heading(box, style) and (leads_prose or not small or bool(following and is_heading(following, style)))
    if role_before in (Role.CAPTION, Role.TABLE) and before.page == box.page:
        if role_before is Role.CAPTION and follows and small and is_prose(box):
            return Role.CAPTION
        tabular = role_before is Role.TABLE or re.match("tab|表", before.text, re.I)
        resumes = not small and (fills_measure(box, style) or (is_prose(box) and len(box.lines) > 2))
        ends_paragraph = not small and not follows and ends_sentence(text) and is_sentence_part(box, style)
        if tabular and not (resumes or ends_paragraph or (heading and (leads_prose or SECTION_NUMBER.match(text)))):
            return Role.TABLE
    if small and following and is_small_subheading(box, following, style):
        return Role.HEADING
    if heading and not (goes_on and follows and ends_open(before.text)):
        return Role.HEADING
    if small:
        # Abstracts and methods are often set small; so are footnotes and side notes, which follow no heading.
        continues = role_before is Role.BODY and same_size
        wordy = is_prose(box) or (continues and ends_sentence(text))
        abstract = not opened and is_prose(box) and len(WORD.findall(text)) > 40 and ems(box) > 24
        return (
            Role.BODY
            if abstract or (wordy and (continues or (role_before is Role.HEADING and opened)))
            else Role.FURNITURE
        )
    if not opened and not ends_sentence(text) and not (is_prose(box) and len(box.lines) > 2):
        return Role.BODY if is_prose(box) and role_before is Role.HEADING else Role.FURNITURE
    if len(box.lines) < 3 and EQUALS.search(text) and not (ends_sentence(text) or fills_measure(box, style)):
        return Role.FURNITURE
    belongs = is_prose(box) or is_sentence_part(box, style) or fills_measure(box, style)
    return Role.BODY if belongs else Role.FURNITURE
