"""The results of citing and auditing. Offsets are half-open, in code points, into the result's `text`."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from engine.core.document import Passage
from engine.evidence.graph import EdgeKey
from engine.evidence.relation import Stance
from engine.matching.trace import Measured


class Verdict(StrEnum):
    """Worst first."""

    CONTRADICTED = "contradicted"
    UNSUPPORTED = "unsupported"
    OVERSTATED = "overstated"
    UNCITED = "uncited"
    UNCHECKED = "unchecked"
    UNDERSTATED = "understated"
    SUPPORTED = "supported"
    NOT_A_CLAIM = "not_a_claim"

    @property
    def passes(self) -> bool:
        return self in (Verdict.SUPPORTED, Verdict.UNDERSTATED)


def is_cleared(verdict: Verdict) -> bool:
    return verdict.passes or verdict is Verdict.NOT_A_CLAIM


@dataclass(frozen=True, slots=True)
class Pair:
    """One claim against one of its citations. `source` is the citation's key where no source is tied to it."""

    source: str
    verdict: Verdict
    reason: str | None
    explanation: str
    score: float | None = None
    confidence: float | None = None
    evidence: tuple[Passage, ...] = ()
    basis: Literal["edge", "text"] | None = None
    edge: EdgeKey | None = None
    consensus: float | None = None
    claim_stance: Stance | None = None
    source_stance: Stance | None = None
    """The stance of the first passage of `evidence`. The two stances are given where their strength differs."""
    softened: str | None = None
    """An overstated claim, worded as its evidence allows."""
    warnings: tuple[str, ...] = ()
    entailed: bool = True
    """False where the judge did not find the claim in the evidence, so that a pass rests on what they share."""
    figures: tuple[str, str] | None = None
    """A figure of the claim, and the source's different one."""
    page_warning: str | None = None
    """Where the citation gives a page, and the evidence is on another."""


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence of the draft, or a part of one. `reason` is a code, and `explanation` says it in plain words."""

    text: str
    start: int
    end: int
    verdict: Verdict
    reason: str | None
    explanation: str
    citations: tuple[str, ...] = ()
    score: float | None = None
    confidence: float | None = None
    pairs: tuple[Pair, ...] = ()
    evidence: tuple[Passage, ...] = ()
    warnings: tuple[str, ...] = ()
    deciding: Pair | None = None
    """The pair whose verdict this is; its `source` names them all where several sources count together."""
    better_citation: Passage | None = None
    """Support in a source that the claim does not cite."""
    counter_evidence: tuple[Passage, ...] = ()
    """Where the draft's sources report the opposite of the claim, apart from its citations' own evidence."""
    covered: bool = False
    """Whether its citations are those at the end of its paragraph."""


Listing = Literal["found", "retracted", "other_work", "not_found", "unknown"]
"""What OpenAlex says of a reference. With `other_work`, its DOI belongs to a work of another title."""


@dataclass(frozen=True, slots=True)
class Tie:
    """A citation key, and the source that it means. With no source, `how` says why not."""

    key: str
    source: str | None
    how: str
    reference: str | None = None
    """The key's entry in the draft's reference list or a bibliography, if it has one."""
    entry: str | None = None
    """The key that a bibliography has for the work."""
    candidates: tuple[str, ...] = ()
    """The sources that it could mean."""
    is_remark: bool = False
    listing: Listing | None = None

    @property
    def state(self) -> Literal["tied", "ambiguous", "no_file", "no_reference", "remark"]:
        if self.source or self.is_remark:
            return "tied" if self.source else "remark"
        return "ambiguous" if self.candidates else "no_file" if self.reference else "no_reference"


@dataclass(frozen=True, slots=True)
class Report:
    text: str
    claims: tuple[Claim, ...]
    ties: tuple[Tie, ...]
    warnings: tuple[str, ...] = ()
    """What went wrong with a language model or a search."""
    models: dict[str, str] = field(default_factory=dict, kw_only=True, compare=False)
    """The revision of each local model that ran."""
    never_cited: tuple[Tie, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, slots=True)
class CitedSentence:
    """A sentence of the cited draft. `citations` holds those it had, or else those that were added."""

    text: str
    start: int
    end: int
    citations: tuple[str, ...]
    evidence: tuple[Passage, ...] = ()
    counter_evidence: tuple[Passage, ...] = ()


@dataclass(frozen=True, slots=True)
class CitedDraft:
    """`text` is the draft with markers added, and ends in its reference list."""

    text: str
    claims: tuple[CitedSentence, ...]
    links: dict[str, str]
    """The source id for each citation key that was added."""
    matching: tuple[Measured, ...]
    """One for each sentence that could be cited, with offsets into `text`."""
