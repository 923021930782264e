"""How each label of an edge is named and drawn. The hues follow Okabe and Ito; the line and its end say the same."""

import hashlib
from dataclasses import dataclass

from engine.evidence.graph import Edge, EdgeKey
from engine.evidence.relation import Commitment, Label, Polarity
from pages.widgets.markup import Html, tag


@dataclass(frozen=True, slots=True)
class EdgeLook:
    name: str
    meaning: str
    light: str
    dark: str
    dashes: tuple[int, ...]
    end: str
    """One of vis-network's arrow types."""


EDGE_LOOKS = {
    Label.STRONG: EdgeLook("Strong", "causes or raises", "#0b5cad", "#6cb2ff", (), "arrow"),
    Label.SUPPORTIVE: EdgeLook("Supportive", "contributes to", "#00806a", "#45cfa6", (12, 7), "arrow"),
    Label.WEAK: EdgeLook("Weak", "is linked to, or may raise", "#a16e00", "#f0bc3c", (1, 6), "arrow"),
    Label.TEMPORAL: EdgeLook("Temporal", "only comes before", "#a5479a", "#ea94cb", (10, 6, 1, 6), "diamond"),
    Label.OPPOSITE: EdgeLook("Opposite", "lowers, at any strength", "#c8460f", "#ff8f66", (), "bar"),
    Label.NO_EFFECT: EdgeLook("No effect", "none was found", "#626c7a", "#aeb8c5", (5, 7), "circle"),
}

# For a rise, a fall, and a cue with no direction. The past tense fits singular and plural events alike.
_VERBS = {
    Commitment.PRECEDES: ("came before", "came before a fall in", "came before"),
    Commitment.ASSOCIATED: ("linked to", "linked to lower", "linked to"),
    Commitment.POSSIBLE: ("may cause or raise", "may lower", "may affect"),
    Commitment.CONTRIBUTES: ("contributed to", "helped to lower", "played a part in"),
    Commitment.CAUSES: ("caused or raised", "lowered", "affected"),
}


def edge_id(key: EdgeKey) -> str:
    """Short enough for the address bar, and the same whenever the graph is rebuilt."""
    return hashlib.sha256(f"{key.head}\n{key.tail}\n{key.label}".encode()).hexdigest()[:12]


def verb(edge: Edge) -> str:
    """Worded after the most cautious of its relations, so that the page itself overstates none."""
    stances = (relation.finding.stance for relation in edge.relations)
    stance = min(stances, key=lambda stance: (stance.commitment.rank, stance.signed))
    if stance.polarity is Polarity.NONE:
        return "not linked to" if stance.commitment is Commitment.ASSOCIATED else "had no effect on"
    return _VERBS[stance.commitment][2 if not stance.signed else int(stance.polarity is Polarity.NEGATIVE)]


def figures(edge: Edge) -> str:
    return f"n = {edge.documents} · consensus {edge.consensus:.0%}"


def label_badge(label: Label) -> Html:
    return tag("span", "cp-badge", EDGE_LOOKS[label].name, data_label=label)


def label_styles() -> str:
    """CSS that gives every element with a `data-label` its colour, as `--tone`."""
    return "".join(
        f'[data-label="{label}"]{{--tone:light-dark({look.light},{look.dark})}}' for label, look in EDGE_LOOKS.items()
    )
