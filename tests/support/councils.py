"""Councils of scripted models."""

from engine.core.settings import parse_settings
from engine.council.loop import convene, deliberate
from engine.council.run import Direction, Draw
from tests.support.models import ScriptedChat, ScriptedModels

QUESTION = "Which countries border Brazil?"
LISTS = {"a": "Peru, Bolivia, Chile", "b": "Peru, Bolivia, Guyana", "c": "Peru, Guyana, Spain"}


def council_of(replies):
    """Each model has one reply, or a list of them."""
    return ScriptedModels(
        council={name: ScriptedChat(*(own if isinstance(own, list) else [own])) for name, own in replies.items()}
    )


def convened(models, calls=None, **rules):
    return convene(QUESTION, list(models.council), parse_settings({"council": rules, "llm": {"calls": calls or {}}}))


def finished(replies=LISTS, calls=None, **rules):
    models = council_of(replies)
    return list(deliberate(convened(models, calls, **rules), models))[-1]


def played(replies, turns, **rules):
    """The run after these turns, such as "a explore, b verify", and its models."""
    draws = [Draw(Direction(way), model, 1, 1) for model, way in map(str.split, turns.split(", "))]
    models = council_of(replies)
    run = convened(models, **rules)
    for run in deliberate(run, models, choose=lambda run, _: draws[len(run.rounds)]):
        if len(run.rounds) == len(draws):
            break
    return run, models


def votes_of(run):
    return {answer.text: "".join(sorted(answer.votes)) for answer in run.answers}
