"""Auditing a few sentences on their own, as they would be audited inside their draft."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from engine.audit.auditing import Auditor
from engine.audit.claims import statements_of
from engine.audit.report import Claim, Tie, Verdict
from engine.core.document import Marker, Passage, Sentence
from engine.core.settings import Settings
from engine.evidence.curation import Curation
from engine.matching.shelf import Shelf
from engine.models import Writers
from engine.text.markers import find_markers
from engine.text.sentences import split_sentences
from engine.text.words import keywords
from engine.writing.citations import Citation, Citations

_TERM = re.compile(r"(?<![A-Za-z])[a-z]*[A-Z][a-z]?[A-Z][A-Za-z]*")


@dataclass(frozen=True, slots=True)
class Checked:
    """A claim with its verdict, its wording as the judge read it, and the markers that lie inside it."""

    claim: Claim
    wording: str
    markers: tuple[Marker, ...]


def is_firm(claim: Claim) -> bool:
    """The bar for words that we wrote: a pass that rests on shared words alone will not do."""
    return claim.verdict.passes and claim.deciding is not None and claim.deciding.entailed


def fails(claim: Claim) -> bool:
    return not claim.verdict.passes and claim.verdict not in (Verdict.UNCHECKED, Verdict.NOT_A_CLAIM)


def sentences_in(text: str, keys: Collection[str]) -> Iterator[Sentence]:
    markers = find_markers(text, keys)
    for start, end in split_sentences(text, markers):
        own = tuple(marker for marker in markers if start <= marker.start and marker.end <= end)
        yield Sentence(text[start:end], start, end, markers=own)


class Checker:
    """`told_elsewhere` holds the passages that other subsections of a review rest on."""

    def __init__(
        self,
        citations: Citations,
        shelf: Shelf,
        models: Writers,
        settings: Settings,
        curation: Curation | None,
        told_elsewhere: Collection[Passage] = (),
    ) -> None:
        self.citations, self.shelf, self.models, self.settings = citations, shelf, models, settings
        self._curation, self._told_elsewhere = curation, told_elsewhere
        self._auditors: dict[tuple[Tie, ...], Auditor] = {}
        self._checked: dict[object, list[Checked]] = {}

    def check(self, text: str, offered: Citation | None = None) -> list[Checked]:
        """`offered` is a citation that the text may use, though it has not been taken yet."""
        ties = self.citations.ties | ({offered.key: Tie(offered.key, offered.source, "")} if offered else {})
        sentences = list(sentences_in(text, ties))
        for key in (key for sentence in sentences for key in sentence.citations):
            ties.setdefault(key, Tie(key, None, "no source matches it"))
        held = tuple(ties.values())
        if (text, held) not in self._checked:
            if held not in self._auditors:
                self._auditors[held] = Auditor(ties, self.shelf, self.models, self.settings, self._curation)
            self._checked[text, held] = [
                Checked(
                    self._doubted(
                        self._auditors[held].claim(statement, text[statement.start : statement.end]), statement.wording
                    ),
                    statement.wording,
                    tuple(marker for marker in sentence.markers if statement.start <= marker.start < statement.end),
                )
                for sentence in sentences
                for statement in statements_of(sentence)
            ]
        return self._checked[text, held]

    def _doubted(self, claim: Claim, wording: str) -> Claim:
        """A claim that passes, but would not do as words of our own, is no longer firm."""
        if claim.deciding and claim.verdict.passes and (doubt := next(self._doubts(claim, wording), None)):
            return replace(claim, deciding=replace(claim.deciding, entailed=False), warnings=(doubt, *claim.warnings))
        return claim

    def _doubts(self, claim: Claim, wording: str) -> Iterator[str]:
        # The judge reads one acronym as much like another, so a model could swap two extracts or two genes.
        cited = [self.shelf.indexes[name] for name in claim.citations if name in self.shelf.indexes]
        for term in _TERM.findall(wording):
            if not any(index.vocabulary.issuperset(keywords(term)) for index in cited):
                yield f"The cited source never names “{term}”."
        if claim.evidence[0] in self._told_elsewhere:
            yield "This finding belongs to another subsection."
