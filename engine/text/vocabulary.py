"""Character classes and word lists that the splitter, the marker finder and the readers share."""

import re
from functools import cache

from engine.core.lexicons import lexicon

HAN = "\u2e80-\u2fdf\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
"""A Chinese character or punctuation mark: no space is written between two of them."""

SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)）*_]*(?:\s?[\[［【][^\[\]]{1,40}[\]］】]|[⁰¹²³⁴⁵⁶⁷⁸⁹⁻,–]+)*\s*$")
CODE = re.compile(r"`[^`\n]+`|\$\$[^$]+\$\$|\$(?=[A-Za-z\\])[^$\n]{1,200}(?<=\S)\$(?!\d)")
LINK_TARGET = r"\((?:https?://|www\.|mailto:|[#./])(?:[^()\s]|\([^()\s]*\))*(?: \"[^\"]*\")?\)"

_BREAK_IN_CHINESE = re.compile(rf"(?<={WIDE.pattern})[^\S\n]*\n\s*(?={WIDE.pattern})")
_LEVEL, _RAISED = "0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_RAISE = str.maketrans(_LEVEL + "−–", _RAISED + "⁻⁻")
_LOWER = str.maketrans(_RAISED + "˒", _LEVEL + ",")


@cache
def word_set(name: str, key: str) -> frozenset[str]:
    """One list of a lexicon, written either as an array or as words between spaces."""
    entry = lexicon(name)[key]
    return frozenset(entry.split() if isinstance(entry, str) else entry)


def ends_sentence(text: str) -> bool:
    return SENTENCE_END.search(text[-100:]) is not None


def raised(text: str) -> str:
    """Superscript as plain text can hold it. What is bracketed or has letters ("[3]", "th") stays level."""
    return text.translate(_RAISE) if re.fullmatch(r"[\d\s,，+\-−–*†‡]+", text) else text


def lowered(text: str) -> str:
    return text.translate(_LOWER)


def unwrapped(text: str) -> str:
    """Without the line breaks inside Chinese, where they stand for no space."""
    return _BREAK_IN_CHINESE.sub("", text)
