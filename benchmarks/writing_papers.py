"""Writing a review of real papers: its claims, and what the loop does for a model.

    python -m benchmarks.writing_papers SOURCES TOPIC [--model M]

The review is printed, to be read. No cached reply is used.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import engine
from benchmarks.timing import cold_home
from engine.audit.report import Claim
from engine.writing.trace import Author


def passing(claims: Sequence[Claim]) -> str:
    return f"{sum(claim.verdict.passes for claim in claims)} of {len(claims)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path)
    parser.add_argument("topic")
    parser.add_argument("--model")
    options = parser.parse_args()

    with cold_home():
        review = engine.write_review(options.topic, engine.read_sources([options.sources]), model=options.model)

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


if __name__ == "__main__":
    main()
