"""Auditing against real papers: their own sentences, and inventions that cite them all.

    python -m benchmarks.auditing_papers FOLDER

FOLDER holds papers/NAME.pdf, and each paper's JATS twin as jats/NAME.xml.
"""

import argparse
from pathlib import Path

import engine
from benchmarks.citing_papers import abstract_sentences, inventions


def show(name: str, cited: list[tuple[str, str]], sources: list[engine.Source], *, should_pass: bool) -> None:
    draft = "\n\n".join(f"{sentence.rstrip('.')} [@{keys}]." for keys, sentence in cited)
    claims = engine.audit_citations(draft, sources).claims
    wrong = [f"{c.verdict} {c.confidence}: {c.text}" for c in claims if c.verdict.passes != should_pass]
    print(f"{name}: {len(claims) - len(wrong)} of {len(claims)}", *wrong, sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    sources = engine.read_sources([folder / "papers"])
    # The sentences come from the twin, so that a fault in reading the PDF shows.
    show("own claims that pass", abstract_sentences(folder), sources, should_pass=True)
    every_paper = "; @".join(source.id for source in sources)
    show("inventions that fail", [(every_paper, sentence) for sentence in inventions()], sources, should_pass=False)


if __name__ == "__main__":
    main()
