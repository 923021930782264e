"""Changing one sentence of the draft, or its citation, as a new version."""

import re
from dataclasses import replace

from engine.audit.annotation import reference_list
from engine.audit.claims import statements_of
from engine.audit.report import Claim
from engine.core.document import Document, Sentence
from engine.core.errors import InputError
from engine.documents.as_markdown import markdown_marks
from engine.documents.limits import LONGEST_SENTENCE
from engine.text.edits import Edit, applied
from engine.workspace.drafts import Origin
from engine.workspace.originals import Original
from engine.workspace.projects import Project
from engine.writing.checking import Checked, sentences_in
from engine.writing.citations import Citations
from engine.writing.repair import sentence_edit
from engine.writing.splicing import recited


def sentence_of(draft: Document, claim: Claim) -> Sentence:
    return next(sentence for sentence in draft.body if sentence.start <= claim.start < sentence.end)


def edit_claim(project: Project, seen: Document, claim: Claim, text: str, cite: str | None = None) -> None:
    """Put `text` in place of the claim's sentence, and have the claim cite that source. No text deletes it.

    `seen` is the version that the claim is from.
    """
    if len(text) > LONGEST_SENTENCE:
        raise InputError(f"An edit can have at most {LONGEST_SENTENCE:,} characters. Upload a new draft instead.")
    current, old = project.drafts.current(), sentence_of(seen, claim)
    assert current is not None
    draft, number = current.document, current.version.number
    sentence, links = _same_sentence(draft, seen, old), project.drafts.links(number)
    text, others = _one_paragraph(text), list(markdown_marks(draft))
    if cite is not None and text:
        sources = project.library.sources()
        source = next((source for source in sources if source.id == cite), None)
        if source is None:
            raise InputError("That source has been removed from the library.")
        citations = Citations(draft, sources, links)
        citation = citations.of(source)
        text = _recited(text, claim, claim.start - old.start, citation.marker, citations)
        if citation.needs_entry:
            place, entry = reference_list(draft, {citation.key: source})
            others.append(Edit(place, place, entry))
    if text == _one_paragraph(sentence.text):
        raise InputError("Nothing was changed.")
    edit = sentence_edit(draft.text, sentence.start, sentence.end, text)
    original = Original.from_text(applied(draft.text, [*others, edit]), current.version.name)
    project.drafts.add(original, Origin.EDITED, links, follows=number)


def _one_paragraph(text: str) -> str:
    return re.sub(r"\s*\n\s*", " ", text.strip())


def _same_sentence(draft: Document, seen: Document, old: Sentence) -> Sentence:
    """The draft may have moved on since it was audited."""
    then, now = ([sentence for sentence in d.body if sentence.text == old.text] for d in (seen, draft))
    if len(then) != len(now):
        raise InputError("This sentence has been changed since it was audited. Wait for the new audit, or run one.")
    return now[then.index(old)]


def _recited(text: str, claim: Claim, offset: int, marker: str, citations: Citations) -> str:
    parts = [(s, statement) for s in sentences_in(text, citations.ties) for statement in statements_of(s)]
    if not parts:
        raise InputError("There is no sentence here to cite.")
    sentence, statement = next((part for part in parts if offset < part[1].end), parts[-1])
    start, end = statement.start, statement.end
    markers = tuple(own for own in sentence.markers if start <= own.start < end)
    changed = recited(
        text, Checked(replace(claim, text=text[start:end], start=start, end=end), statement.wording, markers), marker
    )
    if changed is None:
        raise InputError(f"This sentence names its source's author. Reword it, and cite the new source as {marker}.")
    return changed
