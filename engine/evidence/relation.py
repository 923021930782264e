"""What a sentence says that one event does to another."""

from dataclasses import dataclass
from enum import StrEnum

from engine.core.document import Passage


class Commitment(StrEnum):
    """Weakest first. `precedes`, order in time alone, stands outside the order."""

    PRECEDES = "precedes"
    ASSOCIATED = "associated"
    POSSIBLE = "possible"
    CONTRIBUTES = "contributes"
    CAUSES = "causes"

    @property
    def rank(self) -> int:
        return list(Commitment).index(self)


class Polarity(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    NONE = "none"


class Label(StrEnum):
    STRONG = "strong"
    SUPPORTIVE = "supportive"
    WEAK = "weak"
    TEMPORAL = "temporal"
    OPPOSITE = "opposite"
    NO_EFFECT = "no_effect"


@dataclass(frozen=True, slots=True)
class Stance:
    """How strongly a wording commits. `cues` are the words that show it, as written: ("may", "reduce")."""

    commitment: Commitment
    polarity: Polarity
    cues: tuple[str, ...]
    signed: bool = True
    """False for a cue with no direction, such as "affects", which conflicts with neither "raises" nor "lowers"."""

    @property
    def label(self) -> Label:
        if self.polarity is Polarity.NONE:
            return Label.NO_EFFECT
        if self.commitment is Commitment.PRECEDES:
            return Label.TEMPORAL
        if self.polarity is Polarity.NEGATIVE:
            return Label.OPPOSITE
        return {Commitment.CAUSES: Label.STRONG, Commitment.CONTRIBUTES: Label.SUPPORTIVE}.get(
            self.commitment, Label.WEAK
        )


@dataclass(frozen=True, slots=True)
class Event:
    """Events with one `key` are one node of the graph. `name` is for people, and `words` are the sentence's own."""

    key: str
    name: str
    words: str


@dataclass(frozen=True, slots=True)
class Finding:
    """A relation as one wording states it, be that a source's sentence or a draft's claim."""

    head: Event
    tail: Event
    stance: Stance
    settings: tuple[str, ...] = ()
    """Where it holds, as written: "in mice", "in vitro", "among children"."""
    quantities: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Relation:
    """A finding of a source. `wording` is the passage without its markers."""

    finding: Finding
    passage: Passage
    wording: str
    second_hand: bool = False
