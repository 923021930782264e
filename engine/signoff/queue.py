"""The order in which a person takes the claims."""

from collections.abc import Sequence

from engine.audit.report import Verdict
from engine.signoff.standing import Standing, Status

_SEVERITY = {verdict: rank for rank, verdict in enumerate(Verdict)} | {
    Verdict.SUPPORTED: list(Verdict).index(Verdict.UNDERSTATED)
}


def queue_of(standings: Sequence[Standing]) -> list[Standing]:
    """The worst verdict first, and the least sure first among equals. Deciding moves nothing, so "back" is back."""
    counted = (standing for standing in standings if standing.counts)
    return sorted(counted, key=lambda s: (_SEVERITY[s.claim.verdict], s.claim.confidence or 0))


def next_open(queue: Sequence[Standing], after: Standing | None = None) -> Standing | None:
    """The next claim that waits, round the end of the queue. Deferred ones come when nothing else is left."""
    at = next((at for at, standing in enumerate(queue) if after and standing.claim.start == after.claim.start), None)
    ahead = queue if at is None else [*queue[at + 1 :], *queue[:at]]
    waiting = (standing for standing in ahead if not standing.status.is_settled)
    return min(waiting, key=lambda standing: standing.status is Status.DEFERRED, default=None)


def confident_passes(standings: Sequence[Standing], confident: float) -> list[Standing]:
    """Those that can be confirmed unread: nobody has touched them, and nothing speaks against them."""
    return [
        standing
        for standing in standings
        if standing.claim.verdict.passes
        and (standing.claim.confidence or 0) >= confident
        and not (standing.claim.warnings or standing.claim.counter_evidence or standing.ruling or standing.note)
    ]
