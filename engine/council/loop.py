"""The council's loop. All its state is in the `Run`, so a stored run goes on exactly as it would have."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.core.errors import ChatError, InputError
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.council.asking import request_for
from engine.council.draws import Chooser, drawn
from engine.council.formulas import new_weight, standing_of
from engine.council.merging import Merger
from engine.council.replies import answers_in
from engine.council.run import Call, Direction, Draw, Ending, Plan, Round, Run
from engine.council.stopping import ending_of
from engine.council.voting import Ballot, count
from engine.models import Councillors
from engine.models.chat.exchange import Prompt
from engine.text.words import literal_units

LONGEST_QUESTION = 500
MOST_MODELS = 12
_FAILURES_ALLOWED = 3
_LONGEST_KEPT_REPLY = 20_000


def convene(question: str, models: Sequence[str], settings: Settings) -> Run:
    """A run with no round yet."""
    question, members = " ".join(question.split()), tuple(dict.fromkeys(filter(None, map(str.strip, models))))
    if not literal_units(question):
        raise InputError("Ask a question that has several answers.")
    if len(question) > LONGEST_QUESTION:
        raise InputError(f"A question can have at most {LONGEST_QUESTION} characters.")
    if len(members) < 2:
        raise InputError("A council needs at least two different models: with one alone, nothing can be cross-checked.")
    if len(members) > MOST_MODELS:
        raise InputError(f"A council can have at most {MOST_MODELS} models.")
    plan = Plan(question, members, settings.council, settings.llm.calls.max_calls, settings.llm.calls.max_cost)
    if plan.threshold > len(members):
        raise InputError(f"{len(members)} models cannot give an answer the {plan.threshold} votes that it needs.")
    return opened(plan)


def opened(plan: Plan) -> Run:
    weights = {direction: dict.fromkeys(plan.models, 1.0) for direction in Direction}
    return Run(plan, standing_of(weights, (), plan.threshold))


def deliberate(run: Run, models: Councillors, progress: Progress = silent, choose: Chooser = drawn) -> Iterator[Run]:
    """The run after each further round. The last one has its ending."""
    merger = Merger(run.plan.question, run.answers, models)
    while run.ending is None:
        # Seeded anew each round, so that a pause changes no draw.
        chance = Random(f"{run.plan.rules.seed}/{len(run.rounds)}")
        if draw := choose(run, chance):
            progress(f"Round {len(run.rounds) + 1}: asking {draw.model} to {draw.direction}", 0, 0)
            run = _played(run, draw, chance, models, merger)
            run = replace(run, ending=ending_of(run))
        else:
            run = replace(run, ending=Ending.EXHAUSTED if len(run.members) > 1 else Ending.ONE_MODEL)
        yield run


def _played(run: Run, draw: Draw, chance: Random, models: Councillors, merger: Merger) -> Run:
    request, threshold = request_for(run, draw, chance), run.plan.threshold
    call, wordings = _ask(run, draw.model, request.prompt, models)
    if call.error:
        return _failed(run, draw, call)
    listed = merger.place(wordings)
    ballot = Ballot(draw.model, len(run.rounds) + 1, listed, request.shown_as_known, request.put_to_it)
    answers, mentions, refused = count(run.answers, ballot, threshold)
    before, weight = run.standing.weights, new_weight(draw.direction, mentions)
    standing = standing_of(before | {draw.direction: before[draw.direction] | {draw.model: weight}}, answers, threshold)
    played = Round(draw, call, mentions, refused, before[draw.direction][draw.model], weight, standing)
    warnings = tuple(dict.fromkeys((*run.warnings, *merger.warnings)))
    return replace(run, rounds=(*run.rounds, played), answers=answers, warnings=warnings)


def _ask(run: Run, model: str, prompt: Prompt, models: Councillors) -> tuple[Call, list[str]]:
    sent, reply = "\n\n".join(message["content"] for message in prompt.messages), ""

    def read(text: str) -> list[str]:
        nonlocal reply
        reply = text[:_LONGEST_KEPT_REPLY].encode(errors="replace").decode()
        return answers_in(reply)

    # A model that is asked the same thing again must not be given the same seed.
    asked_before = sum(round.draw.model == model and round.call.prompt == sent for round in run.rounds)
    chat, usage = models.councillor(model)
    started, wordings, error = time.monotonic(), list[str](), None
    try:
        wordings = chat.ask(prompt, read, run.plan.rules.seed + asked_before)
    except ChatError as fault:
        error = str(fault)
    return Call(sent, reply, error, usage.tokens, usage.dollars, time.monotonic() - started), wordings


def _failed(run: Run, draw: Draw, call: Call) -> Run:
    """No weight changes, or an outage would look like completeness."""
    model, weights, warnings = draw.model, run.standing.weights, run.warnings
    weight = weights[draw.direction][model]
    errors = [*(round.call.error for round in run.rounds if round.draw.model == model), call.error]
    if len(errors) >= _FAILURES_ALLOWED and all(errors[-_FAILURES_ALLOWED:]):
        weights = {way: {other: w for other, w in own.items() if other != model} for way, own in weights.items()}
        warnings += (f"{model} left the council after {_FAILURES_ALLOWED} failed calls in a row. {call.error}",)
        if len(run.members) == run.plan.threshold:
            warnings += (f"Too few models are left to give a new answer its {run.plan.threshold} votes.",)
    failed = Round(draw, call, (), (), weight, weight, standing_of(weights, run.answers, run.plan.threshold))
    return replace(run, rounds=(*run.rounds, failed), warnings=warnings)
