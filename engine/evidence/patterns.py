"""The regular expressions of a lexicon, whose entries can name one another."""

import re
from functools import cache

from engine.core.lexicons import lexicon

_REFERENCE = re.compile(r"(?<!\?P)<([a-z_]+)>")
# A look-behind must keep its width, and a character class its members.
_SPACE = re.compile(r"(\(\?<[!=][^()]*\)|(?<!\\)\[[^\]]*\])|( \?)| ")
_ASIDE = re.compile(r"[(（\[][^()（）\[\]]{0,200}[)）\]]")


class Patterns:
    """Compiles templates such as "<modal> not" against one lexicon, without regard to case."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, template: str) -> re.Pattern[str]:
        return _compiled(self.name, template)

    def word(self, template: str) -> re.Pattern[str]:
        """The template as whole words."""
        return self(rf"(?<![\w-])(?:{template})(?![\w-])")


@cache
def _compiled(name: str, template: str) -> re.Pattern[str]:
    while _REFERENCE.search(template):
        template = _REFERENCE.sub(lambda reference: f"(?:{lexicon(name)[reference[1]]})", template)
    return re.compile(_SPACE.sub(lambda space: space[1] or (r"\s*+" if space[2] else r"\s++"), template), re.I)


def without_asides(text: str) -> str:
    """The text with what is in brackets blanked out, so that offsets stay as they are."""
    for _ in range(2):
        text = _ASIDE.sub(lambda aside: " " * len(aside[0]), text)
    return text


def after_last(pattern: re.Pattern[str], text: str) -> str:
    return text[max((match.end() for match in pattern.finditer(text)), default=0) :]


def before_first(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return text[: match.start()] if match else text
