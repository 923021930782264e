"""What each cue of an English sentence states: how firmly, in which direction, and of which phrases."""

import re
from dataclasses import dataclass

from engine.evidence.english.cue import CUES, Cue, Shape
from engine.evidence.english.cues import cues_in
from engine.evidence.english.inflection import Form
from engine.evidence.english.phrases import GRAMMAR, clause_before, group_in, has_verb, nearest, objects, subjects
from engine.evidence.patterns import after_last, before_first, without_asides
from engine.evidence.relation import Commitment
from engine.evidence.statement import SIGN_WORDS, Sign, Statement, committed, mentions


@dataclass(frozen=True, slots=True)
class Reading:
    """`group` is the verb group that governs the cue, which a second verb can share with the first."""

    cue: Cue
    group: str
    subject: str
    statement: Statement


def readings_of(wording: str) -> list[Reading]:
    text = without_asides(wording)
    if text.rstrip(' "”').endswith("?"):
        return []
    cues = cues_in(text)
    readings: list[Reading] = []
    for at, cue in enumerate(cues):
        frame = after_last(GRAMMAR("<reasserted>"), text[: cue.opening])
        if GRAMMAR("<unasserted>").search(frame) or GRAMMAR.word("<advice>").search(text, cue.opening, cue.start):
            continue
        if GRAMMAR(r"\b<relative> $").search(frame) and GRAMMAR("<wished>").match(text, cue.end):
            continue
        reading = _read(text, cue, readings[-1] if readings else None, cues[at + 1 :])
        is_causal_verb = cue.shape is Shape.ACTIVE and cue.sense.commitment.rank > Commitment.ASSOCIATED.rank
        # "These findings reinforce the view" is talk about research.
        if not (is_causal_verb and GRAMMAR("<researcher>").match(reading.subject) and "then" not in cue.entry):
            readings.append(reading)
    return readings


def _read(text: str, cue: Cue, previous: Reading | None, later: list[Cue]) -> Reading:
    before, group = text[: cue.opening], text[cue.opening : cue.start]
    # In "good for the heart, and calcium for the bones", a second subject shares the verb.
    after = _reach(text, cue, later)
    if text.endswith(" for", 0, cue.end):
        after = before_first(GRAMMAR(r"\band \S+ for\b"), after)
    if cue.shape is Shape.NOMINAL:
        subject, is_own, aside = "", True, True
        first, second = CUES.word(cue.entry["between"]).split(text[cue.end :], maxsplit=1)
        left, right = objects(first), objects(second)
    else:
        subject, is_own, aside = _subject(text, cue, previous)
        if GRAMMAR(r"\W*(?:it|they)\s*$").match(subject) and (named := _named_before(before, previous)):
            subject, is_own = named, False
        left, right = subjects(subject), objects(after)
        if cue.sense.comparison and CUES(r"\s*<a>(?:<link>|<effect>) (?:between|of)\b").match(clause_before(before)):
            # "The effect of X was larger in girls" relates the girls to no event.
            left = []
        elif "ungrouped" in cue.entry:
            right, is_own = [] if has_verb(subject) else group_in(subject) or group_in(_fronted(before)), False
        elif "mutual" in cue.entry:
            left, right = left[:1], left[1:2]
        elif "own_tail" in cue.entry:
            right = [_own_tail(text[cue.start : cue.end], cue.verb)]
        if previous and not is_own and cue.forms & previous.cue.forms and not GRAMMAR.word("<finite>").search(group):
            shared = CUES.word("<absent>").sub("", previous.group) if "but" in before[-8:] else previous.group
            group = shared + group if GRAMMAR.word("<finite>|to").search(shared) else group
    words = text[cue.start : cue.end]
    frame = before.rpartition(";")[2]
    marks = group + ("" if cue.sense.comparison else words)
    hedged = (
        CUES.word("<hedge>").search(marks)
        or GRAMMAR("<doubting_frame>").search(frame)
        or (previous and Form.GERUND in cue.forms and CUES.word("<hedge>").search(previous.group))
    )
    denied = (
        CUES.word("<absent>").search(group + words)
        or GRAMMAR("<denying_frame>").search(frame)
        or GRAMMAR(r"(?:^|,)\s*(?:neither|no|none of)\s").search(subject)
        or CUES(r" ?(?:no|neither|similar|comparable)\s").match(after)
        or (cue.shape is Shape.NOMINAL and GRAMMAR(r"\b(?:not|no|failed to)(?: \w+){1,3} $").search(before))
        or (cue.shape is Shape.NOMINAL and GRAMMAR(r"\b<be> not\b").search(before_first(GRAMMAR("[,;]"), after)))
    )
    partial = CUES.word("<partial>").search(before if "ungrouped" in cue.entry else group + words)
    # In "the pain associated with surgery", the ill is the outcome, wherever it stands.
    describes_ill = aside and not group and cue.shape is Shape.PREDICATE and cue.sense.sign is Sign.TIED
    describes_ill = describes_ill and any(map(Sign.TIED.towards, left)) and not any(map(Sign.TIED.towards, right))
    heads, tails = (right, left) if cue.sense.reverse or describes_ill else (left, right)
    if "eventless" in cue.entry:
        heads = []
    statement = Statement(
        committed(cue.sense.commitment, bool(hedged), bool(partial)),
        _sign(cue, group + words),
        bool(denied),
        (
            *(match[0] for match in CUES.word("<hedge>|<absent>|<partial>").finditer(group)),
            " ".join(words.split() or after.split()[:1]),
        ),
        mentions(heads),
        mentions(tails),
        aside=aside,
        plain=is_own and "fallback" not in cue.entry,
        comparison=cue.sense.comparison and not hedged,
    )
    return Reading(cue, group, subject, statement)


def _own_tail(words: str, verb: str) -> str:
    """The word of a cue that names its outcome: "live" in "lived longer", "efficacy" in "showed efficacy"."""
    named = CUES.word("<verdict>").search(words)
    return named[0] if named else verb or words.split()[-1]


def _named_before(before: str, previous: Reading | None) -> str:
    """What "it" stands for in "although coffee raises blood pressure, it lowers mortality"."""
    if previous:
        return previous.subject if previous.statement.plain else ""
    opening = GRAMMAR(r"\W*(?:<subordinator> )?([^,;]+?) (?:<finite>|<other_verbs>)\b").match(before)
    return opening[1] if opening else ""


def _fronted(before: str) -> str:
    """The adverbial that opens the clause: "after the ban" in "after the ban, admissions fell"."""
    opening, comma, _ = before.rpartition(";")[2].rpartition(", ")
    return opening.strip() if comma and not has_verb(opening) else ""


def _reach(text: str, cue: Cue, later: list[Cue]) -> str:
    """The text after the cue, up to the next verb, less the subject of that verb."""
    following = next((other for other in later if other.shape is not Shape.NOMINAL), None)
    if following is None:
        return text[cue.end :]
    between = text[cue.end : following.opening]
    if GRAMMAR(r"(?:,|\b(?:and|or|but))\s*$").search(between):
        # The "and" before a second verb closes no list of objects.
        return GRAMMAR(r",?\s*(?:and|or|but)?\s*$").sub("", between)
    joints = list(GRAMMAR(r",\s|\band\s").finditer(between))
    return between[: joints[-1].start()] if joints else between


def _subject(text: str, cue: Cue, previous: Reading | None) -> tuple[str, bool, bool]:
    """The cue's subject, whether it stands right before the cue, and whether the clause is subordinate."""
    before, group = text[: cue.opening], text[cue.opening : cue.start]
    clause = clause_before(before)
    opener = before[: len(before) - len(clause)]
    if "any_verb" in cue.entry:
        verb = GRAMMAR.word("<any_verb>").search(clause)
        return clause[: verb.start()] if verb else "", False, False
    relative = GRAMMAR(r"\b(?:which|that|who)\s*$").search(clause)
    is_bare = cue.shape is Shape.PREDICATE and not GRAMMAR.word("<copula>").search(group)
    is_joined = not clause.strip() or GRAMMAR(r"(?:,|\b(?:and|or))\s*$").search(clause)
    is_bare = is_bare and not GRAMMAR("<hedged_verb>").search(group + text[cue.start : cue.end])
    if relative or (is_bare and not is_joined):
        stem_end = len(opener) + (relative.start() if relative else len(clause))
        stem_start = len(opener) if before[len(opener) : stem_end].strip(" ,") else 0
        stem = before[stem_start:stem_end]
        if defined := GRAMMAR("<defined_as>").search(stem):
            return stem[: defined.start()], False, False
        start = max(previous.cue.end - stem_start, 0) if previous else 0
        return "".join(nearest(stem[start:])[:1]), False, True
    if GRAMMAR(r"\s*\w+ed <preposition>\b").match(clause) and (
        inserted := GRAMMAR(r",? <subordinator>\s*$").search(opener)
    ):
        # "The drug, when given at night, lowered ..."
        return before_first(GRAMMAR.word("<finite>"), clause_before(opener[: inserted.start()])), False, False
    if is_joined:
        # After anything but a cause, ", leading to" goes back to a whole clause, which is no event.
        acts = previous and previous.cue.shape is Shape.ACTIVE and not previous.cue.sense.comparison
        if Form.GERUND in cue.forms and not acts and not GRAMMAR.word("<finite>").search(group):
            return "", False, True
        if previous and previous.subject:
            return previous.subject, False, previous.statement.aside or Form.GERUND in cue.forms
        clause = clause if clause.strip() else clause_before(GRAMMAR(r"\W*\w+\W*$").sub("", before))
        return before_first(GRAMMAR.word("<finite>|<other_verbs>"), clause), not has_verb(clause), False
    if previous and previous.cue.end > len(opener):
        return after_last(GRAMMAR(r",\s(?:and\s)?|\band\s"), text[previous.cue.end : cue.opening]), False, False
    if has_verb(clause) and not GRAMMAR.word("<relative>").search(clause):
        clause = after_last(GRAMMAR(r"\band\s"), clause)
    elif GRAMMAR(r"\b<subordinator>\s*$").search(opener) and ", " in clause and not re.search(r",.*\band\b", clause):
        return clause.partition(", ")[2], True, False
    return clause, not has_verb(clause), GRAMMAR(r"\b<subordinator>\s*$").search(opener) is not None


def _sign(cue: Cue, words: str) -> Sign:
    """A verb has its own direction. A vaguer cue takes that of its modifiers: "an inhibitory effect on"."""
    if cue.verb and cue.sense.sign not in (Sign.ANY, Sign.TIED) and "own_tail" not in cue.entry:
        return cue.sense.sign
    if cue.sense.sign in (Sign.DOWN, Sign.BETTER, Sign.WORSE):
        return cue.sense.sign
    return next((sign for name, sign in SIGN_WORDS.items() if CUES.word(f"<{name}>").search(words)), cue.sense.sign)
