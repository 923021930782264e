"""Why one sentence cites what it does: the answer first, then each step of the method."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.core.settings import MatchingSettings
from engine.matching.trace import Match, Outcome, Scored, ThresholdStep, WeightStep
from pages.widgets import sentence_charts
from pages.widgets.charts import KEPT, OUTCOME_LABELS, draw, leading, standing
from pages.widgets.markup import Html, counted, icon, muted, section, show, tag
from pages.widgets.quotations import quotation

_NEAR_MISSES = 4
_FIXED_COSINE_SHOWN = 4


def sentence_view(match: Match, settings: MatchingSettings, titles: Mapping[str, str]) -> None:
    _answer(match, titles)
    if not match.ranked:
        return
    section(
        "1. How alike is each passage?", "Each point is a candidate passage, measured three ways. Hover to read it."
    )
    draw(sentence_charts.feature_distributions(match), "features", "Each feature's values over the candidates")
    _formula(
        r"\text{semantic} = \max(0, \cos(\mathbf{e}_s, \mathbf{e}_p)) \qquad "
        r"\text{keyword} = \min\left(1, \frac{\mathrm{BM25}(s, p)}{\mathrm{BM25}(s, \bar p)}\right)",
        "s is the sentence, p the passage, and p̄ a passage of average length that has each keyword once. "
        "Lexical is the share of the sentence's words and word pairs that the passage has.",
    )

    section("2. How much does each measure count?", "The weights adapt to this sentence's candidates, rule by rule.")
    chart, rules = st.columns([3, 2], gap="medium", vertical_alignment="center")
    with chart:
        draw(sentence_charts.weight_path(match), "weights", "The weights after each rule")
    with rules:
        _rules(match.weight_steps)

    section("3. How high is the bar?", "The threshold adapts too. A filled point is a rule that applied.")
    chart, rules = st.columns([3, 2], gap="medium", vertical_alignment="center")
    with chart:
        draw(sentence_charts.threshold_path(match, settings.threshold), "threshold", "The threshold after each rule")
    with rules:
        _rules(match.threshold_steps)

    lead = "Up to two from each source. To be cited, a passage must reach the line and then pass the gates."
    if any(scored.candidate.cross_language for scored in match.ranked):
        lead += " A passage in another language is scored on meaning alone, and has its own line."
    section("4. Which passages clear it?", lead)
    draw(sentence_charts.stacked_scores(match), "scores", "The best candidates' scores against the threshold")
    weights = match.weights
    _formula(
        rf"\text{{score}} = {weights.semantic:.2f} \cdot \text{{semantic}} + {weights.keyword:.2f} \cdot "
        rf"\text{{keyword}} + {weights.lexical:.2f} \cdot \text{{lexical}} \;\ge\; {match.threshold:.2f}",
        "These are this sentence's own weights and threshold, from steps 2 and 3.",
    )

    misses, fixed = st.columns(2, gap="medium")
    with misses:
        _near_misses(match, titles)
    with fixed:
        _fixed_cosine(match, settings.fixed_cosine, titles)


def _answer(match: Match, titles: Mapping[str, str]) -> None:
    cited, pending = match.having(Outcome.CITED), match.having(Outcome.NOT_YET_JUDGED)
    if cited:
        headline = f"Matching cites {counted(len(cited), 'source')} for this sentence."
    elif pending:
        headline = "Nothing is cited yet: these settings admit passages that the judge has not read."
    elif match.ranked:
        headline = f"Matching cites nothing. About the best passage: {match.ranked[0].why}"
    else:
        headline = "The library has no passage to compare with this sentence."
    figures = {"candidates": f"{len(match.ranked)}"}
    if match.ranked:
        figures |= {"best score": f"{match.ranked[0].score:.2f}", "its threshold": f"{match.ranked[0].threshold:.2f}"}
    show(
        tag(
            "div",
            "cp-row",
            tag("p", "cp-claim", match.sentence.text),
            tag("div", "cp-figures", *(tag("div", "", tag("b", "", v), name) for name, v in figures.items())),
        ),
        tag("p", "cp-explanation", headline),
        *(_candidate(scored, titles, scored.why) for scored in (*cited, *pending, *match.having(Outcome.CONTRADICTS))),
        classes="cp-card cp-answer",
    )


def _near_misses(match: Match, titles: Mapping[str, str]) -> None:
    section("Near misses", "The best passages that were not cited, and what stopped each.")
    missed = [scored for scored in match.ranked if scored.outcome not in KEPT]
    # A second passage of a source says less than another source's best, so those come last.
    missed.sort(key=lambda scored: scored.outcome is Outcome.SAME_SOURCE)
    cards = [_candidate(scored, titles, scored.why) for scored in leading(missed, _NEAR_MISSES, per_source=1)]
    show(*cards or [muted("There are none: every candidate was kept.")])


def _fixed_cosine(match: Match, cosine: float, titles: Mapping[str, str]) -> None:
    section("With one fixed cosine", f"What a tool that cites at a similarity of {cosine:.2f} would do.")
    best: dict[str, Scored] = {}
    for scored in match.ranked:
        if scored.fixed_cosine_cites:
            best.setdefault(scored.candidate.passage.source, scored)
    ours = {scored.candidate.passage.source for scored in match.having(Outcome.CITED)}
    findings = []
    if extra := best.keys() - ours:
        findings.append(f"It would cite {counted(len(extra), 'source')} that matching leaves out.")
    if lost := ours - best.keys():
        findings.append(f"It would miss {counted(len(lost), 'source')} that matching cites.")
    summary = " ".join(findings) or f"It would agree, and cite {counted(len(best), 'source') if best else 'nothing'}."
    cards = [
        _candidate(scored, titles, f"Its cosine is {scored.candidate.features.semantic:.2f}.")
        for scored in list(best.values())[:_FIXED_COSINE_SHOWN]
    ]
    show(tag("p", "cp-explanation", summary), *cards)


def _candidate(scored: Scored, titles: Mapping[str, str], note: str) -> Html:
    passage = scored.candidate.passage
    return tag(
        "div",
        "cp-pair",
        tag(
            "div",
            "cp-row",
            tag("strong", "", titles.get(passage.source, passage.source)),
            tag("span", "cp-badge cp-outcome", OUTCOME_LABELS[scored.outcome]),
        ),
        muted(note),
        quotation(passage),
        style=f"--tone:{standing(scored.outcome).colour}",
    )


def _rules(steps: Sequence[WeightStep | ThresholdStep]) -> None:
    items = (
        tag(
            "div",
            "cp-fired" if step.fired else "",
            icon("radio_button_checked" if step.fired else "radio_button_unchecked"),
            tag("span", "", tag("strong", "", f"{step.rule}. "), step.why),
        )
        for step in steps
    )
    show(*items, classes="cp-rules")


def _formula(latex: str, key_to_symbols: str) -> None:
    with st.expander("Show the formula", icon=":material/function:", type="compact"):
        st.latex(latex)
        show(muted(key_to_symbols))
