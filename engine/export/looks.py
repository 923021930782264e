"""The one name, icon and colour of each verdict. The hues follow Okabe and Ito, and never stand without the icon."""

from dataclasses import dataclass

from engine.audit.report import Verdict

_DOUBTFUL_BELOW = 0.6


@dataclass(frozen=True, slots=True)
class Look:
    label: str
    icon: str
    light: str
    dark: str
    meaning: str


LOOKS = {
    Verdict.CONTRADICTED: Look("Contradicted", "cancel", "#b93a0b", "#ff8f66", "The cited source says otherwise."),
    Verdict.UNSUPPORTED: Look("Unsupported", "search_off", "#a5337f", "#ea94cb", "The cited source does not say it."),
    Verdict.OVERSTATED: Look("Overstated", "trending_up", "#8f6200", "#f0bc3c", "It claims more than the source."),
    Verdict.UNCITED: Look("Uncited", "link_off", "#5a48c2", "#b3a8ff", "It needs a source, and cites none."),
    Verdict.UNCHECKED: Look("Unchecked", "help", "#566170", "#aeb8c5", "The cited source could not be checked."),
    Verdict.UNDERSTATED: Look("Understated", "trending_down", "#006ba8", "#62bbee", "The source says even more."),
    Verdict.SUPPORTED: Look("Supported", "check_circle", "#00735a", "#45cfa6", "The cited source backs it."),
    Verdict.NOT_A_CLAIM: Look("Not a claim", "notes", "#726f66", "#8d949f", "There is nothing to check."),
}


def verdict_styles() -> str:
    """CSS that gives every element with a `data-verdict` its colour, as `--tone`."""
    return "".join(
        f'[data-verdict="{verdict}"]{{--tone:light-dark({look.light},{look.dark})}}' for verdict, look in LOOKS.items()
    )


def in_words(confidence: float, confident: float) -> str:
    """`confident` is the project's setting. No verdict is shown as certain."""
    word = "Confident" if confidence >= confident else "Fairly sure" if confidence >= _DOUBTFUL_BELOW else "Doubtful"
    # Rounded down, so that the figure never reaches a step that the word has not.
    return f"{word} · {min(int(round(100 * confidence, 6)), 99)}% likely to be right"
