"""What a reviewer did, and to which claim. Projects store these: add fields with defaults, and never rename one."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from engine.audit.report import Verdict
from engine.core.document import Passage


class Act(StrEnum):
    CONFIRMED = "confirmed"
    OVERRULED = "overruled"
    DEFERRED = "deferred"
    NOTED = "noted"
    PICKED = "picked"
    """Chose a passage as the evidence."""

    @property
    def is_ruling(self) -> bool:
        return self not in (Act.NOTED, Act.PICKED)


@dataclass(frozen=True, slots=True)
class Subject:
    """A claim as the reviewer saw it, with enough of its place to find it in another version of the draft."""

    text: str
    wording: str
    """Without markers or markup, so that renumbering the citations changes no claim."""
    verdict: Verdict
    works: tuple[str, ...]
    """The hash of each cited source's content, or the reference of a citation that has no source."""
    neighbours: tuple[str, str] = ("", "")
    twins: int = 1
    """How many claims of the draft have this wording."""
    occurrence: int = 0


@dataclass(frozen=True, slots=True)
class Decision:
    act: Act
    subject: Subject
    verdict: Verdict | None = None
    """The reviewer's own, in place of the machine's."""
    note: str = ""
    passage: Passage | None = None
    passage_work: str = ""
    in_bulk: bool = False


@dataclass(frozen=True, slots=True)
class Signed:
    """A line of the log. The decisions of one click share an `action`, and are undone together."""

    id: int
    action: str
    decision: Decision
    reviewer: str
    made_at: datetime
    undone_by: str | None = None
    undone_at: datetime | None = None
