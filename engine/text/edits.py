"""Changes to a text, word by word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from engine.text.vocabulary import HAN

_TOKEN = re.compile(rf"\d+(?:[.,]\d+)+|(?:(?![{HAN}])[^\W_])+|\S")


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    """`text` takes the place of what lies from `start` to `end`."""

    start: int
    end: int
    text: str


def applied(text: str, edits: Iterable[Edit]) -> str:
    """Where two edits overlap, the second replaces only what the first has left."""
    pieces, position = [], 0
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text]
        position = max(position, edit.end)
    return "".join([*pieces, text[position:]])


def tokens(text: str) -> list[re.Match[str]]:
    """Words, numbers, marks and Chinese characters."""
    return list(_TOKEN.finditer(text))


def aligned(old: list[re.Match[str]], new: list[re.Match[str]]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)


def word_edits(before: str, after: str) -> Iterator[Edit]:
    """The edits that turn `before` into `after`, but for white space between unchanged words."""
    old, new = tokens(before), tokens(after)
    for change, first, last, new_first, new_last in aligned(old, new).get_opcodes():
        if change == "equal":
            continue
        start, end = _between(before, old, first, last)
        words = after[slice(*_between(after, new, new_first, new_last))]
        if words[:1].isspace() and before[start:end][:1].isspace():
            start, words = end - len(before[start:end].lstrip()), words.lstrip()
        if words[-1:].isspace() and before[start:end][-1:].isspace():
            end, words = start + len(before[start:end].rstrip()), words.rstrip()
        yield Edit(start, end, words)


def _between(text: str, found: list[re.Match[str]], first: int, last: int) -> tuple[int, int]:
    """The span of these tokens, with the white space around them."""
    return found[first - 1].end() if first else 0, found[last].start() if last < len(found) else len(text)


def distance(before: str, after: str) -> int:
    """The tokens taken out, plus those put in."""
    return sum(len(tokens(before[e.start : e.end])) + len(tokens(e.text)) for e in word_edits(before, after))


def marked_changes(before: str, after: str) -> Iterator[tuple[str, str, str]]:
    """Runs of (kept, removed, added) text, for showing. Changes with next to nothing between them are one."""
    edits: list[Edit] = []
    for edit in word_edits(before, after):
        if edits and len((between := before[edits[-1].end : edit.start]).strip().encode()) <= 3:
            edits[-1] = Edit(edits[-1].start, edit.end, edits[-1].text + between + edit.text)
        else:
            edits.append(edit)
    position = 0
    for edit in edits:
        yield before[position : edit.start], before[edit.start : edit.end], edit.text
        position = edit.end
    yield before[position:], "", ""
