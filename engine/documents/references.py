"""Find a document's own reference list, and read its entries."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.core.document import Reference, Role
from engine.documents.headings import is_reference_heading, is_section_heading
from engine.documents.layout import Block
from engine.text.author_year import UNDATED, YEAR, author_year_key, first_surname, is_organisation
from engine.text.identifiers import find_doi
from engine.text.vocabulary import HAN, ends_sentence

LABEL = re.compile(
    r"\s*(?:\\?[\[［【]\^?(?:@|ID: ?)?([^\s\[\]\\］】]{1,80})\\?[\]］】][:：.]?"
    r"|\(?(\d{1,3}(?=[.)、](?!\d))|[①-⑳]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?= ))[.)、]?)\s*"
)
AUTHOR_FIRST = re.compile(
    rf"(?:[a-z]{{2,3}} ){{0,2}}[^\W\d_a-z][\w'’\u0300-\u036f-]+(?: [A-Z][\w-]+)?"
    r"(?:, [A-Z](?:\.|\w+[,.])| [A-Z]{1,3}[,. ])"
    rf"|[{HAN}]{{2,4}}[,，、.．]|[^.()\n]{{3,80}}\.? \({YEAR}\)\."
)


def mark_references(text: str, blocks: Sequence[Block]) -> list[Block]:
    """The blocks again, with each entry of a reference list as one block in the role `references`."""
    marked: list[Block] = []
    listing = False
    for index, block in enumerate(blocks):
        words = text[block.start : block.end]
        following = blocks[index + 1 : index + 4]
        if block.role is Role.REFERENCES and not is_note(text, block) and "\n" in words:
            marked += _entries(text, block)
            continue
        if block.role in (Role.BODY, Role.HEADING) and index and _heads_notes(text, words, following):
            listing, block = True, replace(block, role=Role.HEADING)
        elif block.role in (Role.BODY, Role.HEADING) and is_reference_heading(words) and index:
            listing = any(_is_entry(text, entry) for entry in following) or _is_plain_list(text, following, words)
            block = replace(block, role=Role.HEADING)
        elif block.role is Role.HEADING or (block.role is Role.BODY and listing and is_section_heading(words)):
            listing = False
            block = replace(block, role=Role.HEADING)
        elif listing and block.role is Role.BODY:
            if _is_entry(text, block) or not _is_prose(words) or any(_is_entry(text, b) for b in following[:1]):
                marked += _entries(text, block)
                continue
            listing = False
        marked.append(block)
    return _with_closing_list(text, marked)


def read_reference(text: str, block: Block) -> Reference:
    """The entry's text is given without its number, on one line."""
    words = unicodedata.normalize("NFC", " ".join(text[block.start : block.end].split()))
    # Nature's style sets no stop after the number.
    if label := LABEL.match(words) or (
        None if block.label else re.match(r"(\d{1,3})() (?=[A-Z][\w'’-]+,? [A-Z])", words)
    ):
        return reference_of(words[label.end() :] or words, unicodedata.normalize("NFKC", label[1] or label[2]))
    return reference_of(words, block.label)


def reference_of(words: str, label: str | None) -> Reference:
    return Reference(words, tuple(dict.fromkeys(filter(None, [label, *_author_year_keys(words)]))), find_doi(words))


def is_note(text: str, block: Block) -> bool:
    return text.startswith("[^", block.start) and LABEL.match(text, block.start, block.end) is not None


def _heads_notes(text: str, heading: str, following: Sequence[Block]) -> bool:
    """ "Notes" may head anything, so its first item must be numbered and look like a reference."""
    if not following or not re.fullmatch(r"(?i)\W*(?:(?:foot|end)?notes|注释|注釋|脚注|尾注)\W*", heading):
        return False
    first = text[following[0].start : following[0].end]
    return bool((following[0].label or LABEL.match(first)) and re.search(rf"[(,.，] ?{YEAR}|https?://", first))


def _author_year_keys(entry: str) -> list[str]:
    entry = re.sub(r"https?://\S+|\b10\.\d{4,9}/\S+|arXiv:\S+", "", entry)
    year = (
        re.search(rf"[(（]({YEAR}|{UNDATED})[),）]", entry)
        or re.search(rf"[.,，．]\s*({YEAR})\s*(?:[.;,，:(（]|$| [A-Z][a-z]{{2}}\b)", entry)
        or re.search(f"({YEAR})", entry)
    )
    if year is None:
        return []
    # The initial ends the author in "Ames B. Rates fell", but not in "Ada B. Ames, Bo Lee".
    alone = re.match(r"[^\d,.(]+ [A-Z](?=\. (?![\w-]+(?:,| and [A-Z]| et al|\. \d{4}\. \w)))", entry)
    surname = first_surname(alone[0] if alone else re.split(r"[(（:：《“\"]|(?<=[^\W\d]{2})[.．]|\d", entry)[0])
    if surname is None:
        return []
    words = surname.split()
    # "Ada van Dijk" and "García Márquez" look alike, so each ending of the name is a key.
    names = [surname] if is_organisation(words) else [" ".join(words[first:]) for first in range(len(words))]
    if acronym := re.match(r"[^.(\[]+[(\[]([A-Z]{2,})[)\]]", entry):
        names.append(acronym[1])
    return [author_year_key(name, year[1]) for name in names]


def _is_entry(text: str, block: Block) -> bool:
    words = text[block.start : block.end]
    if block.role is Role.REFERENCES or block.label or LABEL.match(words):
        return True
    return bool(re.search(r"https?://|\b10\.\d{4,9}/", words) or (AUTHOR_FIRST.match(words) and re.search(YEAR, words)))


def _is_plain_list(text: str, blocks: Sequence[Block], heading: str) -> bool:
    """ "Sources" may head a section of prose; "References" does not."""
    if not blocks or blocks[0].role is not Role.BODY:
        return False
    ambiguous = re.search(r"sources|citations|reference\b|来源", heading, re.I)
    return not (ambiguous and ends_sentence(text[blocks[0].start : blocks[0].end]))


def _is_prose(words: str) -> bool:
    cites = re.search(rf"\S ?[\[［]\d[\d,– -]*[\]］]|[(（][^()\d]+{YEAR}[)）]", words)
    return ends_sentence(words) and bool(cites or not re.search(YEAR, words) or len(words) > 600)


def _entries(text: str, block: Block) -> Iterator[Block]:
    """A list typed with one entry a line is a single block."""
    start, label = block.start, block.label
    numbered = bool(block.label or LABEL.match(text, start))
    for gap in re.finditer(r"[\r\n]\s*", text[block.start : block.end]):
        end, following = block.start + gap.start(), block.start + gap.end()
        if LABEL.match(text, following) or (
            not numbered and AUTHOR_FIRST.match(text, following) and re.search(YEAR, text[start:end])
        ):
            yield Block(start, end, Role.REFERENCES, label)
            start, label = following, None
    yield Block(start, block.end, Role.REFERENCES, label)


def _with_closing_list(text: str, blocks: list[Block]) -> list[Block]:
    """A closing run of "[1] ..." lines is a reference list with no heading, if the text before it cites one."""
    first, labels = len(blocks), []
    for index in range(len(blocks) - 1, -1, -1):
        block = blocks[index]
        if block.role is Role.FURNITURE or is_note(text, block):
            continue
        label = LABEL.match(text, block.start, block.end)
        if block.role is not Role.BODY or not label or (label[2] or "①").isascii() or label.end() == block.end:
            break
        first = index
        labels.append(label[1] or label[2])
    if not labels or not first:
        return blocks
    cited = re.findall(r"[\[［【,，–-]\s?\^?@?([^\s\[\]\\］】,，–-]+)(?=\\?[\]］】,，–-])", text[: blocks[first].start])
    cited += re.findall("[①-⑳]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+", text[: blocks[first].start])
    dated = all(re.search(YEAR, text[b.start : b.end]) for b in blocks[first:] if b.role is Role.BODY)
    if not set(labels) & set(cited) and not (dated and labels[-1] == "1"):
        return blocks
    closing = ([*_entries(text, block)] if block.role is Role.BODY else [block] for block in blocks[first:])
    return blocks[:first] + [entry for entries in closing for entry in entries]
