"""Markdown and plain text, which is read as Markdown with little markup. Blocks point into the text as it is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.core.document import Role
from engine.documents.bibliographies.entries import surname
from engine.documents.headings import CAPTION, SECTION_NUMBER, is_reference_heading, is_section_heading
from engine.documents.layout import Block, Layout, Metadata
from engine.documents.references import LABEL
from engine.text.identifiers import find_doi
from engine.text.markers import find_markers
from engine.text.vocabulary import WIDE, ends_sentence, word_set

WIDEST_WRAP = 130
"""Text with longer lines than this was not wrapped by an editor, so its line breaks are meant."""

_LINE = re.compile(r"[^\s\ufeff](?:[^\r\n\f\u2028\u2029]*\S)?")
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\f\u2029]")
_FRONT_MATTER = r"\A\ufeff?---[ \t]*[\r\n]+(?=[\w-]+:)(?s:.*?)[\r\n](?:---|\.\.\.)(?=\s|\Z)"
_NOT_PROSE = re.compile(
    rf"(?P<front>{_FRONT_MATTER})|(?<![^\r\n])[ \t]*(?:(?P<fence>```|~~~)[^`\r\n]*[\r\n](?s:.*?)(?P=fence)[`~]*"
    r"|<!--(?s:.{0,5000}?)-->|\$\$[^$]+\$\$(?=[ \t]*(?:[\r\n]|\Z)))"
)
_HASHES = re.compile(r"#{1,6}[ \t]+(?=\S)")
_ITEM = re.compile(
    r"(?:> ?)*(?:(?:[-*+•●▪]|(?P<number>\d{1,3})[.)])[ \t]+(?:\[[ xX]\] )?|(?P<chinese>\d{1,2})、)(?=\S)|(?:> ?)+"
)
_RULE = re.compile(r"(?:[-*_=] ?){3,}|>+|!\[[^\]]*\]\([^)]*\)|\[[^\]^\d][^\]]*\]: +<?https?:\S+")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*--)[|:\- \t]+")
_DEFINITION = re.compile(r"\[\^[^\s\]]+\]:|\[\d+\]: +<?https?:")


def read_markdown(text: str) -> Layout:
    blocks: list[Block] = []
    position, front_matter = 0, ""
    for match in _NOT_PROSE.finditer(text):
        blocks += [*_prose(text, position, match.start()), Block(*match.span(), Role.FURNITURE)]
        position, front_matter = match.end(), match["front"] or front_matter
    blocks += _prose(text, position, len(text))
    blocks = _with_bare_headings(text, blocks)
    if not any(block.role is Role.BODY for block in blocks):
        # A snippet that opens with "#" is still all that its source says.
        blocks = [replace(block, role=Role.BODY) if block.role is Role.HEADING else block for block in blocks]
    return Layout(text, tuple(blocks), _metadata(text, blocks, front_matter))


def _prose(text: str, start: int, end: int) -> Iterator[Block]:
    run: list[re.Match[str]] = []
    for line in _LINE.finditer(text, start, end):
        if run and _BLANK_LINE.search(text, run[-1].end(), line.start()):
            yield from _blocks(run)
            run = []
        run.append(line)
    yield from _blocks(run)


def _blocks(lines: list[re.Match[str]]) -> list[Block]:
    """The blocks in a run of lines with no blank one among them."""
    blocks: list[Block] = []
    width = max((_width(line[0]) for line in lines), default=0)
    tabular = any(_TABLE_RULE.fullmatch(line[0]) for line in lines)
    previous, listing = "", False
    for line in lines:
        words, (start, end) = line[0], line.span()
        last = blocks[-1] if previous else None
        item, hashes = _ITEM.match(words), _HASHES.match(words)
        if (
            item
            and item["number"]
            and last
            and not listing
            and item["number"] != "1"
            and _wraps(previous, words, width)
        ):
            item = item if ends_sentence(previous) or previous.endswith(":") else None
        if _RULE.fullmatch(words) or _TABLE_RULE.fullmatch(words):
            if last and len(blocks) == 1 and words[0] in "=-" and not tabular and _fits_heading(previous):
                blocks[-1] = replace(last, role=Role.HEADING)
            blocks.append(Block(start, end, Role.FURNITURE))
        elif (tabular and "|" in words) or (len(lines) > 1 and words[0] == words[-1] == "|"):
            blocks.append(Block(start, end, Role.TABLE))
        elif hashes:
            role = Role.HEADING if _fits_heading(words) else Role.BODY
            # Closing marks stand apart, unlike that of "C#".
            title = words.rstrip("#").rstrip() if words.rstrip("#").endswith(" ") else words
            blocks.append(Block(start + hashes.end(), start + max(len(title), hashes.end() + 1), role))
        elif _DEFINITION.match(words):
            blocks.append(Block(start, end, Role.REFERENCES))
        elif (
            is_section_heading(words) and (not last or (words[0] != words[0].lower() and ends_sentence(previous)))
        ) or (is_reference_heading(words) and not words[0].islower()):
            blocks.append(Block(start, end, Role.HEADING))
        elif item and not (last and not item[0].strip("> ") and previous[0] == ">"):
            blocks.append(Block(start + item.end(), end, label=item["number"] or item["chinese"]))
            listing = True
        elif last and _wraps(previous, words, width) and not _opens_entry(line.string[last.start : last.end], words):
            blocks[-1] = replace(last, end=end)
        else:
            blocks.append(Block(start, end))
        previous = words if blocks[-1].role in (Role.BODY, Role.REFERENCES) and not hashes else ""
    return blocks


def _width(line: str) -> int:
    return len(line) + len(WIDE.findall(line))


def _wraps(line: str, following: str, width: int) -> bool:
    """Whether `following` goes on from `line` because the line was full."""
    if following[0].islower() or line[-1] in ",，、" or line.split()[-1] in word_set("structure", "open_words"):
        return True
    if re.match(r"[\[(][^\[\]()]+[\])][.,;。]?(?:$|(?<=[.,;。]))", following):
        return True
    if re.fullmatch(r"\*\*[^*]+\*\*:?", line) or line[-1] in ":：":
        return False
    next_word = 2 if WIDE.match(following) else len(following.split()[0])
    return width <= WIDEST_WRAP and _width(line) + 1 + next_word >= 0.75 * width


def _opens_entry(block: str, line: str) -> bool:
    label = LABEL.match(line)
    if label is None or not label[1] or label.end() == len(line) or line[label.end()] in ",;，。":
        return False
    return bool(LABEL.match(block) or (ends_sentence(block) and label[1] == "1"))


def _fits_heading(line: str) -> bool:
    return _width(line) <= 200 and not re.search(r"[a-z]{3}[.!] +[A-Z]|。|[a-z]{3}\.$", line) and not find_markers(line)


def _with_bare_headings(text: str, blocks: list[Block]) -> list[Block]:
    """Take a lone line for a heading only when it is bold, numbered or a title, and prose follows it."""
    marked = list(blocks)
    for index, (block, following) in enumerate(pairwise(blocks)):
        line = text[block.start : block.end]
        if block.role is not Role.BODY or _width(line) > 120 or "\n" in line or not _fits_heading(line):
            continue
        if CAPTION.match(line.strip("*")) and following.role is Role.TABLE:
            marked[index] = replace(block, role=Role.CAPTION)
        if ends_sentence(line) or line.startswith("Title:"):
            continue
        apart = _BLANK_LINE.search(text, block.end, following.start) is not None
        heads = following.role is Role.HEADING or ends_sentence(text[following.start : following.end])
        itemised = block.start > 0 and text[block.start - 1] in " \t"
        numbered = SECTION_NUMBER.match(line) or (block.label and not following.label and _width(line) < 50)
        titular = not itemised and line[-1] not in ":：,，;；" and (index == 0 or line.istitle() or line.isupper())
        if (re.fullmatch(r"\*\*[^*]+\*\*[:：]?", line) and not itemised) or (apart and heads and (numbered or titular)):
            marked[index] = replace(block, role=Role.HEADING)
    return marked


def _metadata(text: str, blocks: list[Block], front_matter: str) -> Metadata:
    stated = re.findall(r"(?m)^(\w+):[ \t]*([^\r\n]+)", front_matter)
    fields = {name.lower(): value.strip("\"' ") for name, value in stated}
    first = next((block for block in blocks if block.role is not Role.FURNITURE), None)
    heading = text[first.start : first.end].strip("*_ ") if first and first.role is Role.HEADING else ""
    year = re.search(r"\d{4}", fields.get("year") or fields.get("date", ""))
    names = (fields.get("authors") or fields.get("author", "")).strip("[]")
    authors = re.split(";" if ";" in names or names.endswith(",") else r"[,，、]| and ", names)
    opening = text[
        : next((block.start for block in blocks if is_reference_heading(text[block.start : block.end])), None)
    ]
    own_doi = re.search(r"(?im)^\W*(?:doi\W|https?://doi\.org).*", opening[:1500])
    return Metadata(
        title=fields.get("title") or ("" if is_section_heading(heading) else heading),
        doi=find_doi(own_doi[0]) if own_doi else None,
        authors=tuple(filter(None, (surname(name.strip("\"' ")) for name in authors))),
        year=int(year[0]) if year else None,
        url=fields.get("url"),
        abstract_only=fields.get("abstract_only") == "true",
    )
