"""The council with real models, against taking turns and against each model alone, at the same number of calls.

    python -m benchmarks.council QUESTIONS.jsonl --model M --model M... [--calls N] [--limit N] [--variants]

Replies are cached in the data folder, so a run that is cut short goes on, and all ways of asking share a reply to
the same prompt. The means so far are printed after each question.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from benchmarks.council_baselines import alone, in_turn
from engine.core.cache import Cache
from engine.core.progress import silent
from engine.core.settings import CallSettings, Connection, Settings, parse_settings
from engine.council.draws import Chooser, drawn
from engine.council.loop import convene, deliberate, opened
from engine.council.names import kind_in, name_of
from engine.council.run import Answer, Run
from engine.models import Models
from engine.models.chat import Chat, ChatModel, Usage

LIMITS = CallSettings(reply_tokens=150, context_tokens=2048, timeout=600)


class Cached(Models):
    def councillor(self, name: str) -> tuple[Chat, Usage]:
        usage = Usage()
        return ChatModel(Connection(model=name), LIMITS, usage, Cache(), silent), usage


def scores(answers: Sequence[Answer], question: str, gold: Sequence[str]) -> tuple[float, float]:
    """Precision and recall. An answer is right if its name is a gold answer's, or what that has in brackets."""

    def keys(text: str) -> set[str]:
        return {name_of(part, kind_in(question)).key for part in re.split(r"\((?:or )?|\)|: ", text) if part.strip()}

    wanted = [keys(text) for text in dict.fromkeys(gold)]
    given = [name_of(answer.text, kind_in(question)).key for answer in answers]
    found = sum(bool(own & set(given)) for own in wanted)
    return min(found / max(len(given), 1), 1), found / len(wanted)


def with_calls(run: Run, calls: int, choose: Chooser, models: Models) -> Run:
    """The run after just that many calls, even where it would have stopped before."""
    while len(run.rounds) < calls:
        later = next(deliberate(replace(run, ending=None), models, choose=choose))
        if len(later.rounds) == len(run.rounds) or not later.members:
            break
        run = later
    return run


def runs_on(question: str, seed: int, options: argparse.Namespace, models: Models) -> dict[str, Run]:
    def start(**rules: object) -> Run:
        settings = parse_settings({"council": {"max_rounds": options.calls, "seed": seed, **rules}})
        return convene(question, options.model, settings)

    *_, council = deliberate(start(), models)
    calls = len(council.rounds)
    runs = {"council": council, "taking turns": with_calls(start(), calls, in_turn, models)}
    for model in options.model:
        runs[model] = with_calls(opened(replace(council.plan, models=(model,))), calls, alone, models)
    if options.variants:
        runs["drawn by weight"] = with_calls(start(draws="by weight"), calls, drawn, models)
        runs["verified by showing"] = with_calls(start(verification="shown"), calls, drawn, models)
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--model", action="append", required=True)
    parser.add_argument("--calls", type=int, default=9, help="the council's limit of rounds")
    parser.add_argument("--limit", type=int, help="how many questions, in a fixed shuffled order")
    parser.add_argument("--variants", action="store_true", help="also draw by weight, and verify by showing")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.questions.read_text(encoding="utf-8").splitlines()]
    Random(0).shuffle(cases)

    models, figures = Cached(Settings()), defaultdict[str, dict[str, list[float]]](lambda: defaultdict(list))
    for done, case in enumerate(islice(cases, options.limit), 1):
        for way, run in runs_on(case["question"], done, options, models).items():
            verified = [answer for answer in run.answers if len(answer.votes) >= run.plan.threshold]
            (p, r), (vp, vr) = (scores(own, case["question"], case["gold"]) for own in (run.answers, verified))
            found = {"calls": len(run.rounds), "failed": sum(bool(x.call.error) for x in run.rounds), "P": p, "R": r}
            if len(run.plan.models) > 1:
                found |= {"verified R": vr, "verified F1": 2 * vp * vr / (vp + vr or 1)}
                found |= {"verified P": vp, "gain in P": vp - p} if verified else {}
            for name, value in found.items():
                figures[way][name].append(value)
        print(f"after {done} questions (± one standard error; verified P is over those with a verified answer)")
        for way, own in figures.items():
            print(f"  {way}:", ", ".join(f"{name} {_mean(values)}" for name, values in own.items()), flush=True)


def _mean(values: list[float]) -> str:
    return f"{fmean(values):.2f}" + (f"±{stdev(values) / len(values) ** 0.5:.2f}" if len(values) > 1 else "")


if __name__ == "__main__":
    main()
