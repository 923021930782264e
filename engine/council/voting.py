"""What one reply does to the answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from engine.council.run import Answer, Effect, Mention


@dataclass(frozen=True, slots=True)
class Ballot:
    """`listed` pairs each wording with the place of its answer, which lies past the known ones where it is new."""

    model: str
    round: int
    listed: Sequence[tuple[str, int]]
    shown_as_known: Collection[int] = ()
    put_to_it: Collection[int] = ()


def count(
    answers: Sequence[Answer], ballot: Ballot, threshold: int
) -> tuple[tuple[Answer, ...], tuple[Mention, ...], tuple[int, ...]]:
    """The answers after the reply, what each of its own did, and those that it refused."""
    after, mentions = list(answers), dict[int, Mention]()
    for wording, at in ballot.listed:
        if at == len(after):
            after.append(Answer(wording, {ballot.model: ballot.round}))
            mentions[at] = Mention(wording, at, Effect.NEW)
            continue
        if wording.casefold() not in (known.casefold() for known in (after[at].text, *after[at].other_wordings)):
            after[at] = replace(after[at], other_wordings=(*after[at].other_wordings, wording))
        if at not in mentions:
            mentions[at] = Mention(wording, at, _effect(after[at], at, ballot, threshold))
            if mentions[at].effect in (Effect.EFFECTIVE, Effect.SURPLUS):
                after[at] = replace(after[at], votes=after[at].votes | {ballot.model: ballot.round})
    refused = tuple(at for at in ballot.put_to_it if at not in mentions)
    for at in refused:
        after[at] = replace(after[at], refusals=after[at].refusals | {ballot.model: ballot.round})
    return tuple(after), tuple(mentions.values()), refused


def _effect(answer: Answer, at: int, ballot: Ballot, threshold: int) -> Effect:
    if ballot.model in answer.votes:
        return Effect.AGAIN
    if at in ballot.shown_as_known:
        return Effect.COPIED
    return Effect.EFFECTIVE if len(answer.votes) < threshold else Effect.SURPLUS
