"""The draft as a Word file, with the findings as comments and what was changed or proposed as tracked changes."""

import io
from collections.abc import Iterator
from typing import Any

import docx

from engine.audit.report import is_cleared
from engine.core.document import Document, Role
from engine.documents import read_text
from engine.documents.as_markdown import markdown_marks
from engine.documents.paragraphs import paragraphs_of
from engine.documents.references import LABEL
from engine.export import phrases
from engine.export.looks import LOOKS
from engine.export.manuscript import Manuscript
from engine.export.word.plain import new_document, saved, styled_pieces
from engine.export.word.tracking import Tracker
from engine.signoff.record import Record
from engine.signoff.standing import Standing, Status
from engine.text.correspondence import Correspondence, Span
from engine.text.edits import applied, marked_changes


def reviewed_docx(record: Record, manuscript: Manuscript) -> bytes:
    # Later versions are Markdown that grew from this form of the first.
    first = read_text(applied(manuscript.first.text, markdown_marks(manuscript.first)))
    word = _opened(manuscript.word_file)
    notes = ["The draft's own formatting is lost: it was not saved as an ordinary .docx."] * (
        word is None and manuscript.word_file is not None
    )
    word = word or new_document(first)
    tracker = Tracker(word)
    in_word = Correspondence(first.text, _spans(first), tracker.runs.text, _trimmed(tracker))
    last = first if manuscript.last.text == manuscript.first.text else manuscript.last
    _track(tracker, in_word, first, last)

    opening = next(iter(tracker.runs.paragraphs), (0, 0))
    tracker.comment(*opening, "\n".join([*phrases.summary(record), *notes, *phrases.provenance_lines(record)]))
    in_first = Correspondence(record.draft.text, _spans(record.draft), first.text, _spans(first))
    for standing in filter(_needs_a_comment, record.standings):
        start, end = in_word.moved(*in_first.moved(standing.claim.start, standing.claim.end))
        tracker.comment(start, end, "\n".join(_finding(standing, record)))
        for reviewer, said in phrases.by_reviewer(standing).items():
            tracker.comment(start, end, "\n".join(said), reviewer)
    tracker.finish()
    return saved(word)


def _opened(word_file: bytes | None) -> Any:
    """None also for Strict Open XML and the like, which can be read but not written."""
    try:
        return docx.Document(io.BytesIO(word_file)) if word_file else None
    except (KeyError, ValueError):
        return None


def _spans(document: Document) -> list[Span]:
    return [(block.start, block.end) for block in paragraphs_of(document) if block.role is not Role.TABLE]


def _trimmed(tracker: Tracker) -> list[Span]:
    texts = ((start, tracker.runs.text[start:end]) for start, end in tracker.runs.paragraphs)
    return [(start + len(t) - len(t.lstrip()), start + len(t.rstrip())) for start, t in texts if t.strip()]


def _track(tracker: Tracker, in_word: Correspondence, first: Document, last: Document) -> None:
    roles = {block.start: block.role for block in paragraphs_of(last)}
    previous_end = 0
    for old, new in Correspondence(first.text, _spans(first), last.text, _spans(last)).pairs:
        if old and new:
            at = old[0]
            for kept, removed, added in marked_changes(first.text[slice(*old)], last.text[slice(*new)]):
                at += len(kept) + len(removed)
                if removed or added:
                    tracker.replace(*in_word.moved(at - len(removed), at), _plain(added))
        elif old:
            tracker.remove_paragraph(*in_word.moved(*old))
        elif new:
            text = _plain(last.text[slice(*new)])
            if (label := LABEL.match(text)) and tracker.is_numbered(previous_end):
                text = text[label.end() :]
            tracker.add_paragraph(previous_end, text, heading=roles[new[0]] is Role.HEADING)
        previous_end = in_word.moved(*old)[1] if old else previous_end


def _plain(markdown: str) -> str:
    return "".join(words for words, _ in styled_pieces(markdown))


def _needs_a_comment(standing: Standing) -> bool:
    claim = standing.claim
    is_plain = standing.status in (Status.CONFIRMED, Status.UNDECIDED) and not (standing.note or standing.pick)
    return not (is_cleared(claim.verdict) and is_plain) or bool(claim.warnings or claim.counter_evidence)


def _finding(standing: Standing, record: Record) -> Iterator[str]:
    claim, titles = standing.claim, record.titles
    overruled = " (overruled)" * (standing.status is Status.OVERRULED)
    yield f"{LOOKS[claim.verdict].label}{overruled}. {claim.explanation}"
    yield from claim.warnings
    yield from (phrases.quoted(passage, titles) for passage in claim.evidence[:1])
    yield from (f"Against it: {phrases.quoted(passage, titles)}" for passage in claim.counter_evidence[:2])
    if claim.better_citation:
        yield f"A better citation: {phrases.quoted(claim.better_citation, titles)}"
