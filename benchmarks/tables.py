"""Whether a table backs a claim with the right figure, and does not back it with a neighbour's.

python -m benchmarks.tables ../shared/documents
"""

import sys
from collections import Counter
from pathlib import Path

from engine import Source, audit_citations, read_file

CLAIMS = Path(__file__).with_name("table_claims.txt")


def main(documents: Path) -> None:
    lines = [line.split(" | ") for line in CLAIMS.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    for pattern in ("papers/{}.pdf", "jats/{}.xml"):
        sources = [Source(name, read_file(documents / pattern.format(name))) for name in {line[0] for line in lines}]
        for kind, place in (("right", 2), ("a neighbour's", 3)):
            draft = "\n\n".join(f"{line[1].format(line[place])[:-1]} [@{line[0]}]." for line in lines)
            claims = audit_citations(draft, sources).claims
            print(f"{pattern}, {kind} figure:", dict(Counter(claim.verdict.value for claim in claims)))
            for claim in claims:
                if claim.verdict.passes != (kind == "right"):
                    print(f"    {claim.verdict}: {claim.text} {claim.explanation}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
