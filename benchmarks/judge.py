"""The audit on the labelled suites: its scores, its calibration, and what each part of the judge adds.

    python -m benchmarks.judge FOLDER [--parts]

FOLDER holds score.py, which defines the scores, and suites/.
"""

import argparse
import runpy
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

import engine
from benchmarks.suites import cases_of, sources_of
from engine.audit.retrieval import Evidence
from engine.core.judgement import Judgement
from engine.models.memo import Rows

AUDIT = ["verdict_covid", "verdict_scifact", "flag_llm", "flag_papers", "flag_zh"]
OTHERS = ["overclaim", "behaviour"]
BINS = 10


def softmax(claim: str, evidence: Evidence, logits: Rows) -> Judgement:
    aligned, contradict, neutral = map(float, np.exp(logits) / np.exp(logits).sum())
    return Judgement(aligned, contradict, neutral, int(logits.argmax()) == 0)


# Each replaces one part of the judge with a plain stand-in.
WITHOUT: dict[str, dict[str, Any]] = {
    "fitted weights": {"engine.audit.judge.belief": softmax},
    "second opinion": {"engine.models.Models.reconsider": lambda *_: None},
    "topic check": {"engine.audit.alignment.absent_event": lambda *_: None},
    "softening": {"engine.audit.alignment.soften": lambda wording, _: wording},
    "graph": {"engine.evidence.survey.LocalGraph.leads": lambda *_, **__: []},
    "atomic claims": {"engine.audit.claims._shared_subject": lambda *_: None},
}


class Suite:
    def __init__(self, folder: Path, name: str) -> None:
        self._scorer = runpy.run_path(str(folder / "score.py"))
        self.name, kind, cases = name, name.partition("_")[0], cases_of(folder / "suites" / f"{name}.jsonl")
        self.results = [engine.to_json(engine.audit_citations(case["draft"], sources_of(case))) for case in cases]
        self.golds = [case["gold"] for case in cases]
        self.guesses = [self._scorer["prediction"](kind, result) for result in self.results]
        self.score, self.detail = self._scorer["measure"](kind, self.golds, self.guesses)
        self.not_a_claim = np.mean([c["verdict"] == "not_a_claim" for r in self.results for c in r["claims"]])

    def rated(self) -> Iterator[tuple[float, bool, bool]]:
        """For each case: the confidence of its worst verdict, whether that is right, and whether it is a pass."""
        for result, gold, guess in zip(self.results, self.golds, self.guesses, strict=True):
            worst = self._scorer["worst_verdict"](result)
            confidences = [c["confidence"] for c in result["claims"] if c["verdict"] == worst and c["confidence"]]
            if confidences:
                yield min(confidences), gold == guess, engine.Verdict(worst).passes


def calibration(suites: list[Suite]) -> str:
    confidence, right, passes = map(np.array, zip(*(row for suite in suites for row in suite.rated()), strict=True))
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    error = sum(abs((confidence - right)[bins == at].sum()) for at in range(BINS)) / len(right)
    less, more = np.array_split(right[np.argsort(confidence)], 2)
    sure = passes & (confidence >= engine.Settings().audit.confident)
    return (
        f"calibration error {error:.3f}; right in the more confident half {more.mean():.3f}, in the other "
        f"{less.mean():.3f}; confident passes right {right[sure].sum()} of {sure.sum()}, {sure.mean():.1%} of claims"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--parts", action="store_true", help="also score the judge without each of its parts")
    arguments = parser.parse_args()
    suites = [Suite(arguments.folder, name) for name in AUDIT + OTHERS]
    for suite in suites:
        print(f"{suite.name:16} {suite.score:.3f}  not_a_claim {suite.not_a_claim:.1%}  {suite.detail}")
    audit = suites[: len(AUDIT)]
    print(f"audit score {np.mean([suite.score for suite in audit]):.3f}\n{calibration(audit)}", flush=True)

    for part, stand_ins in WITHOUT.items() if arguments.parts else ():
        with ExitStack() as patches:
            # The cache of verdicts does not know of a stand-in.
            patches.enter_context(patch("engine.audit.recall.Recall.__call__", lambda *call: call[-1]()))
            for name, stand_in in stand_ins.items():
                patches.enter_context(patch(name, stand_in))
            scores = {name: Suite(arguments.folder, name).score for name in AUDIT + OTHERS}
        listed = ", ".join(f"{name} {score:.3f}" for name, score in scores.items())
        print(f"without {part}: audit score {np.mean([scores[name] for name in AUDIT]):.3f}; {listed}", flush=True)


if __name__ == "__main__":
    main()
