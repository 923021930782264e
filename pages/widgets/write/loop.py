"""The writing loop as it runs: each subsection's candidates, their scores, and what was changed."""

from collections.abc import Sequence

from engine.export.looks import LOOKS
from engine.writing.checking import is_firm
from engine.writing.outline import Subsection
from engine.writing.proposal import Proposal
from engine.writing.trace import Author, Candidate, Section
from pages.widgets.changes import name_of, searches_of, tally, word_diff
from pages.widgets.markup import Html, callout, counted, icon, muted, show, tag
from pages.widgets.verdicts import badge

_COLUMNS = ("Candidate", "Round", "Claims that hold", "Evidence", "Fluency", "Score")


def loop_view(sections: Sequence[Section], waiting: Sequence[Subsection], running: bool) -> None:
    for section in sections:
        show(_section(section, running))
    for plan in waiting:
        show(
            tag("div", "cp-loop-head cp-muted", icon("schedule"), tag("span", "", plan.heading)),
            classes="cp-card cp-loop",
        )


def _section(section: Section, running: bool) -> Html:
    rounds = max((candidate.round for candidate in section.candidates), default=0)
    if not section.finished:
        symbol, tone, state = "progress_activity", "cp-info", "Writing" if running else "Not finished"
    elif section.chosen is None:
        symbol, tone, state = "search_off", "cp-warning", "No evidence"
    else:
        symbol, tone, state = (
            "check_circle",
            "cp-good",
            counted(len(section.candidates[section.chosen].claims), "claim"),
        )
    sources = " · ".join(f"[{citation.key}] {citation.source}" for citation in section.citations)
    return tag(
        "div",
        "cp-card cp-loop",
        tag(
            "div",
            "cp-loop-head",
            tag("h2", "", section.plan.heading),
            tag("span", "cp-muted", counted(rounds, "round")) if rounds else None,
            tag("span", f"cp-badge {tone}", icon(symbol), state),
        ),
        muted(sources) if sources else None,
        tag("div", "cp-candidate-row cp-label", *(tag("span", "", name) for name in _COLUMNS)) if rounds else None,
        *(_candidate(candidate, at, at == section.chosen) for at, candidate in enumerate(section.candidates)),
        *(callout(note) for note in section.notes),
    )


def _candidate(candidate: Candidate, at: int, chosen: bool) -> Html:
    made = "By the model" if candidate.author is Author.MODEL else "From the evidence"
    name = made if candidate.parent is None else f"No. {candidate.parent + 1} with {tally(candidate.changes)}"
    allowance = f"+{candidate.allowance:.2f} for own words" if candidate.allowance else None
    perplexity = f" (perplexity {candidate.perplexity:.0f})" if candidate.perplexity else ""
    bar = tag("span", "cp-progress", tag("div", "", style=f"width:{max(candidate.composite, 0):.0%}"))
    row = tag(
        "summary",
        "cp-candidate-row",
        tag(
            "span",
            "",
            icon("chevron_right"),
            f"{at + 1}. {name}",
            tag("span", "cp-badge cp-good cp-after", "Chosen") if chosen else None,
            tag("span", "cp-badge cp-warning cp-after", "Tells too little") if candidate.too_thin else None,
        ),
        tag("span", "", str(candidate.round)),
        tag("span", "", f"{sum(map(is_firm, candidate.claims))} of {len(candidate.claims)}"),
        tag("span", "", "none" if candidate.claim_score is None else f"{candidate.claim_score:.2f}"),
        tag("span", "", f"{candidate.fluency:.2f}", tag("span", "cp-muted", perplexity)),
        tag(
            "span", "cp-score", tag("strong", "", f"{candidate.composite:.2f}"), bar, tag("span", "cp-muted", allowance)
        ),
    )
    stripped = f"Invented citation keys were stripped: {', '.join(candidate.stripped)}." if candidate.stripped else None
    return tag(
        "details",
        "cp-candidate",
        row,
        tag("div", "cp-text", _marked(candidate)),
        callout(stripped, "warning") if stripped else None,
        *map(_change, candidate.changes),
    )


def _marked(candidate: Candidate) -> Html:
    pieces, position = [], 0
    for claim in candidate.claims:
        words = tag(
            "span",
            "cp-sentence",
            icon(LOOKS[claim.verdict].icon),
            claim.text,
            data_verdict=claim.verdict,
            title=claim.explanation,
        )
        pieces += [candidate.text[position : claim.start], words]
        position = claim.end
    return tag("p", "", *pieces, candidate.text[position:] if candidate.text else "Nothing is left of it.")


def _change(change: Proposal) -> Html:
    return tag(
        "div",
        "cp-pair cp-repair",
        tag("div", "cp-change", badge(change.verdict), icon("arrow_forward"), tag("strong", "", name_of(change))),
        word_diff(change.before, change.after),
        muted(change.explanation),
        searches_of(change),
    )
