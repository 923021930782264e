"""A claim's verdict, from those of its citations."""

from collections.abc import Iterator, Sequence

from engine.audit.report import Pair, Verdict

# A citation that cannot be checked may be the one with the support, so it outranks an accusation of silence.
_BEST_FIRST = [
    Verdict.SUPPORTED,
    Verdict.UNDERSTATED,
    Verdict.OVERSTATED,
    Verdict.UNCHECKED,
    Verdict.CONTRADICTED,
    Verdict.UNSUPPORTED,
]


def deciding_pair(pairs: Sequence[Pair], joint: Pair | None, confident: float) -> Pair:
    """The best pair, unless one confidently contradicts. `joint` is the verdict of all the sources together."""
    ranked = sorted(pairs, key=lambda pair: (_BEST_FIRST.index(pair.verdict), -(pair.confidence or 0)))
    for pair in ranked:
        if pair.verdict is Verdict.CONTRADICTED and (pair.confidence or 0) >= confident:
            return pair
    return joint if joint and joint.verdict.passes else ranked[0]


def warnings_of(pairs: Sequence[Pair], deciding: Pair) -> Iterator[str]:
    """One good source must not hide idle or conflicting ones."""
    yield from deciding.warnings
    yield from filter(None, (pair.page_warning for pair in pairs))
    for pair in pairs:
        if pair is deciding:
            continue
        if pair.verdict is Verdict.UNCHECKED:
            yield pair.explanation
        elif pair.verdict is Verdict.CONTRADICTED:
            yield f"{pair.source} may say otherwise."
        elif pair.verdict is Verdict.OVERSTATED and deciding.verdict.passes:
            yield f"{pair.source} says less than the claim does."
        elif pair.verdict is Verdict.UNSUPPORTED and deciding.verdict.passes and deciding in pairs:
            yield f"{pair.source} is cited, but does not back this."
