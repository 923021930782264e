"""Weighted draws against taking turns, with simulated models; and the loop's own time at 500 answers.

    python -m benchmarks.council_simulation [--runs N]

A world has 40 true answers, the first better known than the last, and 300 false ones that any model may invent.
A reply has at most 10 true ones. Two votes verify. The replies go through the real prompts, reader and merger.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import fmean, median
from typing import TypeVar

from benchmarks.council_baselines import in_turn
from benchmarks.timing import Stopwatch
from engine.core.settings import Settings, parse_settings
from engine.council.draws import Chooser, drawn
from engine.council.loop import convene, deliberate
from engine.council.run import Run
from engine.models import Models
from engine.models.chat import Chat, Usage
from engine.models.chat.exchange import Prompt
from engine.models.memo import Memo

T = TypeVar("T")

FALSE_ANSWERS, REPLY_SIZE, CALLS = 300, 10, 40
GOAL = 0.9
"""The F1 to reach, as a share of the best that taking turns reaches in all its calls."""


@dataclass(frozen=True)
class Skill:
    knows: float
    invents: float


STRONG, FAIR, NARROW, WILD = Skill(0.9, 0.03), Skill(0.6, 0.1), Skill(0.15, 0.05), Skill(0.15, 0.6)
COUNCILS = {
    "three alike": (FAIR, FAIR, FAIR),
    "strong, fair, narrow": (STRONG, FAIR, NARROW),
    "strong, fair, wild": (STRONG, FAIR, WILD),
    "two strong, three narrow": (STRONG, STRONG, NARROW, NARROW, NARROW),
    "two strong, fair, narrow, wild": (STRONG, STRONG, FAIR, NARROW, WILD),
}


class Simulated:
    def __init__(self, skill: Skill, truths: int, seed: str) -> None:
        self._skill, self._chance = skill, Random(seed)
        odds = [skill.knows ** (0.5 + at / truths) for at in range(truths)]
        self._known = {f"true {at}": 1 / (5 + at) for at in range(truths) if self._chance.random() < odds[at]}
        self._size = max(REPLY_SIZE, truths // 4)

    def ask(self, prompt: Prompt, read: Callable[[str], T], sample: int = 0) -> T:
        chance, shown = self._chance, prompt.material.split("\n- ")[1:]
        if prompt.task == "right_answers":
            listed = [answer for answer in shown if answer in self._known or chance.random() < self._skill.invents]
        else:
            known = [answer for answer in self._known if answer not in shown]
            # What is better known comes to mind sooner.
            listed = sorted(known, key=lambda answer: chance.expovariate(self._known[answer]))[: self._size]
            listed += chance.sample(shown, min(len(shown), 3))
            inventions = sum(chance.random() < self._skill.invents for _ in range(REPLY_SIZE))
            listed += [f"false {chance.randrange(FALSE_ANSWERS)}" for _ in range(inventions)]
        return read("\n".join(f"- {answer}" for answer in listed) or "None")


class World(Models):
    def __init__(self, skills: tuple[Skill, ...], truths: int, seed: int) -> None:
        super().__init__(Settings())
        self.chats = {f"m{at}": Simulated(skill, truths, f"{seed}/{at}") for at, skill in enumerate(skills)}

    def councillor(self, name: str) -> tuple[Chat, Usage]:
        return self.chats[name], Usage()


def f1(run: Run, truths: int) -> float:
    verified = [answer.text for answer in run.answers if len(answer.votes) >= run.plan.threshold]
    return 2 * sum(text.startswith("true") for text in verified) / (len(verified) + truths)


def curve(skills: tuple[Skill, ...], choose: Chooser, runs: int, **rules: object) -> list[float]:
    """The mean F1 of the verified answers after each call. A run that has ended keeps its last."""
    scores = []
    for seed in range(1000, 1000 + runs):
        world = World(skills, 40, seed)
        settings = parse_settings({"council": {"seed": seed, "max_rounds": CALLS, "votes": 2, **rules}})
        own = [f1(run, 40) for run in deliberate(convene("Which?", list(world.chats), settings), world, choose=choose)]
        scores.append(own[:CALLS] + own[-1:] * (CALLS - len(own)))
    return [fmean(column) for column in zip(*scores, strict=True)]


def calls_to(goal: float, scores: list[float]) -> float:
    """Between two calls, the curve is taken as straight."""
    for calls, (before, after) in enumerate(zip([0.0, *scores], scores, strict=False)):
        if after >= goal:
            return calls + (goal - before) / (after - before)
    return float("inf")


def round_milliseconds() -> tuple[float, float]:
    """The median and the worst round with 500 answers or more, less the time of the embedder and the judge."""
    world = World((STRONG, STRONG, WILD), 700, 0)
    settings = parse_settings({"council": {"max_rounds": 40, "completeness": 1, "feasibility": 1}})
    run, models, times = convene("Which?", list(world.chats), settings), Stopwatch(Memo, "_compute"), []
    started, spent = time.perf_counter(), 0.0
    for later in deliberate(run, world):
        if len(run.answers) >= 500:
            times.append(1000 * (time.perf_counter() - started - (models.seconds - spent)))
        run, started, spent = later, time.perf_counter(), models.seconds
    return median(times), max(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=100)
    runs = parser.parse_args().runs
    for mode in ("afresh", "shown"):
        for name, skills in COUNCILS.items():
            turns = curve(skills, in_turn, runs, verification=mode)
            goal = GOAL * max(turns)
            line = f"{mode}, {name}: F1 {goal:.2f} takes {calls_to(goal, turns):.1f} calls in turn"
            for draws in ("by weight", "by yield"):
                scores = curve(skills, drawn, runs, verification=mode, draws=draws)
                line += f"; {draws} {calls_to(goal, scores) / calls_to(goal, turns):.2f} of that"
            print(line, flush=True)
    print("a round at 500 answers: median {:.0f} ms, worst {:.0f} ms".format(*round_milliseconds()))


if __name__ == "__main__":
    main()
