"""Why this citation and not that one?"""

from collections.abc import Sequence

import streamlit as st

from engine.core.errors import InputError
from engine.core.settings import MatchingSettings, Settings, parse_settings
from engine.matching.decide import decide
from engine.matching.trace import Match, Measured, Outcome
from engine.workspace import tasks
from engine.workspace.projects import Project
from engine.workspace.results import MATCHING as MATCHING_RESULT
from pages.widgets import draft_charts
from pages.widgets.charts import draw
from pages.widgets.fields import compact_control, controls_key, reset_controls, subsections, title_of
from pages.widgets.frame import begin, empty_state, link
from pages.widgets.jobs import busy, start, task_button
from pages.widgets.markup import counted, muted, notice, section, shorten, show, tag
from pages.widgets.navigation import LIBRARY, MATCHING, REVIEW
from pages.widgets.saving import saving
from pages.widgets.sentence_view import sentence_view
from pages.widgets.session import choose_sentence, chosen_sentence

_TRACING = "Tracing the matching"
_VIEW = "matching-view"
_ONE, _ALL = "One sentence", "Whole draft"


def nothing_yet(project: Project) -> None:
    if not any(entry.problem is None for entry in project.library.entries()):
        empty_state(LIBRARY.icon, "No sources to match", "Add readable sources, and then a draft.", LIBRARY)
    elif not project.drafts.versions():
        empty_state(REVIEW.icon, "No draft to match", "Add a draft, and each sentence is explained here.", REVIEW)
    elif busy(project):
        empty_state("hourglass_top", "Working on it", "The charts appear here as soon as the matching is traced.")
    else:
        empty_state(MATCHING.icon, "Not traced yet", "Compare each sentence of the draft with your sources.")
        with st.container(horizontal_alignment="center"):
            task_button(project, "Trace the matching", _TRACING, tasks.match, primary=True)


def save_and_judge(project: Project, settings: Settings) -> None:
    project.save_settings(settings)
    start(project, "Auditing with the new settings", tasks.audit)


def controls(project: Project) -> MatchingSettings:
    """The settings being tried. Only those that `decide` reads are offered: the others need the models."""
    saved = project.settings()
    key, values = controls_key("try", saved), saved.matching.model_dump()
    show(tag("strong", "", "Try other settings"), muted("The charts redraw. No model runs."))
    actions = st.container(gap="xsmall")
    for name, group in subsections(saved.matching).items():
        with st.expander(title_of(saved.matching, name), expanded=name == "threshold"):
            values[name] = {field: compact_control(group, field, f"{key}.{name}") for field in type(group).model_fields}
    values["fixed_cosine"] = compact_control(saved.matching, "fixed_cosine", key)
    with actions:
        try:
            tried = parse_settings(saved.model_dump() | {"matching": values})
        except InputError as error:
            notice(f"{error} The charts show the saved ones.", "warning")
            tried = saved
        unchanged = values == saved.matching.model_dump()
        with st.container(horizontal=True, gap="xsmall"):
            idle = tried == saved or busy(project)
            st.button(
                "Save and judge", type="primary", disabled=idle, on_click=saving(save_and_judge), args=(project, tried)
            )
            st.button("Reset", on_click=reset_controls, disabled=unchanged)
    return tried.matching


def sentence_picker(sentences: Sequence[Measured]) -> Measured:
    offset = chosen_sentence() or 0
    index = next((i for i, sentence in enumerate(sentences) if offset < sentence.end), 0)
    labels = {sentence.start: f"{n}. {shorten(sentence.text, 110)}" for n, sentence in enumerate(sentences, 1)}
    st.session_state["picked-sentence"] = sentences[index].start
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            "Sentence",
            list(labels),
            format_func=labels.__getitem__,
            key="picked-sentence",
            on_change=lambda: choose_sentence(st.session_state["picked-sentence"]),
            label_visibility="collapsed",
        )
        for label, neighbour in (("Previous", index - 1), ("Next", index + 1)):
            exists = 0 <= neighbour < len(sentences)
            target = sentences[neighbour].start if exists else None
            st.button(label, disabled=not exists, on_click=choose_sentence, args=(target,))
        link(REVIEW, "Its verdict")
    return sentences[index]


def open_clicked_sentence() -> None:
    for point in st.session_state["best-scores"]["selection"]["points"][:1]:
        choose_sentence(point["customdata"][0])
        st.session_state[_VIEW] = _ONE


def draft_view(matches: Sequence[Match]) -> None:
    cited = sum(bool(match.having(Outcome.CITED)) for match in matches)
    pending = sum(len(match.having(Outcome.NOT_YET_JUDGED)) for match in matches)
    lead = f"Matching finds a source for {cited} of {counted(len(matches), 'sentence')}."
    if pending:
        lead += f" These settings admit {counted(pending, 'passage')} not yet judged."
    if len({scored.candidate.passage.source for m in matches for scored in m.ranked}) > draft_charts.MAX_SOURCES:
        lead += f" The {draft_charts.MAX_SOURCES} sources that score highest are shown."
    section("Which source speaks to which sentence?", f"Each cell is the source's best score. {lead}")
    draw(draft_charts.heat_map(matches), "heat-map", "Each sentence's best score in each source")
    section(
        "How clear is each decision?", "Each sentence's best score against its threshold. Click a point to open it."
    )
    draw(
        draft_charts.best_scores(matches),
        "best-scores",
        "Each sentence's best score against its threshold",
        on_select=open_clicked_sentence,
        selection_mode="points",
    )


def main() -> None:
    project = begin(MATCHING, "Why this citation and not that one?")
    result = project.result(MATCHING_RESULT)
    if result is None:
        nothing_yet(project)
        return
    with st.container(horizontal=True, vertical_alignment="center", key="matching-notices"):
        if result.changed:
            notice(result.staleness, "warning")
            task_button(project, "Trace again", _TRACING, tasks.match, primary=True)
    if not result.value:
        empty_state("notes", "Nothing to match", "The draft has no sentence that needs a source.", REVIEW)
        return
    charts, side = st.columns([10, 3], gap="medium")
    with side, st.container(border=True, key="sticky-controls"):
        settings = controls(project)
    with charts:
        one, whole = st.tabs([_ONE, _ALL], key=_VIEW, on_change="rerun")
        if whole.open:
            with whole:
                draft_view([decide(sentence, settings) for sentence in result.value])
        else:
            with one:
                titles = {entry.id: entry.title for entry in project.library.entries()}
                sentence_view(decide(sentence_picker(result.value), settings), settings, titles)


main()
