"""The ways in which a failing claim could be mended, least drastic first. None is trusted until it is audited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.audit.report import Pair, Verdict
from engine.audit.wording import assertion, opening_frame
from engine.core.document import Passage, Source
from engine.core.errors import ChatError
from engine.evidence.extraction import findings_of, reporting_sentences
from engine.evidence.relation import Commitment
from engine.evidence.softening import soften
from engine.evidence.stance import stance_of
from engine.matching.passages import Excerpt
from engine.models.chat import Chat
from engine.text.abbreviations import abbreviations
from engine.text.edits import distance
from engine.text.quantities import quantities
from engine.text.verbs import auxiliaries, verb_forms
from engine.text.words import is_chinese, keywords
from engine.writing import retelling, splicing
from engine.writing.checking import Checked, Checker
from engine.writing.citations import Citation
from engine.writing.model_text import corrected
from engine.writing.proposal import Remedy
from engine.writing.searching import Search


class _Likeness(NamedTuple):
    """How alike a claim and a source's sentence must be for the one to be rewritten from the other."""

    cosine: float
    keywords: float


_SAME_SUBJECT, _SAME_POINT = _Likeness(0.45, 0.3), _Likeness(0.65, 0.55)
_LEAST_OLD = 0.3
"""Of a rewrite's keywords, the share that the claim had. With less, it makes another point."""
_CLAUSE = re.compile(r",? (?:and|but|while|because) |, (?:which|\w+ing) |，(?=[并且还从也])")


@dataclass(frozen=True, slots=True)
class Attempt:
    text: str
    remedies: tuple[Remedy, ...]
    citation: Citation | None = None


class Remedies:
    """For one claim of one sentence. `writer` offers a wording of its own, and `searches` gains each query sent."""

    def __init__(self, text: str, part: Checked, checker: Checker, search: Search, writer: Chat | None) -> None:
        self._text, self._part, self._claim = text, part, part.claim
        self._checker, self._search, self._writer = checker, search, writer
        self.searches: list[str] = []
        self.searched_library = False

    def __iter__(self) -> Iterator[Attempt]:
        """Lazily, so that no search runs once a smaller edit has passed."""
        claim = self._claim
        if claim.verdict is Verdict.OVERSTATED:
            yield from self._smallest_first([*_softened(self._text, self._part), *self._by_model()])
            yield from self._recited()
            yield from self._rewritten()
        elif claim.verdict is Verdict.CONTRADICTED and claim.reason != "number":
            # Never another citation alone, which would hide that the sources disagree.
            yield from self._disputed()
            yield from self._smallest_first([*self._by_model(), *self._rewritten()])
        elif claim.verdict.passes:
            yield from self._rewritten()
        else:
            yield from self._mended_in_place()
            yield from self._recited()
            yield from self._smallest_first([*self._by_model(), *self._rewritten()])
            if claim.reason != "number" and (query := self._search.abroad(self._part.wording)):
                self.searches.append(query)
                yield from self._recited()

    def _smallest_first(self, attempts: list[Attempt]) -> list[Attempt]:
        """A second softening goes further than the evidence asks, so it waits for the first."""
        first = [a for a in attempts if a.remedies != (Remedy.SOFTEN,) or a is attempts[0]]
        return sorted(first, key=lambda a: distance(self._text, a.text)) + [a for a in attempts if a not in first]

    def _reworded(self, wording: str, remedy: Remedy) -> Iterator[Attempt]:
        if text := splicing.reworded(self._text, self._part, wording):
            yield Attempt(text, (remedy,))

    def _mended_in_place(self) -> Iterator[Attempt]:
        wording, pair = self._part.wording, self._claim.deciding
        if pair and pair.figures and pair.reason == "number":
            wrong, right = pair.figures
            for number in (n for n in quantities(wording) if wording[n.start : n.end] == wrong):
                yield from self._reworded(wording[: number.start] + right + wording[number.end :], Remedy.FIGURE)
        if self._claim.reason == "quotation" and not retelling.WRITING("<speech>|<first_person>").search(wording):
            yield from self._reworded(re.sub(r"[\"“”「」]|(?<!\w)['‘]|['’](?!\w)", "", wording), Remedy.UNQUOTE)

    def _recited(self) -> Iterator[Attempt]:
        self.searched_library = True
        sources = self._search.in_library(self._part.wording, self._claim.citations)
        if better := self._claim.better_citation:
            sources.insert(0, self._checker.shelf.sources[better.source])
        too_strong = []
        for source in {source.id: source for source in sources}.values():
            citation = self._checker.citations.of(source)
            if text := splicing.recited(self._text, self._part, citation.marker):
                yield Attempt(text, (Remedy.CITE,), citation)
                too_strong += [
                    Attempt(softer.text, (Remedy.CITE, Remedy.SOFTEN), citation)
                    for part in self._checker.check(text, citation)
                    if part.claim.start == self._claim.start and part.claim.verdict is Verdict.OVERSTATED
                    for softer in _softened(text, part)
                ]
        yield from too_strong

    def _by_model(self) -> Iterator[Attempt]:
        pair, wording = self._claim.deciding, self._part.wording
        if not (self._writer and pair and pair.evidence):
            return
        evidence = [excerpt.wording for excerpt in map(self._excerpt, pair.evidence)]
        try:
            offered = corrected(self._writer, wording, self._claim.explanation, evidence)
        except ChatError:
            return  # The job's result tells of the fault.
        if self._keeps_the_point(offered, pair):
            yield from self._reworded(retelling.as_text(offered), Remedy.MODEL)

    def _keeps_the_point(self, offered: str, pair: Pair) -> bool:
        """A model can get a claim past the audit by changing the subject, or by hiding its cue."""
        wording = self._part.wording
        if _share_kept(assertion(wording), offered) < _SAME_POINT.keywords:
            return False
        if self._claim.verdict is not Verdict.OVERSTATED:
            return True
        stance, same_numbers = stance_of(offered), re.findall(r"\d+", offered) == re.findall(r"\d+", wording)
        allowed = pair.source_stance
        return bool(same_numbers and stance and allowed and stance.commitment.rank <= allowed.commitment.rank)

    def _rewritten(self) -> Iterator[Attempt]:
        # It is no part of what failed.
        frame = opening_frame(self._part.wording)
        for passage in self._on_the_point():
            clause, source = self._retold(passage)
            opening = retelling.continuing(clause, source.document)
            if frame and (text := splicing.reworded(self._text, self._part, frame + opening)):
                yield Attempt(text, (Remedy.REWRITE,))
            if self._part.markers and splicing.recited(self._text, self._part, ""):
                yield Attempt(splicing.replaced(self._text, self._part, clause, opening), (Remedy.REWRITE,))
            citation = self._checker.citations.of(source)
            text = splicing.replaced(self._text, self._part, clause, opening, citation.marker)
            yield Attempt(text, (Remedy.REWRITE,), citation)

    def _disputed(self) -> Iterator[Attempt]:
        """One source backs the claim, and the cited one denies it: say both."""
        backing = [pair.source for pair in self._claim.pairs if pair.verdict.passes]
        backing += [self._claim.better_citation.source] if self._claim.better_citation else []
        for name in backing[:1]:
            citation = self._checker.citations.of(self._checker.shelf.sources[name])
            kept = splicing.recited(self._text, self._part, citation.marker)
            for passage in self._on_the_point()[:1] if kept else ():
                clause, source = self._retold(passage)
                other = retelling.cited(
                    retelling.continuing(clause, source.document), self._checker.citations.of(source).marker
                )
                however = retelling.phrases(is_chinese(clause))["however"]
                yield Attempt(retelling.joined([str(kept), however + other]), (Remedy.DISPUTE,), citation)

    def _on_the_point(self) -> list[Passage]:
        """The passages that speak of what the claim does. Another finding in its place would be no repair."""
        wording, passages = self._part.wording, list(filter(self._is_a_finding, self._claim.evidence))
        if not passages:
            return []
        claim, clauses = assertion(wording), [self._retold(passage)[0] for passage in passages]
        vectors = self._checker.models.embed([claim, *clauses], any(map(is_chinese, [claim, *clauses])))
        causes = [finding.head.words for finding in findings_of(claim)]
        # A conflict shows by itself that the two speak of one thing.
        conflicts = self._claim.verdict is Verdict.CONTRADICTED or self._claim.reason == "scope"
        needed = [_SAME_SUBJECT if conflicts and p == self._claim.evidence[0] else _SAME_POINT for p in passages]
        return [
            passage
            for passage, clause, cosine, bar in zip(passages, clauses, vectors[1:] @ vectors[0], needed, strict=True)
            if cosine >= bar.cosine and _share_kept(claim, clause) >= bar.keywords
            if _share_kept(clause, claim) >= _LEAST_OLD
            # What a paper says of one diet is no repair for a claim about another.
            if not causes or (stance_of(clause) and any(_share_kept(cause, clause) > 0.5 for cause in causes))
        ]

    def _is_a_finding(self, passage: Passage) -> bool:
        """Not an aim, a step of the method, or a sentence that needs its paper around it."""
        document, excerpt = self._checker.shelf.indexes[passage.source].document, self._excerpt(passage)
        whole = retelling.cited(retelling.retold(excerpt, document), "")
        return retelling.stands_alone(whole) and excerpt in reporting_sentences(passage.source, document)

    def _retold(self, passage: Passage) -> tuple[str, Source]:
        source, document = (
            self._checker.shelf.sources[passage.source],
            self._checker.shelf.indexes[passage.source].document,
        )
        clause = retelling.retold(self._excerpt(passage), document)
        return retelling.as_text(retelling.spelled_out(clause, abbreviations(document.text), self._text)), source

    def _excerpt(self, passage: Passage) -> Excerpt:
        """A row of a table is none of the source's sentences."""
        sentences = self._checker.shelf.indexes[passage.source].sentences
        return next((e for e in sentences if e.passage == passage), Excerpt(passage, passage.text, -1))


def _share_kept(claim: str, wording: str) -> float:
    wanted = set(keywords(claim))
    return len(wanted.intersection(keywords(wording))) / max(len(wanted), 1)


def trimmed(text: str, part: Checked) -> Iterator[Attempt]:
    """The claim without its last clauses, for one whose first half is sound."""
    for joint in reversed(list(_CLAUSE.finditer(part.wording))):
        stop, following = retelling.FULL_STOP.search(part.wording), part.wording[joint.end() :].partition(" ")[0]
        # "And" may as well join two nouns.
        if joint[0].endswith("and ") and following not in verb_forms() and following not in auxiliaries():
            continue
        if stop and (shorter := splicing.reworded(text, part, part.wording[: joint.start()] + stop[0])):
            yield Attempt(shorter, (Remedy.DELETE,))


def _softened(text: str, part: Checked) -> Iterator[Attempt]:
    """At the source's strength, and then at each weaker one."""
    stance = part.claim.deciding.source_stance if part.claim.deciding else None
    if stance is None:
        return
    weaker = (level for level in reversed(Commitment) if 0 < level.rank < stance.commitment.rank)
    for level in (stance.commitment, *weaker):
        if softer := splicing.reworded(text, part, soften(part.wording, level)):
            yield Attempt(softer, (Remedy.SOFTEN,))
