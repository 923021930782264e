"""A record in figures, for those who will not read each claim."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.audit.report import Verdict
from engine.signoff.queue import queue_of
from engine.signoff.record import Record, Work
from engine.signoff.standing import Standing


@dataclass(frozen=True, slots=True)
class Tally:
    name: str
    verdicts: Counter[Verdict]
    open: int
    """The claims that are not confirmed or overruled."""


@dataclass(frozen=True, slots=True)
class Overview:
    whole: Tally
    sections: list[Tally]
    sources: list[Tally]
    never_cited: list[Work]
    open: list[Standing]


def overview_of(record: Record) -> Overview:
    counted, titles = record.counted, record.titles
    sections: dict[str, list[tuple[Verdict, Standing]]] = {}
    sources: dict[str, list[tuple[Verdict, Standing]]] = {}
    for standing in counted:
        sections.setdefault(standing.section, []).append((standing.verdict, standing))
        for pair in standing.claim.pairs:
            sources.setdefault(pair.source, []).append((_for_source(standing, pair.source, pair.verdict), standing))
    missing = {tie.key: f"[{tie.key}] {tie.reference or 'No such reference'}" for tie in record.report.ties}
    return Overview(
        _tally("", [(standing.verdict, standing) for standing in counted]),
        [_tally(name, own) for name, own in sections.items()],
        [_tally(titles.get(name) or missing.get(name, name), own) for name, own in sources.items()],
        [work for work in record.provenance.works if work.id not in sources and work.has_text],
        [standing for standing in queue_of(counted) if not standing.status.is_settled],
    )


def headline(verdicts: Iterable[Verdict]) -> str:
    checkable = [verdict for verdict in verdicts if verdict is not Verdict.NOT_A_CLAIM]
    if not checkable:
        return "This draft makes no checkable claim"
    passing = sum(verdict.passes for verdict in checkable)
    claims = "claim" if len(checkable) == 1 else "claims"
    return f"{passing} of {len(checkable):,} {claims} {'passes' if passing == 1 else 'pass'}"


def _for_source(standing: Standing, source: str, own: Verdict) -> Verdict:
    """A person rules on the claim. That speaks of a source only where it is the only one, or they quoted it."""
    picked = standing.picked
    is_meant = len(standing.claim.pairs) == 1 or (picked is not None and picked.source == source)
    return standing.verdict if is_meant and standing.verdict is not standing.claim.verdict else own


def _tally(name: str, rows: Sequence[tuple[Verdict, Standing]]) -> Tally:
    return Tally(name, Counter(verdict for verdict, _ in rows), sum(not s.status.is_settled for _, s in rows))
