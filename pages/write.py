"""Draft me a review that claims no more than the papers do."""

import re
from functools import partial

import streamlit as st

from engine.audit.report import Verdict
from engine.export.reports import DOCX_TYPE
from engine.export.word.plain import docx_of
from engine.workspace import tasks, writing_tasks
from engine.workspace.projects import Project
from engine.workspace.writings import Writing
from engine.writing.retelling import unescaped
from engine.writing.topic import LONGEST_TOPIC
from engine.writing.trace import Review
from pages.widgets.draft_tools import file_stem
from pages.widgets.frame import begin, empty_state, link
from pages.widgets.jobs import busy, start, task_button
from pages.widgets.language_models import role_picker
from pages.widgets.markup import counted, muted, notice, show, tag
from pages.widgets.navigation import LIBRARY, REVIEW, SETTINGS, WRITE
from pages.widgets.sending import sending_note
from pages.widgets.session import choose_sentence
from pages.widgets.write.loop import loop_view
from pages.widgets.write.outline import outline_editor


def topic_form(project: Project, writing: Writing | None) -> None:
    with st.form("topic", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        topic = st.text_input(
            "Topic", writing.topic if writing else "", max_chars=LONGEST_TOPIC, placeholder="What is the review about?"
        )
        label = "Plan afresh" if writing else "Plan the outline"
        hint = "Replaces this outline, and the review written from it." if writing else None
        if st.form_submit_button(label, hint, type="secondary" if writing else "primary", disabled=busy(project)):
            start(
                project, "Planning the outline", lambda project, progress: writing_tasks.plan(project, topic, progress)
            )
            st.rerun()


def run_controls(project: Project, writing: Writing) -> None:
    review, settings = writing.review, project.settings()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "Write the review" if review is None else "Write again" if review.text else "Resume"
        primary = review is None or not review.text
        task_button(
            project, label, "Writing the review", writing_tasks.write, primary=primary, icon=":material/stylus:"
        )
        if settings.llm.connections:
            with st.container(width=420):
                role_picker(project, "writer", "Worded by")
        else:
            link(SETTINGS, "Add a language model")
    show(sending_note(settings))


def result_bar(project: Project, writing: Writing, review: Review) -> None:
    claims = [claim for claim in review.claims if claim.verdict is not Verdict.NOT_A_CLAIM]
    sources = {source for claim in claims for source in claim.citations}
    passing, stem = sum(claim.verdict.passes for claim in claims), file_stem(writing.topic)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(
            tag("strong", "", f"{passing} of {counted(len(claims), 'claim')} pass"),
            tag(
                "span", "cp-muted", f"{counted(len(review.sections), 'subsection')} · {counted(len(sources), 'source')}"
            ),
            classes="cp-summary",
        )
        hint = "It becomes the project's draft. Earlier versions are kept."
        if st.button("Open in Review", type="primary", icon=":material/fact_check:", help=hint, disabled=busy(project)):
            writing_tasks.adopt_review(project)
            choose_sentence(None)
            start(project, "Auditing the review", tasks.audit)
            st.switch_page(REVIEW.page())
        word = partial(docx_of, review.text)
        files = (("Markdown", review.text, "md", "text/markdown"), ("Word", word, "docx", DOCX_TYPE))
        for label, data, suffix, mime in files:
            st.download_button(label, data, f"{stem}.{suffix}", mime, icon=":material/download:", on_click="ignore")


def review_text(review: Review) -> None:
    def block(text: str) -> str:
        text = unescaped(text)
        if text.startswith("#"):
            return tag("h3", "", text.lstrip("# "))
        return tag("p", "cp-references-block" if re.match(r"\[\d+\] ", text) else "", text)

    show(
        tag("article", "cp-text", *map(block, review.text.strip().split("\n\n"))), classes="cp-card cp-prose cp-written"
    )


def main() -> None:
    project = begin(WRITE, "Draft me a review that claims no more than the papers do.")
    if not project.library.entries():
        empty_state(
            LIBRARY.icon, "Add sources first", "A review is written from the library, and nothing else.", LIBRARY
        )
        return
    writing = project.writings.current()
    review = writing.review if writing else None
    if writing is None:
        _, middle, _ = st.columns([1, 3, 1])
        with middle:
            advice = (
                "Citeproof plans an outline from what your sources found. You edit it, and every sentence is audited."
            )
            empty_state(WRITE.icon, "Name a topic", advice)
            topic_form(project, writing)
        return
    with st.expander("Topic and outline", expanded=review is None, icon=":material/toc:"), st.container(gap="xsmall"):
        topic_form(project, writing)
        outline_editor(project, writing.outline)
    with st.container(key="write-controls"):
        if not busy(project):
            run_controls(project, writing)
    if review is None:
        return
    planned = [subsection for subsection in writing.outline if subsection.heading]
    with st.container(key="write-notices"):
        is_stale = writing.sources != writing_tasks.source_hashes(project) or planned != [
            s.plan for s in review.sections
        ]
        if review.text and is_stale:
            notice("Out of date: the outline or the sources changed after this was written.", "warning")
        for warning in review.warnings:
            notice(warning, "warning")
    if not review.text:
        loop_view(review.sections, planned[len(review.sections) :], busy(project))
        return
    result_bar(project, writing, review)
    text, loop = st.tabs(["The review", "How it was written"])
    with text:
        show(muted("It may keep close to the sources' own words. Reword or quote them before you publish."))
        review_text(review)
    with loop:
        loop_view(review.sections, (), running=False)


main()
