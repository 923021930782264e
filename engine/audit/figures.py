"""Checking a claim's numbers in code, since a judge reads 12% and 21% as much the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.text.quantities import Quantity, quantities
from engine.text.words import is_chinese, keywords

_SAME_STATEMENT = 0.6
_SAME_TOPIC = 0.3
_NEARBY = 40


@dataclass(frozen=True, slots=True)
class Figures:
    harmonised: str
    """The claim with each fairly retold number written as the evidence has it, so that rounding is no conflict."""
    missing: tuple[str, ...] = ()
    """The claim's figures that are nowhere in the source."""
    unconfirmed: tuple[str, ...] = ()
    """Likewise years, small counts and "half", which a source may well imply without writing them."""
    conflict: tuple[str, str] | None = None
    """A number of the claim, and the different one that the evidence gives for the same thing."""


def check_figures(claim: str, evidence: Sequence[str], source: Sequence[str]) -> Figures:
    """`evidence` holds the sentences picked for the claim, best first, and `source` all of the source's."""
    harmonised, conflict = claim, None
    missing: list[str] = []
    unconfirmed: list[str] = []
    claimed = quantities(claim)
    for number in reversed(claimed):
        written = claim[number.start : number.end]
        retold = [(s, other) for s in evidence for other in quantities(s) if number.admits(other)]
        if retold:
            sentence, other = min(retold, key=lambda found: abs(found[1].value - number.value))
            in_other_terms = other.written != number.written and other.kind == number.kind
            if in_other_terms and number.bound in (None, "about") and not _is_in_words(written):
                harmonised = harmonised[: number.start] + sentence[other.start : other.end] + harmonised[number.end :]
            continue
        elsewhere = [s for s in source if any(number.admits(other) for other in quantities(s))]
        # A lone "(11)" may be a citation in a style that the draft does not otherwise use.
        is_aside = written.isdigit() and claim[number.start - 1 : number.end + 1] == f"({written})"
        if not elsewhere:
            (missing if _is_a_figure(number, written) and not is_aside else unconfirmed).insert(0, written)
        # In a long paper, any number stands somewhere.
        if not any(_says(sentence, claim, _SAME_TOPIC) for sentence in elsewhere):
            rival = _rival(claim, number, claimed, evidence)
            conflict = (written, rival) if rival else conflict
    return Figures(harmonised, tuple(missing), tuple(unconfirmed), conflict)


def _is_a_figure(number: Quantity, written: str) -> bool:
    return (
        not _is_in_words(written) and number.kind != "year" and (bool(number.kind) or not re.fullmatch(r"\d", written))
    )


def _says(sentence: str, claim: str, share: float) -> bool:
    """Whether the sentence has this share of the claim's words. A translation has none, and is taken on trust."""
    wanted = _words(claim)
    return is_chinese(claim) != is_chinese(sentence) or len(wanted & _words(sentence)) >= share * len(wanted)


def _is_in_words(written: str) -> bool:
    return not any(map(str.isdigit, written))


def _rival(claim: str, number: Quantity, claimed: Sequence[Quantity], evidence: Sequence[str]) -> str | None:
    """A number in this one's place: in a sentence that says much the same, of its kind, and not otherwise used."""
    for sentence in evidence:
        if not _says(sentence, claim, _SAME_STATEMENT):
            continue
        rivals = [
            other
            for other in quantities(sentence)
            if _comparable(number, other) and not any(own.admits(other) for own in claimed)
            if number.kind or _counted(claim, number) & _counted(sentence, other)
        ]
        if any(_within_bound(number, other) for other in rivals):
            return None
        if rivals:
            around = _words(claim[max(0, number.start - _NEARBY) : number.end + _NEARBY])
            best = max(
                rivals, key=lambda r: len(around & _words(sentence[max(0, r.start - _NEARBY) : r.end + _NEARBY]))
            )
            return sentence[best.start : best.end]
    return None


def _comparable(number: Quantity, other: Quantity) -> bool:
    """Of one kind, or the same digits in another unit, such as percent for percentage points."""
    return number.kind == other.kind or (number.written == other.written and bool(number.kind and other.kind))


def _within_bound(number: Quantity, other: Quantity) -> bool:
    return (number.bound == "above" and other.value >= number.value) or (
        number.bound == "below" and other.value <= number.value
    )


def _counted(text: str, number: Quantity) -> set[str]:
    """The words next to a bare number, which say what it counts."""
    return {*keywords(text[: number.start])[-1:], *keywords(text[number.end :])[:2]}


def _words(text: str) -> set[str]:
    return {word for word in keywords(text) if not word[0].isdigit()}
