"""Repairing with no language model: how many overstated claims are softened, and whether a sound one ever changes.

    python -m benchmarks.repairing SUITES

SUITES holds suites/overclaim.jsonl. Each repair is printed, since only a reader can judge its grammar.
"""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

import engine
from benchmarks.suites import Case, cases_of, sources_of
from engine.evidence.extraction import findings_of
from engine.text.words import keywords
from engine.writing.checking import fails

OVERSTATED = Path(__file__).with_name("overstated.txt")


def invented_cases() -> list[Case]:
    lines = [line.split(" | ") for line in OVERSTATED.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    return [{"draft": claim, "sources": [{"id": "1", "text": source}]} for claim, source in lines]


def keeps_its_facts(before: str, after: str) -> bool:
    """Its events and its numbers, those of its citations among them."""
    events = " ".join(event.words for finding in findings_of(before) for event in (finding.head, finding.tail))
    same_numbers = sorted(re.findall(r"\d+", before)) == sorted(re.findall(r"\d+", after))
    return same_numbers and set(keywords(events)) <= set(keywords(after))


def measure(name: str, cases: Iterable[Case]) -> None:
    overstated = mended = sound = changed = 0
    for case in cases:
        before = engine.audit_citations(case["draft"], sources_of(case))
        after = engine.repair_draft(case["draft"], sources_of(case))
        untouchable = [claim for claim in before.claims if not fails(claim)]
        sound += len(untouchable)
        changed += sum(claim.text not in after.text for claim in untouchable)
        if count := sum(claim.verdict is engine.Verdict.OVERSTATED for claim in before.claims):
            supported = sum(claim.verdict is engine.Verdict.SUPPORTED for claim in after.claims)
            gained = supported - sum(claim.verdict is engine.Verdict.SUPPORTED for claim in before.claims)
            good = min(max(gained, 0), count) * keeps_its_facts(before.text, after.text)
            overstated, mended = overstated + count, mended + good
            remedies = [str(remedy) for repair in after.repairs for remedy in repair.remedies]
            print(f"{'ok  ' if good == count else 'MISS'} {remedies} {before.text}\n     {after.text}")
    print(f"{name}: {mended} of {overstated} overstated claims mended; {changed} of {sound} sound claims changed\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    measure("invented", invented_cases())
    measure("press releases", cases_of(folder / "suites" / "overclaim.jsonl"))


if __name__ == "__main__":
    main()
