"""Mending one sentence: for each failing claim, the first remedy that passes the audit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.audit.report import Claim, Verdict
from engine.models.chat import Chat
from engine.text.words import literal_units
from engine.writing import splicing
from engine.writing.checking import Checked, Checker, fails, is_firm
from engine.writing.proposal import Proposal, Remedy
from engine.writing.remedies import Attempt, Remedies, trimmed
from engine.writing.searching import Search

# These change nothing that the judge weighs, so the audit's own bar is enough.
_LIGHT = {Remedy.FIGURE, Remedy.UNQUOTE}


class Mender:
    """`is_faulty` picks the claims to mend. A `writer` offers wordings of its own."""

    def __init__(
        self, checker: Checker, search: Search, writer: Chat | None, is_faulty: Callable[[Claim], bool] = fails
    ) -> None:
        self._checker, self._search, self._writer, self._is_faulty = checker, search, writer, is_faulty

    def mend(self, sentence: str, start: int, may_cite: Callable[[str], bool] = lambda _: True) -> Proposal | None:
        """Deletion is proposed only where no claim of the sentence can be mended."""
        faulty = [part for part in self._checker.check(sentence) if self._is_faulty(part.claim)]
        if not faulty:
            return None
        text, taken, evidence, tried = sentence, list[Attempt](), [], list[Remedies]()
        # From the right, so that the claims still to do keep their places.
        for place in reversed([part.claim.start for part in faulty]):
            parts = self._checker.check(text)
            part = next((p for p in parts if p.claim.start == place and self._is_faulty(p.claim)), None)
            if part is None:
                continue
            remedies = Remedies(text, part, self._checker, self._search, self._writer)
            for attempt in remedies:
                allowed = attempt.citation is None or may_cite(attempt.citation.source)
                if allowed and (mended := self._mended_claims(attempt, parts, part)):
                    text = attempt.text
                    taken.insert(0, attempt)
                    evidence += [passage for claim in mended for passage in claim.evidence[:1]]
                    if attempt.citation:
                        self._checker.citations.add(attempt.citation)
                    break
            tried.append(remedies)
        if not taken:
            return self.delete(sentence, start, tried)
        return replace(
            self._proposal(sentence, start, text, tried),
            remedies=tuple(dict.fromkeys(remedy for attempt in taken for remedy in attempt.remedies)),
            evidence=tuple(dict.fromkeys(evidence)),
            citations=tuple(attempt.citation for attempt in taken if attempt.citation),
        )

    def delete(self, sentence: str, start: int, tried: Sequence[Remedies] = ()) -> Proposal | None:
        """The sentence without its faulty claims, or without just their last clauses where that is enough."""
        text, parts = sentence, self._checker.check(sentence)
        for _ in range(len(parts)):
            if gone := next((part for part in reversed(parts) if self._is_faulty(part.claim)), None):
                shorter = (a.text for a in trimmed(text, gone) if self._mended_claims(a, parts, gone))
                text = next(shorter, None) or splicing.without(text, parts, gone)
                parts = self._checker.check(text)
        return self._proposal(sentence, start, text, tried) if text != sentence else None

    def _proposal(self, sentence: str, start: int, text: str, tried: Sequence[Remedies]) -> Proposal:
        first = next(part.claim for part in self._checker.check(sentence) if self._is_faulty(part.claim))
        why = first.warnings[0] if first.verdict.passes and first.warnings else first.explanation
        claims = tuple(part.claim for part in self._checker.check(text))
        place = start, start + len(sentence)
        return Proposal(
            *place,
            sentence,
            text,
            (Remedy.DELETE,),
            first.verdict,
            why,
            claims,
            first.evidence[:1],
            (),
            tuple(query for remedies in tried for query in remedies.searches),
            any(remedies.searched_library for remedies in tried),
        )

    def _mended_claims(self, attempt: Attempt, parts: Sequence[Checked], part: Checked) -> list[Claim]:
        """The claims that take the faulty one's place, if all pass, and its neighbours mean what they meant."""
        others = {_meaning(other): other.claim for other in parts if other is not part}
        after = self._checker.check(attempt.text, attempt.citation)
        new = [other.claim for other in after if _meaning(other) not in others]
        kept = {_meaning(other): other.claim for other in after}
        if any(key not in kept or (was.verdict.passes and fails(kept[key])) for key, was in others.items()):
            return []
        is_light = _LIGHT.issuperset(attempt.remedies) or (
            attempt.remedies == (Remedy.CITE,) and part.claim.verdict is Verdict.UNCITED
        )
        hold = all(c.verdict.passes and not self._is_faulty(c) and (is_light or is_firm(c)) for c in new)
        return new if hold else []


def _meaning(part: Checked) -> tuple[object, ...]:
    return literal_units(part.wording), part.claim.citations
