"""Changing one claim inside its sentence, so that the markers, the markup and the other claims stay as they are."""

import re
from collections.abc import Iterator, Sequence

from engine.text.edits import Edit, aligned, applied, tokens, word_edits
from engine.text.words import is_chinese
from engine.writing.checking import Checked
from engine.writing.retelling import FULL_STOP, capitalised

_JOINT = re.compile(r"(?:(?:and|but|while|whereas|yet)\s+|而且?|但是?|同时)?")
_TAIL = re.compile(r"[\s\x00*_.!?。！？]*$")
_MARK = "\x00"


def reworded(text: str, part: Checked, wording: str) -> str | None:
    """Only the words that differ are touched. None where they are not the claim's own, as a shared subject is not."""
    masked = _masked(text, part)
    old, own = tokens(part.wording), [token for token in tokens(masked) if token[0] != _MARK]
    twins = [(old[a + n], own[b + n]) for a, b, size in aligned(old, own).get_matching_blocks() for n in range(size)]
    starts, ends = {a.start(): b.start() for a, b in twins}, {a.end(): b.end() for a, b in twins}
    edits = []
    for edit in word_edits(part.wording, wording):
        if edit.start == edit.end:
            # Before the next word, or else straight after the last, ahead of any marker.
            is_before_a_word = part.wording[edit.end : edit.end + 1].isalnum()
            start = end = (ends | starts if is_before_a_word else starts | ends).get(edit.start)
        else:
            start, end = (ends | starts).get(edit.start), (starts | ends).get(edit.end)
        if start is None or end is None:
            return None
        words = [b for _, b in twins if start <= b.start() < end]
        edits.append(Edit(start, end, edit.text + "".join(_left_over(text, start, end, words))))
    return applied(text, edits)


def _left_over(text: str, start: int, end: int, words: Sequence[re.Match[str]]) -> Iterator[str]:
    """The markers and markup among words that are replaced."""
    for first, last in zip([start, *(w.end() for w in words)], [*(w.start() for w in words), end], strict=True):
        yield text[first:last].rstrip()


def _masked(text: str, part: Checked) -> str:
    """The claim alone, at its own offsets, with its markers blotted out."""
    blots = [Edit(marker.start, marker.end, _MARK * (marker.end - marker.start)) for marker in part.markers]
    return " " * part.claim.start + applied(text, blots)[part.claim.start : part.claim.end]


def replaced(text: str, part: Checked, clause: str, opening: str, markers: str | None = None) -> str:
    """A whole new clause in the claim's place. `opening` is the clause as it stands after other words."""
    claim = part.claim
    is_first = not text[: claim.start].strip()
    joint = "" if is_first else _JOINT.match(text, claim.start)[0]  # type: ignore[index]
    markers = markers or "".join(dict.fromkeys(text[marker.start : marker.end] for marker in part.markers))
    stop = re.sub(r"[^.!?。！？]", "", _TAIL.search(_masked(text, part))[0])  # type: ignore[index]
    words = FULL_STOP.sub("", capitalised(clause) if is_first else opening)
    gap = " " * bool(markers and markers[0] in "[(" and not is_chinese(words))
    return applied(text, [Edit(claim.start, claim.end, f"{joint}{words}{gap}{markers}{stop}")])


def recited(text: str, part: Checked, marker: str) -> str | None:
    """The claim with this marker for its own. None where an author's name in the sentence would become wrong."""
    if any(re.fullmatch(r"[(（]\d{4}\w?\W.*", text[old.start : old.end]) for old in part.markers):
        return None
    if not part.markers:
        place = part.claim.start + FULL_STOP.search(part.claim.text).start()  # type: ignore[union-attr]
        return applied(text, [Edit(place, place, marker if is_chinese(part.wording) else f" {marker}")])
    *others, last = part.markers
    removals = (Edit(len(text[: old.start].rstrip()), old.end, "") for old in others)
    return applied(text, [*removals, Edit(last.start, last.end, marker)])


def without(text: str, parts: Sequence[Checked], gone: Checked) -> str:
    """The sentence without one of its claims."""
    at = parts.index(gone)
    if len(parts) == 1:
        return ""
    if at:
        stop = "" if at + 1 < len(parts) else "。" if is_chinese(text) else "."
        return applied(text, [Edit(parts[at - 1].claim.end, gone.claim.end, stop)])
    heir = parts[1]
    rest = text[_JOINT.match(text, heir.claim.start).end() :]  # type: ignore[union-attr]
    # The next claim may have borrowed its subject from this one.
    first_word = tokens(rest)[0][0]
    subject = next((heir.wording[: word.start()] for word in tokens(heir.wording) if word[0] == first_word), "")
    return capitalised(subject + rest)
