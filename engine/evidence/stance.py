"""How strongly a wording commits, whether or not its events can be told."""

from dataclasses import replace
from functools import lru_cache

from engine.evidence.chinese import statements as chinese
from engine.evidence.english import statements as english
from engine.evidence.events import EVENTS
from engine.evidence.relation import Commitment, Stance
from engine.evidence.statement import Statement
from engine.text.words import is_chinese

LONGEST_SENTENCE = 1200
"""Characters. What lies past them is not read: no sentence is that long, and reading is worse than linear."""


@lru_cache(maxsize=20_000)
def statements_of(wording: str) -> tuple[Statement, ...]:
    read = chinese.readings_of if is_chinese(wording) else english.readings_of
    return tuple(reading.statement for reading in read(wording[:LONGEST_SENTENCE]))


def as_evidence(wording: str) -> tuple[Statement, ...]:
    """A source's statements. "Pain was lower than with placebo" reports an experiment, and so shows a cause.

    A claim is not read this way: that it mentions a trial must not count against it.
    """
    if not EVENTS("<experiment>").search(chinese.in_simplified(wording[:LONGEST_SENTENCE])):
        return statements_of(wording)
    return tuple(
        replace(statement, commitment=Commitment.CAUSES) if statement.comparison else statement
        for statement in statements_of(wording)
    )


def stances_of(wording: str) -> tuple[Stance, ...]:
    """One for each relational cue of a source's sentence, in order."""
    return tuple(map(_stance, as_evidence(wording)))


def stance_of(wording: str, *, evidence: bool = False) -> Stance | None:
    """That of the main finding: the first in a main clause, else the first of all."""
    statements = (as_evidence if evidence else statements_of)(wording)
    main = min(statements, key=lambda statement: statement.aside, default=None)
    return _stance(main) if main else None


def _stance(statement: Statement) -> Stance:
    return statement.stance(next(iter(statement.heads), None), next(iter(statement.tails), None))
