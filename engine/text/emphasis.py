"""Markdown's bold and italics in a draft. Nothing else of Markdown is read, so the rest stays as it was typed."""

import re
from itertools import groupby

_BOLD, _ITALIC, _MARK = 1, 2, 4
_STYLES = {0: "", _BOLD: "cp-bold", _ITALIC: "cp-italic", _BOLD | _ITALIC: "cp-bold cp-italic"}
_INNER = r"(?=[^\s*_])(?:(?!\n\s*\n).){1,600}?(?<=[^\s\\])"
# No mark opens right after a Latin letter or a digit: "2*3*4" and "snake_case_name" are not emphasis.
_RULES = (
    (_BOLD | _ITALIC, re.compile(rf"(?<![*\\A-Za-z0-9])(\*\*\*){_INNER}\1", re.S)),
    (_BOLD, re.compile(rf"(?<![*\\A-Za-z0-9])(\*\*){_INNER}\1(?!\*)", re.S)),
    (_ITALIC, re.compile(rf"(?<![*\\A-Za-z0-9])(\*){_INNER}(?<!\*)\1(?![*A-Za-z0-9])", re.S)),
    (_BOLD, re.compile(rf"(?<![\w\\])(__){_INNER}\1(?!\w)", re.S)),
    (_ITALIC, re.compile(rf"(?<![\w\\/])(_){_INNER}\1(?!\w)", re.S)),
)


class Emphasis:
    """Found over the whole text, since a span can be wider than a claim, and offsets must not move."""

    def __init__(self, text: str) -> None:
        self._text, self._flags = text, bytearray(len(text))
        for flag, rule in _RULES:
            for match in rule.finditer(text):
                (start, end), width = match.span(), len(match[1])
                for at in range(start, end):
                    self._flags[at] |= flag if start + width <= at < end - width else _MARK

    def pieces(self, start: int, end: int) -> list[tuple[str, str]]:
        """That part of the text without its marks, as (text, CSS classes)."""
        shown = (at for at in range(start, min(end, len(self._text))) if not self._flags[at] & _MARK)
        return [
            ("".join(self._text[at] for at in run), _STYLES[flags])
            for flags, run in groupby(shown, key=self._flags.__getitem__)
        ]

    def plain(self) -> str:
        return " ".join("".join(text for text, _ in self.pieces(0, len(self._text))).split())
