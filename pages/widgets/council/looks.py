"""The names, colours and icons of a council's models, directions and statuses."""

from dataclasses import dataclass

from engine.council.run import Direction, Plan, Status
from pages.widgets.markup import Html, icon, tag

_COLOURS = ("#3f8fdb", "#e0902b", "#c069a8", "#1fa588", "#8d7bea", "#b8a21c")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross")

DIRECTIONS = {Direction.EXPLORE: ("Explore", "travel_explore"), Direction.VERIFY: ("Verify", "how_to_vote")}
STATUSES = {
    Status.VERIFIED: ("Verified", "verified", "cp-good"),
    Status.PENDING: ("Pending", "hourglass_empty", "cp-info"),
    Status.UNCONFIRMED: ("Not confirmed", "remove", "cp-neutral"),
    Status.CONTRADICTED: ("Denied by the library", "cancel", "cp-error"),
}


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    colour: str
    symbol: str


def seats_of(plan: Plan) -> dict[str, Seat]:
    """A model goes by the last part of its name, unless two share that."""
    short = [model.rpartition("/")[2] for model in plan.models]
    return {
        model: Seat(
            name if short.count(name) == 1 else model, _COLOURS[at % len(_COLOURS)], _SYMBOLS[at % len(_SYMBOLS)]
        )
        for at, (model, name) in enumerate(zip(plan.models, short, strict=True))
    }


def seat_label(seat: Seat) -> Html:
    return tag("span", "cp-seat", seat.name, style=f"--tone:{seat.colour}")


def status_badge(status: Status) -> Html:
    label, symbol, tone = STATUSES[status]
    return tag("span", f"cp-badge {tone}", icon(symbol), label)
