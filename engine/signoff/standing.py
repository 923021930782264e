"""Where each claim stands: the machine's verdict, and beside it what people have made of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.audit.report import Claim, Verdict
from engine.core.document import Passage
from engine.signoff.decisions import Act, Signed, Subject
from engine.signoff.subjects import Finder


class Status(StrEnum):
    CONFIRMED = "confirmed"
    OVERRULED = "overruled"
    DEFERRED = "deferred"
    STALE = "stale"
    UNDECIDED = "undecided"

    @property
    def is_settled(self) -> bool:
        return self in (Status.CONFIRMED, Status.OVERRULED)


@dataclass(frozen=True, slots=True)
class Standing:
    claim: Claim
    subject: Subject
    section: str
    history: tuple[Signed, ...] = ()
    """Oldest first, with what was undone."""
    ruling: Signed | None = None
    stale: str | None = None
    """Why `ruling` no longer holds."""
    note: Signed | None = None
    pick: Signed | None = None

    @property
    def status(self) -> Status:
        if self.ruling is None:
            return Status.UNDECIDED
        return Status.STALE if self.stale else Status(self.ruling.decision.act)

    @property
    def verdict(self) -> Verdict:
        """The last word."""
        own = self.ruling.decision.verdict if self.ruling and not self.stale else None
        return own or self.claim.verdict

    @property
    def latest(self) -> list[Signed]:
        """The ruling, the note and the pick that stand. The ruling may be stale."""
        return [line for line in (self.ruling, self.note, self.pick) if line]

    @property
    def counts(self) -> bool:
        """Whether it is among the claims to sign off."""
        return self.claim.verdict is not Verdict.NOT_A_CLAIM or self.ruling is not None

    @property
    def picked(self) -> Passage | None:
        return self.pick.decision.passage if self.pick else None

    @property
    def note_text(self) -> str:
        return self.note.decision.note if self.note else ""


def standings_of(
    claims: Sequence[Claim],
    subjects: Sequence[Subject],
    sections: Sequence[str],
    log: Sequence[Signed],
    gone: Collection[str],
    held: Collection[str],
) -> tuple[tuple[Standing, ...], tuple[Signed, ...]]:
    """A standing for each claim, and the lines of the log whose claim has left the draft.

    `held` are the works that the library has now, and `gone` those that it has lost since the audit.
    """
    finder = Finder(subjects)
    places = {subject: finder.place_of(subject) for subject in {line.decision.subject for line in log}}
    histories: dict[int | None, list[Signed]] = {}
    for line in log:
        histories.setdefault(places[line.decision.subject], []).append(line)
    standings = tuple(
        _standing(claim, subject, section, histories.get(at, ()), gone, held)
        for at, (claim, subject, section) in enumerate(zip(claims, subjects, sections, strict=True))
    )
    return standings, tuple(histories.get(None, ()))


def _standing(
    claim: Claim, now: Subject, section: str, history: Sequence[Signed], gone: Collection[str], held: Collection[str]
) -> Standing:
    newest_first = [line for line in reversed(history) if not line.undone_at]
    own = [line for line in newest_first if not _change(line.decision.subject, now, gone)]
    # A ruling on this very claim outranks a later one on another wording, as when an old version is restored.
    ruling = next((line for line in [*own, *newest_first] if line.decision.act.is_ruling), None)
    note = next((line for line in own if line.decision.act is Act.NOTED), None)
    pick = next((line for line in own if line.decision.act is Act.PICKED), None)
    stale = _change(ruling.decision.subject, now, gone) if ruling else None
    if ruling and ruling.decision.act is Act.CONFIRMED and ruling.decision.subject.verdict is not now.verdict:
        stale = stale or "Citeproof's verdict has changed"
    note = note if note and note.decision.note else None
    pick = pick if pick and pick.decision.passage_work in held else None
    return Standing(claim, now, section, tuple(history), ruling, stale, note, pick)


def _change(then: Subject, now: Subject, gone: Collection[str]) -> str | None:
    if then.wording != now.wording:
        return "the claim has changed"
    if then.works != now.works or any(work in gone for work in now.works):
        return "a cited source has changed"
    return None
