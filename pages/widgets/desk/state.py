"""What the Review page reads of a project. A tab keeps it until the project changes, so moving on reads nothing."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import streamlit as st

from engine.audit.report import Tie
from engine.audit.ties import tie_citations, unused_ties
from engine.core.document import Passage
from engine.signoff.queue import next_open, queue_of
from engine.signoff.record import Record
from engine.signoff.standing import Standing
from engine.text.emphasis import Emphasis
from engine.workspace.library import Entry
from engine.workspace.projects import Project
from engine.workspace.records import Recorder
from engine.workspace.results import AUDIT
from pages.widgets.pdf_page import marked_pages
from pages.widgets.prose import blocks
from pages.widgets.session import choose_sentence, chosen_sentence

T = TypeVar("T")

_DESK = "desk"
_SHOWN = "desk-shown"
_MOVED = "desk-moved"


class Desk:
    def __init__(self, project: Project) -> None:
        self.project, self.stamp = project, _stamp(project)
        self.draft, self.audit = project.drafts.current(), project.result(AUDIT)
        self.entries = {entry.id: entry for entry in project.library.entries()}
        self.confident = project.settings().audit.confident
        self.sheet = project.repairs.current()
        self.document = lru_cache(maxsize=32)(project.library.document)
        self.pages = lru_cache(maxsize=16)(self._pages)
        self._recorder = Recorder(project, self.audit) if self.audit else None
        self._record: Record | None = None

    @property
    def record(self) -> Record:
        assert self._recorder is not None
        self._record = self._record or self._recorder.record()
        return self._record

    @property
    def queue(self) -> list[Standing]:
        return queue_of(self.record.standings)

    @cached_property
    def emphasis(self) -> Emphasis:
        return Emphasis(self.record.draft.text)

    @cached_property
    def blocks(self) -> list[dict[str, Any]]:
        return blocks(self.record.draft, self.record.report.claims)

    @cached_property
    def references(self) -> tuple[tuple[Tie, ...], tuple[Tie, ...]]:
        """The current draft's ties, and the entries that it never cites. They need no model, and so no audit."""
        assert self.draft is not None
        draft, sources = self.draft.document, self.project.library.sources()
        ties = tie_citations(draft, sources, self.project.drafts.links(self.draft.version.number))
        return tuple(ties.values()), unused_ties(draft, sources)

    def lists(self, entry: Entry) -> bool:
        """Whether a source is a bibliography."""
        document = None if entry.sentences else self.document(entry.id)
        return bool(document and document.is_bibliography)

    def title(self, source: str) -> str:
        return self.entries[source].title if source in self.entries else f"[{source}]"

    def deciding(self, change: Callable[[], T]) -> T:
        """Make one change to the log. Unless something else has changed too, only the log is read again."""
        outcome, stamp = change(), _stamp(self.project)
        self._record = None
        if stamp[1] == self.stamp[1] + 1:
            self.stamp = stamp
        return outcome

    def chosen(self) -> Standing | None:
        """The claim at the chosen offset, or else the first that waits. The choice follows it into a new version."""
        assert self.audit is not None
        offset, standings = chosen_sentence(), self.record.standings
        version = self.project.project_id, self.audit.version
        seen_in, seen = st.session_state.get(_SHOWN, (version, None))
        chosen = None
        if seen and seen_in[0] == version[0] and seen_in != version and offset == seen.claim.start:
            chosen = self.record.standing_of(seen.subject)
            if chosen and chosen.claim.verdict is not seen.claim.verdict:
                st.session_state[_MOVED] = chosen.subject
        if chosen is None and offset is not None:
            chosen = next((s for s in reversed(standings) if s.claim.start <= offset < s.claim.end), None)
        chosen = chosen or next_open(self.queue) or next(iter(self.queue or standings), None)
        choose_sentence(chosen.claim.start if chosen else None)
        st.session_state[_SHOWN] = version, chosen
        return chosen

    def following(self, decided: Standing) -> Standing | None:
        """A claim that an edit has moved down the queue does not take the reviewer with it, past worse ones."""
        has_moved = st.session_state.pop(_MOVED, None) == decided.subject
        return next_open(self.queue, None if has_moved else decided)

    def has_pages(self, passage: Passage) -> bool:
        """Whether it is from a PDF that still holds it."""
        document = self.document(passage.source)
        return bool(document and document.pages and document.holds(passage))

    def _pages(self, passage: Passage) -> list[dict[str, Any]]:
        original, document = self.project.library.original(passage.source), self.document(passage.source)
        return marked_pages(original.data, document, passage) if original and document else []


def desk_of(project: Project) -> Desk:
    desk: Desk | None = st.session_state.get(_DESK)
    if desk is None or desk.stamp != _stamp(project):
        desk = st.session_state[_DESK] = Desk(project)
    return desk


def key_of(standing: Standing) -> str:
    """For a claim's widgets. A key pressed twice then never decides the next claim unseen."""
    return f"{hash((standing.subject.wording, standing.subject.occurrence)) % 10**12}"


def _stamp(project: Project) -> tuple[str, int, datetime]:
    return project.project_id, project.revision(), project.changed_at()
