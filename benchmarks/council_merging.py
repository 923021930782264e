"""How often the council joins two answers that mean the same, and two that do not.

python -m benchmarks.council_merging
"""

import re
from collections import Counter
from pathlib import Path

from engine.core.settings import Settings
from engine.council.merging import Merger
from engine.models import Models


def main() -> None:
    models, pairs, joined = Models(Settings()), Counter[str](), Counter[str]()
    for line in Path(__file__).with_name("answer_pairs.txt").read_text(encoding="utf-8").splitlines()[1:]:
        first, sign, second = re.split(" ([=/]) ", line)
        pairs[sign] += 1
        joined[sign] += Merger("Which?", (), models).place([first, second])[1][1] == 0
    print(f"joined: {joined['=']} of {pairs['=']} that are the same, {joined['/']} of {pairs['/']} that differ")


if __name__ == "__main__":
    main()
