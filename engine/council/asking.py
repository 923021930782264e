"""What a model is asked in a round."""

from dataclasses import dataclass
from random import Random

from engine.council.draws import pending_for
from engine.council.run import Direction, Draw, Run
from engine.models.chat.exchange import Prompt

_MOST_KNOWN_SHOWN = 200
_MOST_CANDIDATES = 40
_REPLY_TOKENS = 200
_TOKENS_PER_CANDIDATE = 10


@dataclass(frozen=True, slots=True)
class Request:
    prompt: Prompt
    shown_as_known: frozenset[int] = frozenset()
    put_to_it: tuple[int, ...] = ()
    """The pending answers that it refuses by leaving them out."""


def request_for(run: Run, draw: Draw, chance: Random) -> Request:
    question, pending = f"Question: {run.plan.question}", pending_for(run, draw.model)

    def prompt(task: str, material: str, length: int = _REPLY_TOKENS) -> Prompt:
        return Prompt(task, material, length, is_list=True)

    def lines(places: list[int]) -> str:
        return "".join(f"\n- {run.answers[at].text}" for at in places)

    if draw.direction is Direction.EXPLORE and run.answers:
        known = list(range(len(run.answers)))[-_MOST_KNOWN_SHOWN:]
        return Request(prompt("other_answers", f"{question}\nKnown answers:{lines(known)}"), frozenset(known))
    if draw.direction is Direction.EXPLORE or run.plan.rules.verification == "afresh":
        return Request(prompt("answers", question), put_to_it=tuple(pending))
    shown = chance.sample(pending, min(len(pending), _MOST_CANDIDATES))
    length = max(_REPLY_TOKENS, _TOKENS_PER_CANDIDATE * len(shown))
    return Request(prompt("right_answers", f"{question}\nCandidates:{lines(shown)}", length), put_to_it=tuple(shown))
