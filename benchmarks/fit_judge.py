"""Rebuild assets/judge.json from labelled claims.

    python -m benchmarks.fit_judge FOLDER

FOLDER holds flag_papers.jsonl, verdict_covid.jsonl and cite_covid.jsonl: the fitting data, and never the suites.
"""

import argparse
import json
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import engine
from benchmarks.suites import cases_of, sources_of
from engine.audit.belief import WEIGHTS_FILE, Signals, aligned_signals, contradict_signals
from engine.audit.claims import statements_of
from engine.audit.figures import check_figures
from engine.audit.retrieval import Evidence, gather
from engine.audit.wording import assertion
from engine.matching.index import SourceIndex
from engine.models import Models
from engine.models.memo import Rows

# How much each set counts, whatever its size. The last two pair a claim with a source that it does not cite.
SHARES = {"papers": 1.0, "news": 0.5, "other paper": 0.15, "other abstract": 0.15}
# Papers give only five sentences of the cited work, which makes accurate citations look worse than they are.
ACCURATE_COUNTS = 1.2
FLAGGED_COUNTS = 0.2
MISMATCHED_PAPERS = 200
RIDGE = 1e-4


@dataclass(frozen=True)
class Example:
    kind: str
    label: str
    claim: str
    evidence: Evidence
    logits: Rows

    @property
    def is_aligned(self) -> bool:
        return self.label in ("pass", "supported")


def labelled(folder: Path) -> Iterator[tuple[str, str, str, str]]:
    """The set, the label, the draft and the source's text."""
    papers = cases_of(folder / "flag_papers.jsonl")
    random.Random(0).shuffle(papers)
    for kind, cases in (("papers", papers), ("news", cases_of(folder / "verdict_covid.jsonl"))):
        yield from ((kind, case["gold"], case["draft"], case["sources"][0]["text"]) for case in cases)
    for case, other in zip(papers[:MISMATCHED_PAPERS], papers[MISMATCHED_PAPERS:], strict=False):
        yield "other paper", "unsupported", case["draft"], other["sources"][0]["text"]
    for case in cases_of(folder / "cite_covid.jsonl"):
        text = next(text for source, text in sources_of(case).items() if source not in case["gold"])
        yield "other abstract", "unsupported", case["draft"], text


def examples_of(folder: Path) -> Iterator[Example]:
    """Drafts of one claim only, since a label does not say which of several it is about."""
    settings = engine.Settings()
    models = Models(settings)
    for kind, label, draft, text in labelled(folder):
        statements = [statement for sentence in engine.read_text(draft).body for statement in statements_of(sentence)]
        source = SourceIndex("1", engine.read_text(text), models)
        if len(statements) == 1 and source.sentences:
            claim = assertion(statements[0].wording)
            evidence = gather(claim, source, settings.audit.evidence_sentences)
            claim = check_figures(claim, [excerpt.wording for excerpt in evidence.excerpts], []).harmonised
            yield Example(kind, label, claim, evidence, models.entail([(evidence.premise, claim)], False)[0])


def fit(
    examples: Sequence[Example],
    signals: Callable[[str, Evidence, Rows], Signals],
    holds: Sequence[bool],
    counts: Sequence[float],
) -> dict[str, float]:
    """Logistic regression, with each weight held to the sign that makes sense."""
    rows = [signals(example.claim, example.evidence, example.logits) for example in examples]
    names = list(rows[0])
    signed = np.array([list(row.values()) for row in rows]) * np.where(holds, 1, -1)[:, None]

    def loss(weights: Rows) -> float:
        return float(np.average(np.logaddexp(0, -signed @ weights), weights=counts) + RIDGE * weights @ weights)

    bounds = [(None, None) if "bias" in name else (None, 0) if "objection" in name else (0, None) for name in names]
    weights = minimize(loss, np.zeros(len(names)), bounds=bounds).x
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    examples = list(examples_of(parser.parse_args().folder))
    share = {kind: SHARES[kind] / sum(example.kind == kind for example in examples) for kind in SHARES}
    counts = [share[example.kind] * (ACCURATE_COUNTS if example.is_aligned else 1) for example in examples]
    # News labelled "unsupported" is often plainly contradicted. A flagged paper seldom is.
    clear = [e for e in examples if not e.is_aligned and (e.kind, e.label) != ("news", "unsupported")]
    clear_counts = [FLAGGED_COUNTS if example.label == "flag" else 1 for example in clear]
    weights = {
        "aligned": fit(examples, aligned_signals, [example.is_aligned for example in examples], counts),
        "contradict": fit(clear, contradict_signals, [e.label == "contradicted" for e in clear], clear_counts),
    }
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    print(f"{len(examples)} claims fitted; the weights are in {WEIGHTS_FILE.name}.")


if __name__ == "__main__":
    main()
