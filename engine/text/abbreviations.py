"""The abbreviations that a text defines, as in "cognitive behavioural therapy (CBT)"."""

import re
from collections.abc import Mapping
from functools import lru_cache

_DEFINITION = re.compile(r"\(([A-Za-z][A-Za-z0-9-]{1,9})(?:[;,][^()]{0,40})?\)")


@lru_cache(maxsize=256)
def abbreviations(text: str) -> Mapping[str, str]:
    """The long form of each short one. The first definition holds."""
    found: dict[str, str] = {}
    for definition in _DEFINITION.finditer(text):
        short = re.sub(r"(?<=[A-Z])s$", "", definition[1])
        if sum(map(str.isupper, short)) < 2 or short in found:
            continue
        before = re.split(r"[.;:,()]\s", text[max(0, definition.start() - 200) : definition.start()])[-1]
        if long := _long_form(short, " ".join(before.split()[-min(len(short) + 3, 2 * len(short)) :])):
            found[short] = long
    return found


def _long_form(short: str, before: str) -> str | None:
    """The shortest run of last words that starts with the short form's first letter, and has the rest in order."""
    first, *rest = (re.escape(letter) for letter in short if letter.isalnum())
    for word in reversed(list(re.finditer(rf"(?<![\w-]){first}", before, re.I))):
        candidate = before[word.start() :]
        letters = iter(candidate[1:].lower())
        if len(candidate) > len(short) + 2 and short not in candidate and all(c.lower() in letters for c in rest):
            return candidate
    return None
