"""How strongly a wording commits, whether or not its events can be told."""

from functools import lru_cache

from engine.evidence.chinese import statements as chinese
from engine.evidence.english import statements as english
from engine.evidence.relation import Stance
from engine.evidence.statement import Statement
from engine.text.words import is_chinese

LONGEST_SENTENCE = 1200
"""Characters. What lies past them is not read: no sentence is that long, and reading is worse than linear."""


@lru_cache(maxsize=20_000)
def statements_of(wording: str) -> tuple[Statement, ...]:
    read = chinese.readings_of if is_chinese(wording) else english.readings_of
    return tuple(reading.statement for reading in read(wording[:LONGEST_SENTENCE]))


def stances_of(wording: str) -> tuple[Stance, ...]:
    """One for each relational cue, in order."""
    return tuple(map(_stance, statements_of(wording)))


def stance_of(wording: str) -> Stance | None:
    """That of the main finding: the first in a main clause, else the first of all."""
    main = min(statements_of(wording), key=lambda statement: statement.aside, default=None)
    return _stance(main) if main else None


def _stance(statement: Statement) -> Stance:
    return statement.stance(next(iter(statement.heads), None), next(iter(statement.tails), None))
