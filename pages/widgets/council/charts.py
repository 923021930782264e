"""A run's charts. `span` is the number of rounds on the axis, so that a replay does not rescale it."""

from collections.abc import Sequence

import plotly.graph_objects as go

from engine.council.run import Direction, Run, Standing, Status
from pages.widgets.charts import FAINT, plain, styled, wrapped
from pages.widgets.council.looks import DIRECTIONS, STATUSES, seats_of

MATRIX_ROWS = 80
_HEIGHT = 270
_BLUE, _GREEN, _AMBER = "#3f6fcb", "#10a37f", "#d49a1a"


def _standings(run: Run) -> list[Standing]:
    return [run.start, *(round.standing for round in run.rounds)]


def _by_round(figure: go.Figure, span: int, height: int = _HEIGHT) -> go.Figure:
    styled(figure, height).update_layout(hovermode="x unified", showlegend=True)
    figure.update_xaxes(range=[-0.3, span + 0.5], title={"text": "Round", "standoff": 4}, dtick=1 + span // 16)
    return figure


def _line(name: str, values: Sequence[float | None], colour: str, **options: object) -> go.Scatter:
    line = {"color": colour, "width": options.pop("width", 2.5), "dash": options.pop("dash", "solid")}
    options = {"mode": "lines", "hovertemplate": "%{y:.2f}"} | options
    return go.Scatter(name=name, x=list(range(len(values))), y=list(values), line=line, **options)


def weights_chart(run: Run, direction: Direction, span: int) -> go.Figure:
    standings = _standings(run)
    means = [standing.direction_weights[direction] if standing.weights[direction] else None for standing in standings]
    figure = go.Figure(_line("Direction weight (mean)", means, FAINT, width=7, opacity=0.4, legendrank=2000))
    for model, seat in seats_of(run.plan).items():
        asked = [(r.draw.model, r.draw.direction, r.call.error) == (model, direction, None) for r in run.rounds]
        marker = {"symbol": seat.symbol, "size": [9 * was for was in (False, *asked)], "opacity": 1, "line_width": 0}
        weights = [standing.weights[direction].get(model) for standing in standings]
        figure.add_trace(
            _line(plain(seat.name, 28), weights, seat.colour, width=2, mode="lines+markers", marker=marker)
        )
    return _by_round(figure, span).update_yaxes(range=[-0.06, 1.06], dtick=0.25, zeroline=False)


def targets_chart(run: Run, span: int) -> go.Figure:
    standings, rules, figure = _standings(run), run.plan.rules, go.Figure()
    for name, colour, dash, side in (
        ("completeness", _BLUE, "solid", "top"),
        ("feasibility", _AMBER, "dash", "bottom"),
    ):
        figure.add_trace(_line(name.capitalize(), [getattr(s, name) for s in standings], colour, dash=dash))
        figure.add_hline(
            getattr(rules, name),
            line={"color": colour, "width": 1, "dash": "dot"},
            annotation={"text": f"{name} target {getattr(rules, name):.2f}", "font": {"color": colour, "size": 12}},
            annotation_position=f"{side} left",
        )
    if met := [at for at, standing in enumerate(standings) if at and standing.nothing_to_verify]:
        marker = {"symbol": "circle-open", "size": 11, "color": _AMBER, "line_width": 2}
        heights = [standings[at].feasibility for at in met]
        figure.add_scatter(
            name="Met: nothing to verify", x=met, y=heights, mode="markers", marker=marker, hoverinfo="name"
        )
    return _by_round(figure, span).update_yaxes(range=[-0.06, 1.12], dtick=0.25, zeroline=False)


def discovery_chart(run: Run, span: int) -> go.Figure:
    standings, counts = _standings(run), {"hovertemplate": "%{y:.0f}"}
    found, estimate = [s.answers for s in standings], [s.answers + s.unseen for s in standings]
    band = {"fill": "tonexty", "fillcolor": "rgba(146,154,166,0.16)", "dash": "dot", "width": 1.5}
    figure = go.Figure(
        [
            _line("With enough votes", [s.verified for s in standings], _GREEN, fill="tozeroy", **counts),
            _line("Found", found, _BLUE, **counts),
            _line("Found and unseen (estimate)", estimate, FAINT, **band, **counts),
        ]
    )
    # While no answer has a second vote, the estimate is far too high, and would flatten the rest.
    top = max(min(max(estimate), 5 * max(found)), 4)
    return _by_round(figure, span).update_yaxes(range=[0, 1.08 * top])


def timeline_chart(run: Run, span: int) -> go.Figure:
    seats, figure = seats_of(run.plan), go.Figure()
    rows = list(seats)
    kinds = ((Direction.EXPLORE, "circle"), (Direction.VERIFY, "square"), (None, "x"))
    for direction, symbol in kinds:
        own = [(n, r) for n, r in enumerate(run.rounds, 1) if (None if r.call.error else r.draw.direction) is direction]
        name = DIRECTIONS[direction][0] if direction else "Failed"
        marker = {"symbol": symbol, "size": 18 if span <= 40 else 9, "line_width": 0}
        figure.add_scatter(
            name=name,
            x=[number for number, _ in own],
            y=[rows.index(round.draw.model) for _, round in own],
            text=[f"{r.returned} returned, {r.new} new, {r.effective} effective" for _, r in own],
            mode="markers",
            marker=marker | {"color": [seats[round.draw.model].colour for _, round in own]},
            hovertemplate=f"Round %{{x}}: {name}<br>%{{text}}<br>Click to open it<extra></extra>",
            unselected={"marker": {"opacity": 1}},
            showlegend=False,
        )
        figure.add_scatter(name=name, x=[None], y=[None], mode="markers", marker=marker | {"color": FAINT, "size": 11})
    _by_round(figure, span, 110 + 34 * len(rows)).update_layout(hovermode="closest")
    names = [plain(seat.name, 28) for seat in seats.values()]
    return figure.update_yaxes(
        tickvals=list(range(len(rows))), ticktext=names, range=[len(rows) - 0.5, -0.5], zeroline=False
    )


def vote_matrix(run: Run) -> go.Figure:
    answers, seats, figure = run.ranked()[:MATRIX_ROWS], seats_of(run.plan), go.Figure()
    cells: dict[str, list[tuple[int, int, str, str]]] = {"Found it": [], "Voted for it": [], "Left it out": []}
    for row, answer in enumerate(answers):
        for column, (model, seat) in enumerate(seats.items()):
            if round := answer.votes.get(model) or answer.refusals.get(model):
                kind = (
                    "Found it" if model == answer.finder else "Voted for it" if model in answer.votes else "Left it out"
                )
                hover = f"{wrapped(answer.text)}<br>{plain(seat.name, 40)}: {kind.lower()} in round {round}"
                cells[kind].append((column, row, seat.colour if model in answer.votes else FAINT, hover))
    for (kind, own), symbol, size in zip(cells.items(), ("star", "circle", "line-ew"), (15, 13, 9), strict=True):
        marker = {"symbol": symbol, "size": size, "line": {"width": 2 * (symbol == "line-ew"), "color": FAINT}}
        columns, rows, colours, hovers = zip(*own, strict=True) if own else ((), (), (), ())
        placed = {"x": columns, "y": rows, "text": hovers, "hoverinfo": "text", "showlegend": False}
        figure.add_scatter(name=kind, mode="markers", marker=marker | {"color": colours}, **placed)
        figure.add_scatter(name=kind, x=[None], y=[None], mode="markers", marker=marker | {"color": FAINT})
    if verified := sum(run.status(answer) is Status.VERIFIED for answer in answers):
        shade = "rgba(16,163,127,0.16)"
        figure.add_hrect(-0.5, verified - 0.5, fillcolor=shade, line_width=0, layer="below")
        swatch = {"symbol": "square", "size": 15, "color": shade}
        figure.add_scatter(name=STATUSES[Status.VERIFIED][0], x=[None], y=[None], mode="markers", marker=swatch)
    styled(figure, 90 + 26 * max(len(answers), 1)).update_layout(
        margin={"t": 64}, legend={"y": 1, "yref": "container", "yanchor": "top"}
    )
    names, texts = [plain(seat.name, 20) for seat in seats.values()], [plain(answer.text, 34) for answer in answers]
    figure.update_xaxes(tickvals=list(range(len(names))), ticktext=names, range=[-0.5, len(names) - 0.2], side="top")
    return figure.update_yaxes(
        tickvals=list(range(len(texts))), ticktext=texts, range=[len(texts) - 0.5, -0.5], zeroline=False
    ).update_xaxes(zeroline=False)
