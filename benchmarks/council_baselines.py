"""What the council is measured against: the same loop, with no weights."""

from random import Random

from engine.council.draws import pending_for
from engine.council.run import Direction, Draw, Run


def in_turn(run: Run, chance: Random) -> Draw:
    """The models in a ring, exploring and verifying alternately. One with nothing to verify explores."""
    turn, size = len(run.rounds), len(run.members)
    model = run.members[(turn + run.plan.rules.seed) % size]
    # In a ring of even size, each model would keep one direction for ever.
    verifies = (turn + (turn // size if size % 2 == 0 else 0)) % 2 == 1 and pending_for(run, model)
    return Draw(Direction.VERIFY if verifies else Direction.EXPLORE, model, 1.0, 1.0)


def alone(run: Run, chance: Random) -> Draw:
    """One model, asked alternately for more answers and for its list afresh."""
    return Draw(Direction.EXPLORE if len(run.rounds) % 2 else Direction.VERIFY, run.members[0], 1.0, 1.0)
