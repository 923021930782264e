"""The charts of the whole draft's matching."""

from collections.abc import Sequence

import plotly.graph_objects as go

from engine.matching.trace import Match, Outcome, Scored
from pages.widgets.charts import (
    CITED,
    OUTCOME_LABELS,
    PENDING,
    STANDINGS,
    THRESHOLD,
    Standing,
    plain,
    standing,
    styled,
    wrapped,
)

MAX_SOURCES = 24
_HEAT = [[0, "rgba(79,127,219,0.04)"], [0.35, "rgba(79,127,219,0.28)"], [1, "rgba(48,98,200,1)"]]


def heat_map(matches: Sequence[Match]) -> go.Figure:
    """Each sentence's best score in each source. A large library shows the sources that score highest."""
    best = [{scored.candidate.passage.source: scored for scored in reversed(match.ranked)} for match in matches]
    peaks: dict[str, float] = {}
    for row in best:
        for source, scored in row.items():
            peaks[source] = max(peaks.get(source, 0), scored.score)
    sources = sorted(sorted(peaks, key=lambda source: -peaks[source])[:MAX_SOURCES])
    figure = go.Figure()
    figure.add_heatmap(
        z=[[row[source].score if source in row else None for source in sources] for row in best],
        hovertext=[
            [_hover(match, row[source]) if source in row else "" for source in sources]
            for match, row in zip(matches, best, strict=True)
        ],
        hoverinfo="text",
        hoverongaps=False,
        zmin=0,
        zmax=1,
        colorscale=_HEAT,
        xgap=3,
        ygap=3,
        colorbar={"title": "Score", "thickness": 10, "len": 220, "lenmode": "pixels", "outlinewidth": 0},
    )
    for look, outcome in ((CITED, Outcome.CITED), (PENDING, Outcome.NOT_YET_JUDGED)):
        cells = [
            (sources.index(scored.candidate.passage.source), row)
            for row, match in enumerate(matches)
            for scored in match.having(outcome)
            if scored.candidate.passage.source in sources
        ]
        figure.add_scatter(
            x=[column for column, _ in cells],
            y=[row for _, row in cells],
            mode="markers",
            name=look.label,
            marker={"symbol": look.symbol, "size": 14, "color": look.colour, "line": {"color": "white", "width": 1}},
            hoverinfo="skip",
        )
    figure.update_xaxes(
        tickvals=list(range(len(sources))),
        ticktext=[plain(source, 20) for source in sources],
        range=[-0.5, len(sources) - 0.5],
        zeroline=False,
    )
    _name_sentences(figure, matches)
    return styled(figure, 130 + 30 * len(matches)).update_layout(showlegend=True)


def best_scores(matches: Sequence[Match]) -> go.Figure:
    """Each point carries its sentence's offset, so that a click can open the sentence."""
    tops = [(row, match, match.ranked[0]) for row, match in enumerate(matches) if match.ranked]
    figure = go.Figure()
    figure.add_scatter(
        x=[value for _, _, top in tops for value in (top.threshold, top.score, None)],
        y=[value for row, _, _ in tops for value in (row, row, None)],
        mode="lines",
        line={"color": "rgba(146,154,166,0.45)", "width": 2},
        showlegend=False,
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=[top.threshold for _, _, top in tops],
        y=[row for row, _, _ in tops],
        mode="markers",
        name="Threshold",
        marker={"symbol": "line-ns", "size": 14, "line": {"color": THRESHOLD, "width": 2.5}},
        hoverinfo="skip",
    )
    for look in STANDINGS:
        points = [(row, match, top) for row, match, top in tops if sentence_standing(match) is look]
        figure.add_scatter(
            x=[top.score for _, _, top in points],
            y=[row for row, _, _ in points],
            mode="markers",
            name=look.label,
            marker={"symbol": look.symbol, "size": 13, "color": look.colour},
            customdata=[[match.sentence.start] for _, match, _ in points],
            hovertext=[_hover(match, top) for _, match, top in points],
            hoverinfo="text",
        )
    figure.update_xaxes(range=[0, 1.03], showgrid=True, dtick=0.2, title="Best score")
    _name_sentences(figure, matches)
    return styled(figure, 130 + 30 * len(matches))


def sentence_standing(match: Match) -> Standing:
    """The best standing that any of its candidates has."""
    held = {standing(scored.outcome) for scored in match.ranked}
    return next((look for look in STANDINGS if look in held), STANDINGS[-1])


def _hover(match: Match, scored: Scored) -> str:
    passage = scored.candidate.passage
    return (
        f"{wrapped(match.sentence.text)}<br><br><b>{plain(passage.source, 50)}: {scored.score:.2f}</b> against "
        f"{scored.threshold:.2f} · {OUTCOME_LABELS[scored.outcome]}<br>{wrapped(passage.text)}"
    )


def _name_sentences(figure: go.Figure, matches: Sequence[Match]) -> None:
    figure.update_yaxes(
        tickvals=list(range(len(matches))),
        ticktext=[f"{plain(match.sentence.text, 40)}  <b>{number}</b>" for number, match in enumerate(matches, 1)],
        range=[len(matches) - 0.5, -0.5],
        showgrid=False,
        zeroline=False,
    )
