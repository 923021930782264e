"""One subsection: generate, audit, score and refine, until a paragraph is sound."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.audit.report import Claim, Verdict
from engine.core.errors import ChatError, ModelError
from engine.text.markers import without_markers
from engine.text.words import is_chinese
from engine.writing import composing, scoring
from engine.writing.checking import Checker, is_firm, sentences_in
from engine.writing.mending import Mender
from engine.writing.model_text import drafted, without_repeats
from engine.writing.outline import Subsection
from engine.writing.points import Point
from engine.writing.proposal import Proposal
from engine.writing.retelling import cited, joined
from engine.writing.searching import Search
from engine.writing.trace import Author, Candidate, Section


class SectionLoop:
    """Iterating gives the section after each new candidate, and last of all finished."""

    def __init__(self, topic: str, plan: Subsection, points: Sequence[Point], checker: Checker, search: Search) -> None:
        self._topic, self._points, self._checker = topic, points, checker
        self._settings = checker.settings.writing
        self._told = composing.selected(points, self._settings, self._holds)
        self._mender = Mender(checker, search, None, _is_faulty)
        self._section = Section(plan, disputed=any(point.side is not None for point in self._told))

    def __iter__(self) -> Iterator[Section]:
        to_refine: int | None = None
        for number in range(1, self._settings.rounds + 1) if self._told else ():
            first = len(self._candidates)
            if to_refine is not None:
                yield self._refine(to_refine, number, self._mender)
            if not self._is_good_enough():
                yield from self._generate(number)
            unsound = [at for at in range(first, len(self._candidates)) if not scoring.is_sound(self._candidates[at])]
            to_refine = self._worth_refining(unsound)
            if to_refine is None and self._is_good_enough():
                break
        if self._best_sound() is None:
            failing = scoring.best(self._candidates, range(len(self._candidates)))
            if failing is not None:
                yield self._refine(failing, self._candidates[-1].round, None)
        yield replace(self._section, chosen=self._best_sound(), finished=True)

    @property
    def _candidates(self) -> tuple[Candidate, ...]:
        return self._section.candidates

    def _holds(self, point: Point) -> bool:
        """Retelling can spoil a sentence, so each is audited alone before a paragraph is built on it."""
        citation = self._checker.citations.of(self._checker.shelf.sources[point.source])
        return all(is_firm(part.claim) for part in self._checker.check(cited(point.wording, citation.marker), citation))

    def _best_sound(self) -> int | None:
        sound = [at for at, candidate in enumerate(self._candidates) if scoring.is_sound(candidate)]
        return scoring.best(self._candidates, sound)

    def _is_good_enough(self) -> bool:
        at = self._best_sound()
        best = None if at is None else self._candidates[at]
        return best is not None and not best.too_thin and best.composite >= self._settings.good_enough

    def _worth_refining(self, unsound: Sequence[int]) -> int | None:
        """The copied paragraph nearly always passes, and must not end the loop before a model's has had its turn."""
        if not self._is_good_enough():
            return scoring.best(self._candidates, unsound)
        if any(c.author is Author.MODEL and scoring.is_sound(c) and not c.too_thin for c in self._candidates):
            return None
        models = [at for at in unsound if self._candidates[at].author is Author.MODEL]
        hopeful = [at for at in models if 2 * len(self._candidates[at].claims) >= len(self._told)]
        return scoring.best(self._candidates, hopeful)

    def _generate(self, number: int) -> Iterator[Section]:
        checker, count = self._checker, self._settings.candidates
        for sample in range((number - 1) * count, number * count):
            if sample % count and (candidate := self._by_model(number, sample)):
                yield candidate
                continue
            others = composing.variant(self._told, self._points, sample)
            points = [new if self._holds(new) else old for new, old in zip(others, self._told, strict=True)]
            text = composing.composed(points, checker.shelf, checker.citations, sample)
            if all(text != candidate.text for candidate in self._candidates):
                yield self._add(Candidate(number, Author.EVIDENCE, text, (), None, False))

    def _by_model(self, number: int, sample: int) -> Section | None:
        checker = self._checker
        if checker.models.writer is None:
            return None
        keys = [checker.citations.of(checker.shelf.sources[point.source]).key for point in self._told]
        findings = list(zip(keys, composing.briefed(self._told, checker.shelf), strict=True))
        try:
            paragraph = drafted(checker.models.writer, f"{self._topic}: {self._section.plan.heading}", findings, sample)
        except ChatError as fault:
            self._note(f"{fault} A paragraph built from the evidence took the model's place.")
            return None
        return self._add(Candidate(number, Author.MODEL, paragraph.text, (), None, False, paragraph.stripped))

    def _refine(self, parent: int, number: int, mender: Mender | None) -> Section:
        """With no mender, the failing claims are simply deleted."""
        candidate = self._candidates[parent]
        sources = {source for claim in candidate.claims for source in claim.citations}
        sentences, changes = [], list[Proposal]()

        def within_budget(source: str) -> bool:
            return source in sources or len(sources) < self._settings.source_budget

        for sentence in sentences_in(candidate.text, self._checker.citations.ties):
            text, start = sentence.text, sentence.start
            change = mender.mend(text, start, within_budget) if mender else self._mender.delete(text, start)
            sentences.append(change.after if change else text)
            changes += [change] if change else []
            sources.update(citation.source for citation in (change.citations if change else ()))
        text = joined(without_repeats(list(filter(None, sentences))))
        return self._add(Candidate(number, candidate.author, text, (), None, False, (), parent, tuple(changes)))

    def _add(self, candidate: Candidate) -> Section:
        checker = self._checker
        claims = tuple(p.claim for p in checker.check(candidate.text) if p.claim.verdict is not Verdict.NOT_A_CLAIM)
        audited = replace(
            candidate, claims=claims, perplexity=self._perplexity(candidate.text), too_thin=self._is_thin(claims)
        )
        self._section = replace(
            self._section,
            candidates=scoring.scored([*self._candidates, audited], self._settings),
            citations=checker.citations.added,
        )
        return self._section

    def _is_thin(self, claims: Sequence[Claim]) -> bool:
        """A mean score would favour one safe sentence over a whole paragraph, and one side of a dispute over both."""
        used = {source for claim in claims for source in claim.citations}
        sources = {point.source for point in self._told}
        rests_on = {passage for claim in claims for passage in claim.evidence[:1]}
        sides = {(p.facets, p.side) for p in self._told if p.side is not None}
        told = {(p.facets, p.side) for p in self._points if p.passage in rests_on}
        return 2 * len(claims) < len(self._told) or 2 * len(used & sources) <= len(sources) or not sides <= told

    def _perplexity(self, text: str) -> float | None:
        prose = joined([without_markers(sentence) for sentence in sentences_in(text, self._checker.citations.ties)])
        if not prose:
            return None
        try:
            perplexity = self._checker.models.perplexity(prose, is_chinese(prose))
        except ModelError as error:
            self._note(f"Fluency is taken as 0.5. {error}")
            return None
        if perplexity is None:
            self._note("Fluency is taken as 0.5, since no fluency model is set for this language.")
        return perplexity

    def _note(self, note: str) -> None:
        self._section = replace(self._section, notes=tuple(dict.fromkeys([*self._section.notes, note])))


def _is_faulty(claim: Claim) -> bool:
    """In words of our own, a claim that cannot be checked goes too."""
    return claim.verdict is not Verdict.NOT_A_CLAIM and not is_firm(claim)
