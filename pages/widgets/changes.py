"""A change to a sentence, word by word, and what it is called."""

from collections import Counter
from collections.abc import Sequence

from engine.text.edits import marked_changes
from engine.writing.proposal import Proposal, Remedy
from pages.widgets.markup import Html, icon, muted, tag

_NAMES = {
    Remedy.SOFTEN: "softened to the evidence",
    Remedy.FIGURE: "figure corrected",
    Remedy.UNQUOTE: "quotation marks removed",
    Remedy.CITE: "cited to a source that backs it",
    Remedy.MODEL: "reworded by the language model",
    Remedy.REWRITE: "rewritten from the evidence",
    Remedy.DISPUTE: "both sides stated",
    Remedy.DELETE: "dropped",
}
_IN_BRIEF = {Remedy.SOFTEN: "softened", Remedy.CITE: "cited", Remedy.DELETE: "dropped"}


def name_of(proposal: Proposal) -> str:
    return ", and ".join(_NAMES[remedy] for remedy in proposal.remedies).capitalize()


def word_diff(before: str, after: str) -> Html:
    runs = (
        (kept, removed and tag("del", "", removed), added and tag("ins", "", added))
        for kept, removed, added in marked_changes(before, after)
    )
    return tag("p", "cp-diff", *(piece for run in runs for piece in run))


def searches_of(proposal: Proposal) -> Html | None:
    queries = " and ".join(f"“{query}”" for query in proposal.searches)
    abroad = f", and OpenAlex for {queries}" if queries else ""
    return muted(icon("search"), f" Searched the library{abroad}.") if proposal.searched_library else None


def tally(changes: Sequence[Proposal]) -> str:
    counts = Counter(_IN_BRIEF.get(remedy, "rewritten") for change in changes for remedy in change.remedies)
    return ", ".join(f"{count} {name}" for name, count in counts.items()) or "repeats dropped"
