"""What the English and the Chinese reader both make of a cue, and how its direction composes with its events'."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from engine.core.lexicons import lexicon
from engine.evidence.events import EVENTS
from engine.evidence.relation import Commitment, Polarity, Stance


class Sign(StrEnum):
    UP = "up"
    DOWN = "down"
    BETTER = "better"
    WORSE = "worse"
    TIED = "tied"
    """A bare association, which has a direction only with an ill: "is linked to cancer"."""
    ANY = "any"

    def towards(self, phrase: str) -> int:
        """1 for more of the phrase, -1 for less, and 0 where that cannot be told."""
        if self in (Sign.UP, Sign.DOWN, Sign.ANY):
            return {Sign.UP: 1, Sign.DOWN: -1, Sign.ANY: 0}[self]
        is_good = EVENTS("<goods>").search(phrase)
        is_ill = EVENTS("<ills>").search(phrase) is not None and not is_good
        if self is Sign.TIED:
            return int(is_ill)
        is_best_low = EVENTS("<best_low>").search(phrase) and not is_good
        improving = -1 if is_ill or is_best_low else 0 if EVENTS("<measures>").search(phrase) and not is_good else 1
        return improving if self is Sign.BETTER else -improving


_OPPOSITES = {
    Sign.UP: Sign.DOWN,
    Sign.DOWN: Sign.UP,
    Sign.BETTER: Sign.WORSE,
    Sign.WORSE: Sign.BETTER,
    Sign.ANY: Sign.ANY,
}


SIGN_WORDS = {"worsening": Sign.WORSE, "downward": Sign.DOWN, "bettering": Sign.BETTER, "upward": Sign.UP}


@dataclass(frozen=True, slots=True)
class Sense:
    """One entry of a cue lexicon, whose header explains the fields."""

    commitment: Commitment
    sign: Sign
    reverse: bool = False
    comparison: bool = False

    @classmethod
    def of(cls, entry: dict[str, Any]) -> Self:
        return cls(Commitment(entry["commitment"]), Sign(entry["sign"]), "reverse" in entry, "comparison" in entry)


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase in one role. `words` are what is left of it without its direction word, whose sign is `sign`."""

    phrase: str
    words: str
    sign: Sign | None


def mentions(phrases: Iterable[str]) -> tuple[Mention, ...]:
    """A direction word reaches over a list: "an increase in anxiety and insomnia"."""
    listed: list[Mention] = []
    for mention in map(_mention, phrases):
        if listed and _shares_head(listed[-1], mention):
            break
        if listed and _is_modifier(listed[-1], mention):
            mention = replace(mention, sign=mention.sign or listed[-1].sign)
            listed.pop()
        is_bare = listed and not mention.sign and not EVENTS(r"(?:an?|poor|low|high|good)\b").match(mention.phrase)
        reaches = is_bare and not listed[-1].phrase.startswith(listed[-1].words)
        listed.append(replace(mention, sign=listed[-1].sign) if reaches else mention)
    return tuple(listed)


def _is_modifier(first: Mention, second: Mention) -> bool:
    """In "day and night shifts", the day alone is no event."""
    last, modifiers = first.words.rpartition(" ")[2].lower(), set(second.words.lower().split()[:-1])
    contrasts = (set(contrast.split()) for contrast in lexicon("events")["contrasts"])
    return any(last in sides and modifiers & (sides - {last}) for sides in contrasts)


def _shares_head(first: Mention, second: Mention) -> bool:
    """In "the migration of monocytes and lymphocytes", the lymphocytes alone are no event."""
    is_bare_noun = (second.phrase == second.words and " " not in second.words) or second.phrase.startswith("its ")
    has_head = " of " in first.words and not EVENTS("<empty_head>|<preparation>").match(first.words)
    return is_bare_noun and has_head


def _mention(phrase: str) -> Mention:
    words, sign = phrase.strip(), None
    directions = {"up": Sign.UP, "down": Sign.DOWN, "better": Sign.BETTER, "worse": Sign.WORSE, "changed": Sign.ANY}
    while True:
        before = words
        words = EVENTS("<filler>").sub("", words, count=1) or words
        for name, direction in directions.items():
            shorter = EVENTS(f"<{name}>").sub("", words, count=1)
            if shorter and shorter != words:
                # "A greater reduction in pain" is a reduction, and "less improvement" is for the worse.
                words, sign = shorter, _OPPOSITES[direction] if sign is Sign.DOWN else direction
                break
        if words == before:
            return Mention(phrase.strip(), words, sign)


@dataclass(frozen=True, slots=True)
class Statement:
    """One cue, with the phrases that stand as its causes and its effects. Either may be missing."""

    commitment: Commitment
    sign: Sign
    denied: bool
    cues: tuple[str, ...]
    heads: tuple[Mention, ...]
    tails: tuple[Mention, ...]
    aside: bool = False
    """In a subordinate clause or a noun phrase, and so not the sentence's main finding."""
    plain: bool = False
    """The phrases are the cue's own subject and object, with nothing borrowed from another clause."""
    comparison: bool = False
    """It compares groups or times, and has no verb of its own for what made them differ."""

    def stance(self, head: Mention | None, tail: Mention | None) -> Stance:
        if self.denied:
            return Stance(self.commitment, Polarity.NONE, self.cues)
        direction = self.sign.towards(tail.phrase if tail else "")
        if tail and tail.sign:
            carried = -1 if self.sign in (Sign.DOWN, Sign.WORSE) and tail.sign in (Sign.UP, Sign.DOWN) else 1
            direction = carried * tail.sign.towards(tail.words)
            if self.sign is Sign.DOWN and tail.sign in (Sign.BETTER, Sign.WORSE):
                direction = -direction
            # To improve "reduced mobility" undoes the fall; to be good at "reducing pain" brings one about.
            if self.sign is Sign.BETTER and tail.sign is not Sign.BETTER and not EVENTS("<aim>").match(tail.phrase):
                direction = -direction
        if head and head.sign and head.sign.towards(head.words) < 0:
            # "Less sleep goes with accidents" has a direction, though "sleep goes with accidents" might have none.
            direction = -(direction or int(self.sign is Sign.TIED))
        return Stance(
            self.commitment, Polarity.NEGATIVE if direction < 0 else Polarity.POSITIVE, self.cues, direction != 0
        )


def committed(commitment: Commitment, hedged: bool, partial: bool) -> Commitment:
    """A hedge lowers a cause to a possibility, and leaves an association as it is."""
    if hedged and commitment.rank > Commitment.POSSIBLE.rank:
        return Commitment.POSSIBLE
    return Commitment.CONTRIBUTES if partial and commitment is Commitment.CAUSES else commitment
