"""The charts of one sentence's matching. They draw its trace, and compute nothing of the method."""

import plotly.graph_objects as go

from engine.core.settings import ThresholdSettings
from engine.matching.trace import Match
from pages.widgets.charts import (
    FAINT,
    FEATURES,
    KEPT,
    OUTCOME_LABELS,
    STANDINGS,
    THRESHOLD,
    leading,
    passage_hover,
    plain,
    standing,
    styled,
    wrapped,
)

_TOP_CANDIDATES = 10
_GOLDEN_RATIO = 0.618034


def feature_distributions(match: Match) -> go.Figure:
    """A row for each feature: a box for its spread, and a point for each candidate."""
    figure = go.Figure()
    for row, feature in enumerate(FEATURES):
        values = [getattr(scored.candidate.features, feature.name) for scored in match.ranked]
        figure.add_box(
            x=values,
            y0=row,
            orientation="h",
            width=0.62,
            boxpoints=False,
            line={"color": FAINT, "width": 1.2},
            opacity=0.55,
            hoverinfo="skip",
            showlegend=False,
        )
    for rank, look in reversed(list(enumerate(STANDINGS))):
        # Points are spread by rank rather than at random, so that they keep still between redraws.
        points = [
            (
                getattr(scored.candidate.features, feature.name),
                row + (place * _GOLDEN_RATIO + 0.5) % 1 / 2 - 0.25,
                scored,
            )
            for row, feature in enumerate(FEATURES)
            for place, scored in enumerate(match.ranked)
            if standing(scored.outcome) is look
        ]
        figure.add_scatter(
            x=[value for value, _, _ in points],
            y=[height for _, height, _ in points],
            mode="markers",
            name=look.label,
            legendrank=rank,
            marker={"color": look.colour, "symbol": look.symbol, "size": look.size, "opacity": 0.85},
            hovertext=[
                passage_hover(scored.candidate.passage, f"{value:.2f} · {OUTCOME_LABELS[scored.outcome]}")
                for value, _, scored in points
            ],
            hoverinfo="text",
        )
    figure.update_xaxes(range=[-0.02, 1.03], showgrid=True, dtick=0.2, title="0 is nothing in common, 1 is the same")
    _name_rows(figure, [feature.label for feature in FEATURES])
    return styled(figure, 320).update_layout(showlegend=True)


def weight_path(match: Match) -> go.Figure:
    steps = match.weight_steps
    figure = go.Figure()
    for feature in FEATURES:
        weights = [getattr(step.weights, feature.name) for step in steps]
        figure.add_bar(
            x=weights,
            y=list(range(len(steps))),
            orientation="h",
            name=feature.label,
            marker_color=feature.colour,
            text=[f"{weight:.2f}" for weight in weights],
            textposition="inside",
            insidetextanchor="middle",
            hovertext=[wrapped(step.why) for step in steps],
            hoverinfo="text",
        )
    figure.update_xaxes(range=[0, 1], visible=False)
    _name_rows(figure, [plain(step.rule, 30) for step in steps])
    return styled(figure, 210).update_layout(barmode="stack", bargap=0.3)


def threshold_path(match: Match, settings: ThresholdSettings) -> go.Figure:
    steps = match.threshold_steps
    figure = go.Figure()
    figure.add_scatter(
        x=[plain(step.rule, 30) for step in steps],
        y=[step.threshold for step in steps],
        mode="lines+markers+text",
        line={"color": THRESHOLD, "width": 2},
        marker={"size": 11, "symbol": ["circle" if step.fired else "circle-open" for step in steps]},
        text=[f"{step.threshold:.2f}" for step in steps],
        textposition="top center",
        cliponaxis=False,
        hovertext=[wrapped(step.why) for step in steps],
        hoverinfo="text",
    )
    for name, limit, side in (("floor", settings.floor, "bottom"), ("ceiling", settings.ceiling, "top")):
        figure.add_hline(
            limit,
            line={"color": FAINT, "dash": "dot", "width": 1},
            annotation={"text": f"{name} {limit:.2f}", "font_color": FAINT},
            annotation_position=f"{side} left",
        )
    levels = [settings.floor, settings.ceiling, *(step.threshold for step in steps)]
    figure.update_yaxes(range=[min(levels) - 0.08, max(levels) + 0.08], visible=False)
    return styled(figure, 250).update_layout(margin_t=4)


def stacked_scores(match: Match) -> go.Figure:
    """The best candidates, and any other that is cited, as weight times value for each feature."""
    shown = leading(match.ranked, _TOP_CANDIDATES, per_source=2)
    rows = list(range(len(shown)))
    figure = go.Figure()
    for feature in FEATURES:
        figure.add_bar(
            x=[getattr(scored.parts, feature.name) for scored in shown],
            y=rows,
            orientation="h",
            name=feature.label,
            marker={"color": feature.colour, "opacity": [1 if scored.outcome in KEPT else 0.55 for scored in shown]},
            hovertext=[passage_hover(scored.candidate.passage, wrapped(scored.why)) for scored in shown],
            hoverinfo="text",
        )
    # One stretch for each row, since a passage in another language faces its own threshold.
    figure.add_scatter(
        x=[value for scored in shown for value in (scored.threshold, scored.threshold, None)],
        y=[value for row in rows for value in (row - 0.5, row + 0.5, None)],
        mode="lines",
        name=f"Threshold {match.threshold:.2f}",
        line={"color": THRESHOLD, "width": 2.5},
        hoverinfo="skip",
    )
    for row, scored in enumerate(shown):
        label = f"<b>{scored.score:.2f}</b>  {OUTCOME_LABELS[scored.outcome]}"
        colour = standing(scored.outcome).colour if scored.outcome in KEPT else None
        figure.add_annotation(
            x=1, xref="paper", y=row, text=label, xanchor="left", showarrow=False, font={"size": 13, "color": colour}
        )
    figure.update_xaxes(range=[0, 1.01], showgrid=True, dtick=0.2, title="Score")
    _name_rows(figure, [plain(scored.candidate.passage.source, 24) for scored in shown])
    return styled(figure, 110 + 30 * len(shown)).update_layout(barmode="stack", bargap=0.3, margin_r=205)


def _name_rows(figure: go.Figure, names: list[str]) -> None:
    """Rows are numbered and then named, since two rows may have the same name."""
    figure.update_yaxes(
        tickvals=list(range(len(names))), ticktext=names, range=[len(names) - 0.5, -0.5], showgrid=False, zeroline=False
    )
