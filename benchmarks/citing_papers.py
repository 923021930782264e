"""Citing against real papers: their own abstracts, and inventions.

    python -m benchmarks.citing_papers FOLDER

FOLDER holds papers/NAME.pdf, and each paper's JATS twin as jats/NAME.xml.
"""

import argparse
from pathlib import Path
from xml.etree import ElementTree

import engine

UNCITABLE = Path(__file__).with_name("uncitable.txt")


def abstract_sentences(folder: Path) -> list[tuple[str, str]]:
    """Each sentence of each abstract, with the id of its paper."""
    return [
        (twin.stem, sentence.text)
        for twin in sorted(folder.glob("jats/*.xml"))
        for paragraph in ElementTree.parse(twin).iterfind(".//article-meta/abstract//p")
        for sentence in engine.read_text(" ".join("".join(paragraph.itertext()).split())).body
    ]


def inventions() -> list[str]:
    return [line for line in UNCITABLE.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]


def citations(sentences: list[str], sources: list[engine.Source]) -> list[tuple[str, ...]]:
    cited = [claim.citations for claim in engine.add_citations("\n\n".join(sentences), sources).claims]
    if len(cited) != len(sentences):
        raise SystemExit("The draft did not split back into its sentences.")
    return cited


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    papers, sentences = zip(*abstract_sentences(folder), strict=True)

    sources = engine.read_sources([folder / "papers"])
    found = citations(list(sentences), sources)
    missed = [
        s for paper, s, cited in zip(papers, sentences, found, strict=True) if paper not in cited or len(cited) > 3
    ]
    print(
        f"abstract sentences that cite their own paper: {len(found) - len(missed)} of {len(found)}", *missed, sep="\n  "
    )

    uncitable = inventions()
    wrong = [s for s, cited in zip(uncitable, citations(uncitable, sources), strict=True) if cited]
    print(f"inventions left uncited: {len(uncitable) - len(wrong)} of {len(uncitable)}", *wrong, sep="\n  ")


if __name__ == "__main__":
    main()
