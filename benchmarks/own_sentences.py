"""Auditing against real papers: their own sentences, each cited to its paper, and the memory that this takes.

    python -m benchmarks.own_sentences FOLDER

FOLDER holds papers/NAME.pdf, and each paper's JATS twin as jats/NAME.xml.
"""

import argparse
import resource
from pathlib import Path

import engine
from benchmarks.papers import abstract_sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    # The sentences come from the twin, so that a fault in reading the PDF shows.
    sentences = abstract_sentences(folder)
    draft = "\n\n".join(f"{sentence.rstrip('.')} [@{paper}]." for paper, sentence in sentences)
    claims = engine.audit_citations(draft, engine.read_sources([folder / "papers"])).claims
    failed = [f"{claim.verdict}: {claim.text}" for claim in claims if not claim.verdict.passes]
    print(
        f"{len(claims) - len(failed)} of {len(claims)} claims pass, in {len(sentences)} sentences", *failed, sep="\n  "
    )
    print(f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    main()
