"""The record of a council's run. It is stored, so a new field needs a default. Rounds are numbered from 1."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.audit.report import Claim, Verdict
from engine.core.settings import CouncilSettings


class Direction(StrEnum):
    EXPLORE = "explore"
    VERIFY = "verify"


class Ending(StrEnum):
    TARGETS = "targets"
    EXHAUSTED = "exhausted"
    ROUNDS = "max_rounds"
    TIME = "max_time"
    COST = "max_cost"
    USER = "user"
    ONE_MODEL = "one_model_left"
    FAILURE = "all_failed"


class Status(StrEnum):
    """Best first."""

    VERIFIED = "verified"
    PENDING = "pending"
    """Some model has not had its say."""
    UNCONFIRMED = "unconfirmed"
    """Too many models passed it over for it to reach the threshold."""
    CONTRADICTED = "contradicted"


class Effect(StrEnum):
    """What one answer of a reply did."""

    NEW = "new"
    EFFECTIVE = "effective"
    SURPLUS = "surplus"
    """A vote for an answer that was verified already."""
    AGAIN = "again"
    """The model had voted for it before."""
    COPIED = "copied"


@dataclass(frozen=True, slots=True)
class Plan:
    question: str
    models: tuple[str, ...]
    rules: CouncilSettings
    max_calls: int
    max_cents: int

    @property
    def threshold(self) -> int:
        return self.rules.votes or len(self.models) // 2 + 1


@dataclass(frozen=True, slots=True)
class Answer:
    """`votes` and `refusals` give the round of each model's; the first vote is its finder's."""

    text: str
    votes: dict[str, int]
    refusals: dict[str, int] = field(default_factory=dict)
    other_wordings: tuple[str, ...] = ()
    claim: Claim | None = None
    """The answer as a sentence, audited against the library."""

    @property
    def finder(self) -> str:
        return next(iter(self.votes))

    def is_new_to(self, model: str) -> bool:
        return model not in self.votes and model not in self.refusals


@dataclass(frozen=True, slots=True)
class Mention:
    wording: str
    answer: int
    effect: Effect


Weights = dict[Direction, dict[str, float]]


@dataclass(frozen=True, slots=True)
class Standing:
    """The figures after a round. The weights are raw, and only those of the models that have not left."""

    weights: Weights
    direction_weights: dict[Direction, float]
    completeness: float
    feasibility: float
    answers: int
    verified: int
    unseen: float
    nothing_to_verify: bool


@dataclass(frozen=True, slots=True)
class Draw:
    """The choice of a round, with the chances that it was made by."""

    direction: Direction
    model: str
    direction_chance: float
    model_chance: float


@dataclass(frozen=True, slots=True)
class Call:
    prompt: str
    reply: str
    error: str | None = None
    tokens: int = 0
    dollars: float = 0.0
    seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Round:
    draw: Draw
    call: Call
    mentions: tuple[Mention, ...]
    refused: tuple[int, ...]
    weight_before: float
    weight: float
    standing: Standing

    def count(self, effect: Effect) -> int:
        return sum(mention.effect is effect for mention in self.mentions)

    @property
    def returned(self) -> int:
        return len(self.mentions)

    @property
    def new(self) -> int:
        return self.count(Effect.NEW)

    @property
    def repeats(self) -> int:
        return self.returned - self.new

    @property
    def effective(self) -> int:
        return self.count(Effect.EFFECTIVE)


@dataclass(frozen=True, slots=True)
class Run:
    plan: Plan
    start: Standing
    rounds: tuple[Round, ...] = ()
    answers: tuple[Answer, ...] = ()
    ending: Ending | None = None
    warnings: tuple[str, ...] = ()

    @property
    def standing(self) -> Standing:
        return self.rounds[-1].standing if self.rounds else self.start

    @property
    def members(self) -> tuple[str, ...]:
        """The models that have not left."""
        return tuple(self.standing.weights[Direction.EXPLORE])

    @property
    def tokens(self) -> int:
        return sum(round.call.tokens for round in self.rounds)

    @property
    def dollars(self) -> float:
        return sum(round.call.dollars for round in self.rounds)

    @property
    def seconds(self) -> float:
        return sum(round.call.seconds for round in self.rounds)

    @property
    def verified(self) -> list[Answer]:
        return [answer for answer in self.answers if self.status(answer) is Status.VERIFIED]

    @property
    def notes(self) -> tuple[str, ...]:
        """The warnings, a word on each model that failed but has not left, and why answers went unchecked."""
        errors = {model: [r.call.error for r in self.rounds if r.draw.model == model] for model in self.members}
        failures = (
            f"{len(failed)} of {len(own)} calls to {model} failed, and changed no weight. {failed[-1]}"
            for model, own in errors.items()
            if (failed := list(filter(None, own)))
        )
        claims = (answer.claim for answer in self.answers if answer.claim)
        causes = dict.fromkeys(claim.explanation for claim in claims if claim.verdict is Verdict.UNCHECKED)
        return (*self.warnings, *failures, *(f"Not all answers were checked against the library. {c}" for c in causes))

    def status(self, answer: Answer) -> Status:
        if answer.claim and answer.claim.verdict is Verdict.CONTRADICTED:
            return Status.CONTRADICTED
        if len(answer.votes) >= self.plan.threshold:
            return Status.VERIFIED
        within_reach = len(answer.votes) + sum(map(answer.is_new_to, self.members)) >= self.plan.threshold
        return Status.PENDING if within_reach or not answer.refusals else Status.UNCONFIRMED

    def ranked(self) -> list[Answer]:
        """By status, then by votes, then as they were found."""
        return sorted(self.answers, key=lambda answer: (list(Status).index(self.status(answer)), -len(answer.votes)))

    def until(self, last: int) -> "Run":
        """The run as it stood after that round."""
        if last >= len(self.rounds):
            return self

        def by_then(rounds: dict[str, int]) -> dict[str, int]:
            return {model: round for model, round in rounds.items() if round <= last}

        found = (answer for answer in self.answers if by_then(answer.votes))
        answers = tuple(Answer(answer.text, by_then(answer.votes), by_then(answer.refusals)) for answer in found)
        return Run(self.plan, self.start, self.rounds[:last], answers)
