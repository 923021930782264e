"""What each cue of a Chinese sentence states. The text is read in simplified characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.core.lexicons import lexicon
from engine.evidence.chinese.phrases import CUES, listed, subject_of
from engine.evidence.patterns import after_last, without_asides
from engine.evidence.relation import Commitment
from engine.evidence.statement import SIGN_WORDS, Sense, Statement, committed, mentions
from engine.text.words import simplified

_CLAUSE = re.compile(r"(?:[^，。；：！？,;:!?]|(?<=\d),(?=\d)|，(?=随后))+")
_SCENES = {"after": Commitment.PRECEDES, "along": Commitment.ASSOCIATED, "because": Commitment.CAUSES}
_Scene = tuple[str, Commitment]


@dataclass(frozen=True, slots=True)
class Cue:
    """From `opening`, its verb group runs to `start`. `inner` is the event that a cue such as 与…有关 wraps."""

    sense: Sense
    entry: dict[str, Any]
    opening: int
    start: int
    end: int
    inner: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """`reach` is where the cue's object ends."""

    cue: Cue
    reach: int
    statement: Statement


def in_simplified(wording: str) -> str:
    """Character for character, so that offsets hold in the wording."""
    # The converter takes the 著 of 显著 for the Taiwanese spelling of 着.
    text = simplified(wording).replace("显着", "显著")
    return text if len(text) == len(wording) else "".join(simplified(character)[:1] for character in wording)


def readings_of(wording: str) -> list[Reading]:
    text = without_asides(in_simplified(wording))
    if text.rstrip().endswith(("？", "?")):
        return []
    readings: list[Reading] = []
    topic, scene = "", None
    for clause in _CLAUSE.finditer(text):
        cues = _cues(text, *clause.span())
        is_last = not _CLAUSE.search(text, clause.end())
        if (
            not is_last
            and all(cue.sense.comparison or cue.end == clause.end() or text[cue.start - 1] == "每" for cue in cues)
            and (opened := _scene(clause[0].strip()))
        ):
            scene = opened
            continue
        if not cues and not CUES("<opener>").match(clause[0]):
            topic = re.split("是|作为", subject_of(clause[0]))[0] or topic
        for at, cue in enumerate(cues):
            if CUES("<unasserted>").search(after_last(CUES("<reasserted>"), text[: cue.end])):
                continue
            lead = text[clause.start() : cue.opening]
            # A change keeps what it follows: 接种后观察到发热增加.
            own = "" if at else subject_of(CUES("(?<=后)<seen>").sub("", lead))
            reach = cues[at + 1].opening if at + 1 < len(cues) else clause.end()
            if reading := _read(text, cue, own or topic, reach, scene):
                aside = CUES("<subordinator>").match(clause[0]) is not None
                readings.append(replace(reading, statement=replace(reading.statement, aside=aside, plain=bool(own))))
            topic = own or topic
    return readings


def _scene(clause: str) -> _Scene | None:
    """The event of a clause such as 政策实施后, and how firmly it is tied to the change that follows."""
    for name, commitment in _SCENES.items():
        if match := CUES(f"<{name}>").fullmatch(clause):
            return next(filter(None, match.groups())), commitment
    return None


def _cues(text: str, start: int, end: int) -> list[Cue]:
    blocked = [match.span() for match in CUES("<not_cues>").finditer(text, start, end)]
    kept: list[Cue] = []
    for cue in _candidates(text, start, end):
        last = cue.inner[1] if cue.inner else cue.start
        if not any(a <= last < b for a, b in blocked) and all(cue.end <= c.start or c.end <= cue.start for c in kept):
            kept.append(cue)
    cues: list[Cue] = []
    for cue in sorted(kept, key=lambda cue: cue.start):
        is_change = "result" in cue.entry
        following = CUES("<amount>").sub("", text[cue.end : end]).strip("了 ")
        # In 导致血压升高 and 减少吸烟能降低风险, the change belongs to an event of the other cue.
        ends_object = cues and (not following or following[0] in "、和及与的" or cues[-1].end == cue.start)
        opens_subject = (
            not cues
            and any(other.start > cue.start for other in kept)
            and (not subject_of(text[start : cue.opening]) or any(other.opening == cue.end for other in kept))
            and not (start and cue.opening < cue.start)
        )
        if not (is_change and (ends_object or opens_subject)) and not following.startswith("的"):
            cues.append(cue)
    return cues


def _candidates(text: str, start: int, end: int) -> Iterator[Cue]:
    for entry in lexicon("chinese_cues")["cues"]:
        lead = f"(?:{entry['lead']})(?P<inner>.{{1,40}}?)" if "lead" in entry else ""
        for match in CUES(f"{lead}(?:{entry['pattern']})").finditer(text, start, end):
            group = next(CUES("<verb_group>{0,8}$").finditer(text, max(start, match.start() - 20), match.start()))
            yield Cue(Sense.of(entry), entry, group.start(), *match.span(), match.span("inner") if lead else None)


def _read(text: str, cue: Cue, subject: str, reach: int, scene: _Scene | None) -> Reading | None:
    sense, group = cue.sense, text[cue.opening : cue.start]
    words = text[cue.inner[1] if cue.inner else cue.start : cue.end]
    other = CUES("<amount>").sub("", text[slice(*cue.inner or (cue.end, reach))]).strip("了着 ")
    left = subject
    if "own_tail" in cue.entry:
        other = words.removeprefix("具").removeprefix("有")
    if sense.comparison or ("result" in cue.entry and not other):
        timed = CUES("<timed>").fullmatch(subject)
        owner = CUES("<compared_group>").fullmatch(subject)
        if timed:
            (left, other), sense = timed.groups(), Sense(Commitment.PRECEDES, sense.sign, comparison=True)
        elif scene:
            left, other, sense = scene[0], subject, Sense(scene[1], sense.sign, comparison=True)
        elif owner or sense.comparison:
            left, other = filter(None, owner.groups()) if owner else ("", subject)
            sense = Sense(Commitment.ASSOCIATED, sense.sign, comparison=True)
        else:
            return None
    sign = sense.sign
    if cue.inner or cue.sense.comparison:
        sign = next((found for name, found in SIGN_WORDS.items() if CUES(f"<{name}>").search(words)), sign)
    marks = group + ("" if words.startswith(("更", "较", "是")) else words)
    frame = re.split("[，；]", text[: cue.opening])[-1]
    hedged = CUES("<hedge>").search(marks) or CUES("<hedge>").search(frame)
    heads, tails = (other, left) if sense.reverse else (left, other)
    statement = Statement(
        committed(sense.commitment, bool(hedged), CUES("<partial>").search(group) is not None),
        sign,
        bool(CUES("<absent>").search(marks) or CUES("<denying_frame>").search(frame)),
        (*CUES("<hedge>|<absent>|<partial>").findall(group), words),
        mentions(listed(heads)),
        mentions(listed(tails)),
        comparison=sense.comparison and not hedged,
    )
    return Reading(replace(cue, sense=sense), reach, statement)
