"""What the writing loop did, for the page to draw."""

from dataclasses import dataclass
from enum import StrEnum

from engine.audit.report import Claim, Report
from engine.core.document import Source
from engine.writing.citations import Citation
from engine.writing.outline import Subsection
from engine.writing.proposal import Proposal


class Author(StrEnum):
    EVIDENCE = "evidence"
    MODEL = "model"


@dataclass(frozen=True, slots=True)
class Candidate:
    """A paragraph. Its markers are its section's keys, and `claims` holds only the checkable ones."""

    round: int
    author: Author
    text: str
    claims: tuple[Claim, ...]
    perplexity: float | None
    too_thin: bool
    """It tells too little of the subsection's evidence to be chosen, however sound it is."""
    stripped: tuple[str, ...] = ()
    """The citation keys that the model invented."""
    parent: int | None = None
    """The place of the candidate that `changes` made this one from."""
    changes: tuple[Proposal, ...] = ()
    claim_score: float | None = None
    fluency: float = 0.5
    composite: float = 0.0
    allowance: float = 0.0
    """Added to `composite` in the choice. A copied sentence is certain by construction, and a model's cannot be."""


@dataclass(frozen=True, slots=True)
class Section:
    plan: Subsection
    disputed: bool = False
    citations: tuple[Citation, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    chosen: int | None = None
    """A place in `candidates`. A finished section with none has no evidence."""
    finished: bool = False
    notes: tuple[str, ...] = ()
    found: tuple[Source, ...] = ()
    """The abstracts from a search that it cites."""


@dataclass(frozen=True, slots=True)
class Review(Report):
    """The audit of the written text, and how it came about. Until the loop ends, it has only `sections`."""

    sections: tuple[Section, ...] = ()
    model_unusable: bool = False

    @property
    def found(self) -> list[Source]:
        return list({source.id: source for section in self.sections for source in section.found}.values())
