"""Whether references are tied to the right files and bibliography entries.

python -m benchmarks.ties ../shared/documents
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from engine import Source, read_file, read_sources, read_text
from engine.audit.ties import tie_citations
from engine.text.titles import letters_of


@dataclass(frozen=True)
class Paper:
    """As its JATS XML describes it. `file` is empty for a work that the papers cite, which is in no file."""

    names: list[tuple[str, str]]
    title: str
    journal: str
    year: str
    doi: str
    file: str


def vancouver(paper: Paper) -> str:
    names = ", ".join(f"{family} {initials}" for family, initials in paper.names[:6])
    return f"{names}{', et al' * (len(paper.names) > 6)}. {paper.title}. {paper.journal}. {paper.year};5(2):1-9."


def apa(paper: Paper) -> str:
    *others, last = [f"{family}, {'. '.join(initials)}." for family, initials in paper.names]
    return (
        f"{', '.join([*others, '& ' * bool(others) + last])} ({paper.year}). {paper.title}. *{paper.journal}*, 5, 1–9."
    )


def gbt(paper: Paper) -> str:
    names = ", ".join(f"{family.upper()} {' '.join(initials)}" for family, initials in paper.names[:3])
    return f"{names}{', et al' * (len(paper.names) > 3)}. {paper.title}[J]. {paper.journal}, {paper.year}, 5(2): 1-9."


STYLES: dict[str, Callable[[Paper], str]] = {"Vancouver": vancouver, "APA": apa, "GB/T 7714": gbt}


def _text(element: ElementTree.Element, path: str) -> str:
    return " ".join("".join(next((found.itertext() for found in element.iterfind(path)), "")).split())


def _paper(element: ElementTree.Element, people: str, journal: str, doi: str, file: str) -> Paper:
    names = [
        (_text(name, "surname"), "".join(letter for letter in _text(name, "given-names") if letter.isupper()) or "A")
        for name in element.iterfind(people)
    ]
    return Paper(names, _text(element, ".//article-title").rstrip("."), journal, _text(element, ".//year"), doi, file)


def papers(documents: Path) -> tuple[list[Paper], list[Paper]]:
    """The seven papers, and the other works in their reference lists: many on the same subject, by the same authors."""
    own, cited = [], []
    for path in sorted(documents.glob("jats/*.xml")):
        article = ElementTree.parse(path).getroot()
        [meta] = article.iterfind("front/article-meta")
        doi, journal = _text(meta, "article-id[@pub-id-type='doi']"), _text(article, ".//journal-title")
        own.append(_paper(meta, ".//contrib[@contrib-type='author']/name", journal, doi, path.stem))
        cited += [_paper(ref, ".//name", _text(ref, ".//source"), "", "") for ref in article.iter("ref")]
    titles = {letters_of(paper.title) for paper in own}
    return own, [p for p in cited if p.names and p.title and p.year and letters_of(p.title) not in titles]


def outcomes(style: str, works: list[Paper], sources: dict[str, Source], with_doi: bool) -> Counter[str]:
    """`sources` are by the file's real name, which their ids do not tell."""
    entries = [STYLES[style](work) + f" https://doi.org/{work.doi}" * (with_doi and bool(work.doi)) for work in works]
    if style == "APA":
        markers = [f"({work.names[0][0]} et al., {work.year})" for work in works]
    else:
        markers = [f"[{number}]" for number in range(1, len(works) + 1)]
        entries = [f"{marker} {entry}" for marker, entry in zip(markers, entries, strict=True)]
    draft = read_text("\n\n".join([*(f"Basil helps {marker}." for marker in markers), "References", *entries]))
    ties = tie_citations(draft, list(sources.values()), {})
    counts: Counter[str] = Counter()
    for work, sentence in zip(works, draft.body, strict=True):
        tie = next(map(ties.get, sentence.citations), None)
        source, meant = tie.source if tie else None, sources[work.file].id if work.file else None
        counts[
            "wrong" if source and source != meant else "tied" if source else "missed" if meant else "left alone"
        ] += 1
    return counts


def meaningless(documents: Path) -> dict[str, Source]:
    files = sorted(documents.glob("papers/*.pdf"), reverse=True)
    return {file.stem: Source(f"download ({number})", read_file(file)) for number, file in enumerate(files, 1)}


def bibliography_entries(documents: Path) -> dict[str, str | None]:
    draft, sources = (
        read_file(documents / "drafts/microcystin.docx"),
        read_sources([documents / "drafts/microcystin.bib"]),
    )
    return {key: tie.entry for key, tie in tie_citations(draft, sources, {}).items()}


def main(documents: Path) -> None:
    (own, cited), sources = papers(documents), meaningless(documents)
    for style in STYLES:
        print(f"{style}, with DOIs:", dict(outcomes(style, own, sources, with_doi=True)))
        print(f"{style}, without:", dict(outcomes(style, own, sources, with_doi=False)))
        print(f"{style}, {len(cited)} other works:", dict(outcomes(style, cited, sources, with_doi=False)))
    for key, entry in bibliography_entries(documents).items():
        print(f"microcystin.docx: {key} -> {entry}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
