"""A repair, as it is offered."""

from dataclasses import dataclass
from enum import StrEnum

from engine.audit.report import Claim, Verdict
from engine.core.document import Passage
from engine.writing.citations import Citation


class Remedy(StrEnum):
    SOFTEN = "soften"
    FIGURE = "figure"
    UNQUOTE = "unquote"
    CITE = "cite"
    MODEL = "model"
    REWRITE = "rewrite"
    DISPUTE = "dispute"
    DELETE = "delete"


@dataclass(frozen=True, slots=True)
class Proposal:
    """A new wording for the sentence from `start` to `end`. `verdict` and `explanation` give its first fault."""

    start: int
    end: int
    before: str
    after: str
    remedies: tuple[Remedy, ...]
    verdict: Verdict
    explanation: str
    claims: tuple[Claim, ...]
    """The audit of `after`, with offsets into it."""
    evidence: tuple[Passage, ...] = ()
    """What the change rests on."""
    citations: tuple[Citation, ...] = ()
    """Those that the change brings in."""
    searches: tuple[str, ...] = ()
    """The queries that were sent to OpenAlex."""
    searched_library: bool = False

    @property
    def deletes(self) -> bool:
        return Remedy.DELETE in self.remedies
