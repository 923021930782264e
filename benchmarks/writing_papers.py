"""Writing a review of real papers: its claims, what the loop does for a model, time outside the models, and memory.

    python -m benchmarks.writing_papers SOURCES TOPIC [--model M]

The review is printed, to be read. No cached reply is used.
"""

import argparse
import resource
import time
from collections.abc import Sequence
from pathlib import Path

import engine
from benchmarks.timing import Stopwatch, cold_home
from engine.audit.report import Claim
from engine.models import hub
from engine.models.causal import CausalModel
from engine.models.chat import remote
from engine.models.memo import Memo
from engine.writing.trace import Author


def passing(claims: Sequence[Claim]) -> str:
    return f"{sum(claim.verdict.passes for claim in claims)} of {len(claims)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path)
    parser.add_argument("topic")
    parser.add_argument("--model")
    options = parser.parse_args()

    loading = Stopwatch(hub, "_load")
    models = [(Memo, "_compute"), (CausalModel, "reply"), (CausalModel, "perplexity"), (remote, "_sent")]
    running = [Stopwatch(*function) for function in models]
    with cold_home():
        started = time.perf_counter()
        review = engine.write_review(options.topic, engine.read_sources([options.sources]), model=options.model)
        seconds = time.perf_counter() - started

    claims = [claim for claim in review.claims if claim.verdict is not engine.Verdict.NOT_A_CLAIM]
    sources = {source for claim in claims for source in claim.citations}
    print(review.text, *review.warnings, sep="\n")
    passages = {passage for claim in claims for passage in claim.evidence[:1]}
    print(f"claims that pass: {passing(claims)}, on {len(passages)} passages of {len(sources)} sources")
    if options.model:
        drafts = [c for s in review.sections for c in s.candidates if c.author is Author.MODEL and c.parent is None]
        chosen = [s.candidates[s.chosen] for s in review.sections if s.chosen is not None]
        print(f"the model's claims that pass before the loop: {passing([k for c in drafts for k in c.claims])}")
        print(f"subsections in the model's words: {sum(c.author is Author.MODEL for c in chosen)} of {len(chosen)}")
    outside = seconds - loading.seconds - sum(watch.seconds for watch in running)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(
        f"outside the models {outside / seconds:.0%}, loading them {loading.seconds / seconds:.0%}; peak {peak:.1f} GB"
    )


if __name__ == "__main__":
    main()
