"""What are all the answers, and which hold?"""

import streamlit as st

from engine.council.run import Direction, Ending, Run
from engine.council.stopping import ending_in_words
from engine.workspace.councils import Wish
from engine.workspace.projects import Project
from engine.workspace.sample import recorded_council
from pages.widgets.charts import draw
from pages.widgets.council import charts
from pages.widgets.council.answers import answer_list, figures
from pages.widgets.council.controls import replay_slider, result_buttons, run_buttons, sits
from pages.widgets.council.looks import seat_label, seats_of
from pages.widgets.council.rounds import round_card
from pages.widgets.council.setup import question_form
from pages.widgets.frame import begin, empty_state
from pages.widgets.markup import Tone, icon, muted, notice, section, shorten, show, tag, when
from pages.widgets.navigation import COUNCIL
from pages.widgets.session import choose_run, chosen_run

RECORDING = 0
"""No stored run has this id."""
_FEWEST_ROUNDS_ON_AXIS = 8


def run_picker(project: Project, has_recording: bool) -> int | None:
    labels = {s.id: f"{s.id}. {shorten(s.question, 60)} · {when(s.started_at)}" for s in project.councils.sittings()}
    labels |= {RECORDING: "The sample's recording"} if has_recording else {}
    wanted = chosen_run()
    chosen = wanted if wanted in labels else next(iter(labels), None)
    if len(labels) > 1 and chosen is not None:
        key = f"council-run-{project.project_id}-{chosen}-{len(labels)}"
        st.selectbox(
            "Run",
            list(labels),
            list(labels).index(chosen),
            format_func=labels.__getitem__,
            key=key,
            on_change=lambda: choose_run(st.session_state[key]),
            label_visibility="collapsed",
        )
    return chosen


def heading(project: Project, run: Run, run_id: int, is_sitting: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        recorded = tag("span", "cp-badge cp-warning", icon("videocam"), "Recording of a real run")
        show(
            tag("h2", "", run.plan.question),
            tag(
                "div",
                "cp-seats",
                recorded if run_id == RECORDING else None,
                *map(seat_label, seats_of(run.plan).values()),
                tag("span", "cp-muted", f"{run.plan.threshold} votes verify an answer"),
            ),
            classes="cp-question",
        )
        if run.ending is None:
            run_buttons(project, run_id, is_sitting)
        result_buttons(project, run, None if run_id == RECORDING else run_id)


def state_of(run: Run, wish: Wish | None) -> tuple[str, Tone]:
    """`wish` is None unless the council is sitting."""
    if run.ending is Ending.TARGETS:
        return f"{ending_in_words(run)} That means the models ran dry, not that they are right.", "info"
    if run.ending:
        return ending_in_words(run), "error" if run.ending is Ending.FAILURE else "warning"
    if wish is None:
        return "Paused. It goes on from here when you resume it.", "info"
    if wish is Wish.GO_ON:
        return f"Round {len(run.rounds) + 1} of at most {run.plan.rules.max_rounds} is under way.", "info"
    return f"It will {wish} once this reply is in.", "info"


def progress_charts(run: Run, span: int) -> None:
    panels = (
        (
            "Exploring",
            "The share of a model's last reply that was new.",
            charts.weights_chart(run, Direction.EXPLORE, span),
        ),
        (
            "Verifying",
            "The share of its repeats that were a needed vote.",
            charts.weights_chart(run, Direction.VERIFY, span),
        ),
        ("Running dry", "Each is 1 less its direction's weight.", charts.targets_chart(run, span)),
        ("Discovery", "Many answers with one vote suggest that more are unseen.", charts.discovery_chart(run, span)),
    )
    for column, (title, lead, figure) in zip([*st.columns(2), *st.columns(2)], panels, strict=True):
        with column, st.container(border=True, key=f"card-council-{title.lower()}", gap=None):
            show(tag("h2", "", title), muted(lead), classes="cp-panel")
            draw(figure, f"council-{title.lower()}", f"{title}, by round. {lead}")


def timeline(run: Run, span: int, key: str) -> None:
    section("Rounds", "Click a round to open its prompt, its reply and its update.")
    chart, picker = f"council-timeline-{key}", f"council-opened-{key}"
    numbers = range(1, len(run.rounds) + 1)

    def open_clicked() -> None:
        for point in st.session_state[chart].selection.points:
            st.session_state[picker] = int(point["x"])

    draw(charts.timeline_chart(run, span), chart, "The model and direction of each round.", on_select=open_clicked)
    if st.session_state.get(picker) not in numbers:
        st.session_state[picker] = 0
    opened = st.selectbox(
        "Open a round",
        [0, *numbers],
        format_func=lambda n: f"Round {n}" if n else "The latest round",
        key=picker,
        width=200,
        label_visibility="collapsed",
    )
    show(round_card(run, opened or len(run.rounds)))


def answers(run: Run) -> None:
    more = f" The matrix shows the first {charts.MATRIX_ROWS}." * (len(run.answers) > charts.MATRIX_ROWS)
    section("Answers", f"Votes show that models agree. Only a source shows that they are right.{more}")
    listed, matrix = st.columns([6, 5])
    with listed:
        show(answer_list(run))
    with matrix, st.container(border=True, key="card-council-votes"):
        draw(charts.vote_matrix(run), "council-votes", "Which model voted for which answer.")


def main() -> None:
    project = begin(COUNCIL, "What are all the answers, and which hold?")
    recording, sittings = recorded_council(project), project.councils.sittings()
    if not recording and not sittings:
        advice = "Several language models take turns to find answers and to check each other's."
        empty_state(COUNCIL.icon, "Ask a question with many answers", advice)
        question_form(project)
        return
    asking, picking = st.columns([3, 2]) if len(sittings) + bool(recording) > 1 else (st.container(), st.container())
    with picking:
        run_id = run_picker(project, recording is not None)
    with asking, st.expander("Ask a new question", icon=":material/add_comment:", key=f"council-new-{len(sittings)}"):
        question_form(project)
    run = recording if run_id == RECORDING else project.councils.run(run_id or 0)
    if run is None or run_id is None:
        return
    is_sitting = run.ending is None and sits(project, run_id)
    heading(project, run, run_id, is_sitting)
    notices = st.container(key="council-state", gap="xsmall")
    key, span = f"{project.project_id}-{run_id}", max(len(run.rounds), _FEWEST_ROUNDS_ON_AXIS)
    with st.container(key="council-slider"):
        shown = replay_slider(run, key) if run.rounds and not is_sitting else len(run.rounds)
    with notices:
        if shown < len(run.rounds):
            notice(f"This is the run as it stood after round {shown} of {len(run.rounds)}.")
        else:
            notice(*state_of(run, project.councils.wish(run_id) if is_sitting else None))
        for note in run.notes:
            notice(note, "warning")
    run = run.until(shown)
    show(figures(run))
    progress_charts(run, span)
    if run.rounds:
        timeline(run, span, key)
    if run.answers:
        answers(run)


main()
