"""Describing each claim so that a decision can find it again, after the draft has changed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from engine.audit.claims import statements_of
from engine.audit.report import Claim, Report
from engine.core.document import Document, Sentence
from engine.signoff.decisions import Subject
from engine.text.words import keywords

# The share of keywords that a reworded claim keeps, by the number of its neighbours that are still beside it.
_LIKENESS_NEEDED = (0.7, 0.4, 0.0)


def subjects_of(draft: Document, report: Report, works: Mapping[str, str]) -> list[Subject]:
    """One for each claim. `works` has the hash of each source's content, by its id."""
    worded = {start: wording for sentence in draft.body for start, wording in _wordings(sentence)}
    wordings = [worded.get(claim.start, claim.text) for claim in report.claims]
    references = {tie.key: tie.reference for tie in report.ties}

    def cited(claim: Claim) -> tuple[str, ...]:
        return tuple(sorted({works.get(p.source) or references.get(p.source) or p.source for p in claim.pairs}))

    twins, around, subjects = Counter(wordings), ["", *wordings, ""], []
    seen: Counter[str] = Counter()
    for at, (claim, wording) in enumerate(zip(report.claims, wordings, strict=True)):
        neighbours = around[at], around[at + 2]
        subjects.append(
            Subject(claim.text, wording, claim.verdict, cited(claim), neighbours, twins[wording], seen[wording])
        )
        seen[wording] += 1
    return subjects


@lru_cache(maxsize=20_000)
def _wordings(sentence: Sentence) -> tuple[tuple[int, str], ...]:
    return tuple((statement.start, statement.wording) for statement in statements_of(sentence))


class Finder:
    """Finds the claim that an earlier subject has become."""

    def __init__(self, subjects: Sequence[Subject]) -> None:
        self._subjects = subjects
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, subject in enumerate(subjects):
            self._places[subject.wording].append(at)

    def place_of(self, old: Subject) -> int | None:
        unchanged = self._unchanged(old)
        return self._reworded(old) if unchanged is None else unchanged

    def _unchanged(self, old: Subject) -> int | None:
        def fit(at: int) -> tuple[int, bool, bool]:
            new = self._subjects[at]
            return _kept_neighbours(old, new), new.works == old.works, new.occurrence == old.occurrence

        places = self._places.get(old.wording, [])
        best = max(places, key=fit, default=None)
        # Where one of two like sentences is gone, its decision must not pass to the other.
        return None if best is None or (len(places) < old.twins and not fit(best)[0]) else best

    def _reworded(self, old: Subject) -> int | None:
        words, found = set(keywords(old.wording)), []
        for at, new in enumerate(self._subjects):
            if new.wording != old.wording and new.wording not in old.neighbours:
                others, kept = set(keywords(new.wording)), _kept_neighbours(old, new)
                likeness = 2 * len(words & others) / (len(words) + len(others) or 1)
                if likeness >= _LIKENESS_NEEDED[kept]:
                    found.append((likeness + kept, at))
        return max(found)[1] if found else None


def _kept_neighbours(old: Subject, new: Subject) -> int:
    return sum(before == after for before, after in zip(old.neighbours, new.neighbours, strict=True))
