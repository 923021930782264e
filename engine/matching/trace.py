"""What matching measured and decided for one sentence, step by step. The Matching page draws these."""

from dataclasses import dataclass
from enum import StrEnum

from engine.core.document import Passage
from engine.core.judgement import Judgement


@dataclass(frozen=True, slots=True)
class Features:
    """One number for each feature: a candidate's values, the weights, or their products."""

    semantic: float
    keyword: float
    lexical: float

    @property
    def total(self) -> float:
        return self.semantic + self.keyword + self.lexical


@dataclass(frozen=True, slots=True)
class Candidate:
    """All that the models measured of one passage, so that other settings can be tried without them."""

    passage: Passage
    features: Features
    covers: tuple[str, ...] = ()
    """The sentence's keywords that the passage has."""
    cross_language: bool = False
    judgement: Judgement | None = None


@dataclass(frozen=True, slots=True)
class WeightStep:
    rule: str
    fired: bool
    why: str
    weights: Features
    """The weights after this rule."""


@dataclass(frozen=True, slots=True)
class ThresholdStep:
    rule: str
    fired: bool
    why: str
    threshold: float
    """The threshold after this rule."""


class Outcome(StrEnum):
    CITED = "cited"
    NOT_YET_JUDGED = "not_yet_judged"
    BELOW_THRESHOLD = "below_threshold"
    OUTSIDE_MARGIN = "outside_margin"
    SAME_SOURCE = "same_source"
    TOO_MANY_SOURCES = "too_many_sources"
    NO_SUPPORT = "no_support"
    CONTRADICTS = "contradicts"


@dataclass(frozen=True, slots=True)
class Scored:
    candidate: Candidate
    parts: Features
    """Weight times value for each feature; the score is their sum."""
    threshold: float
    """The threshold that this candidate faces: one in another language has its own."""
    outcome: Outcome
    why: str
    fixed_cosine_cites: bool

    @property
    def score(self) -> float:
        return self.parts.total


@dataclass(frozen=True, slots=True)
class Measured:
    """A sentence and its candidates: the input of `decide`, and all that needs storing."""

    text: str
    start: int
    end: int
    keywords: tuple[str, ...]
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class Match:
    sentence: Measured
    weight_steps: tuple[WeightStep, ...]
    threshold_steps: tuple[ThresholdStep, ...]
    ranked: tuple[Scored, ...]
    """Every candidate, best first."""

    @property
    def weights(self) -> Features:
        return self.weight_steps[-1].weights

    @property
    def threshold(self) -> float:
        return self.threshold_steps[-1].threshold

    def having(self, outcome: Outcome) -> tuple[Scored, ...]:
        return tuple(scored for scored in self.ranked if scored.outcome is outcome)
