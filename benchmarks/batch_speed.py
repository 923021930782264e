"""`batch` with cold caches against the suites' baseline, and its memory as the file of cases grows.

    python -m benchmarks.batch_speed FOLDER

FOLDER holds baselines.py and suites/.
"""

import json
import sys
from pathlib import Path

from benchmarks.timing import cold_home, cost_of

SIZES = (500, 5000)


def main(folder: Path, home: Path) -> None:
    suite, output = folder / "suites/verdict_covid.jsonl", ("--output", home / "results.jsonl")
    batch = (sys.executable, "-m", "engine", "batch")
    ours, plain = (
        cost_of(*batch, suite, *output),
        cost_of(sys.executable, folder / "baselines.py", "batch", suite, *output),
    )
    print(f"{ours.seconds:.0f} s against the baseline's {plain.seconds:.0f} s: {ours.seconds / plain.seconds:.2f}")
    print(f"peak {ours.gigabytes:.1f} GB", flush=True)

    # No two lines are alike. A short claim that its source has word for word is quick to judge.
    peaks = []
    for size in SIZES:
        with (home / "cases.jsonl").open("w", encoding="utf-8") as file:
            for at in range(size):
                claim = f"Site {size + at} reported delays"
                source = {"id": "1", "text": f"{claim}. Its staff had left in week {at}."}
                line = {"id": at, "task": "audit", "draft": f"{claim} [1].", "sources": [source]}
                print(json.dumps(line), file=file)
        peaks.append(cost_of(*batch, home / "cases.jsonl", *output).gigabytes)
    print(f"peak memory of {SIZES[1]} lines over that of {SIZES[0]}: {peaks[1] / peaks[0]:.2f}")


if __name__ == "__main__":
    with cold_home() as data:
        main(Path(sys.argv[1]), data)
