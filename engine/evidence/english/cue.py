"""An English cue, and the verb group that stands before it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from engine.evidence.english.inflection import Form
from engine.evidence.english.phrases import GRAMMAR
from engine.evidence.patterns import Patterns
from engine.evidence.statement import Sense

CUES = Patterns("english_cues")
REACH = 120
"""How many characters before a cue can belong to it."""


class Shape(Enum):
    ACTIVE = auto()
    PASSIVE = auto()
    CHANGE = auto()
    """A change with its circumstance, and no agent: "sales fell after the tax"."""
    PREDICATE = auto()
    NOMINAL = auto()


@dataclass(frozen=True, slots=True)
class Cue:
    """`opening` is where its verb group starts: at "may" in "may not reduce"."""

    shape: Shape
    sense: Sense
    entry: dict[str, Any]
    opening: int
    start: int
    end: int
    verb: str = ""
    forms: frozenset[Form] = frozenset()


def opening_of(text: str, start: int) -> int:
    offset = max(0, start - REACH)
    group = GRAMMAR(r"(?<![\w-])(?:<verb_group> )+$").search(text, offset, start)
    return group.start() if group else start
