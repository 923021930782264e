"""A passage of a source, in its paragraph."""

from collections.abc import Sequence

from engine.core.document import Document, Passage
from engine.matching.tables import cells_in, tables_of
from pages.widgets.markup import Html, tag

_CONTEXT_CHARACTERS = 260


def quotation(passage: Passage, document: Document | None = None) -> Html:
    """The passage, highlighted in its paragraph when the document is given and still holds it."""
    before, after = _surroundings(passage, document) if document else ("", "")
    tables = tables_of(passage.source, document) if document and "|" in passage.text else ()
    head = next((own.headings for own in tables if any(cell.passage == passage for cell in own.cells)), None)
    words = [table([*head, passage.text])] if head is not None else [before, tag("mark", "", passage.text), after]
    return tag(
        "figure",
        "cp-quote",
        tag("blockquote", "", *words),
        tag("figcaption", "", passage.source, f" · page {passage.page}" if passage.page else None),
    )


def table(rows: Sequence[str]) -> Html:
    grid = [cells_in(row) for row in rows]
    width = str(max(map(len, grid)))
    lines = (
        tag("tr", "", *(tag("td" if at else "th", "", cell, colspan="1" if row[1:] else width) for cell in row))
        for at, row in enumerate(grid)
    )
    return tag("div", "cp-rows", tag("table", "", *lines))


def _surroundings(passage: Passage, document: Document) -> tuple[str, str]:
    text = document.text
    if not document.holds(passage):
        return "", ""
    paragraphs = {s.paragraph for s in document.sentences if s.start < passage.end and s.end > passage.start}
    around = [sentence for sentence in document.sentences if sentence.paragraph in paragraphs]
    if not around:
        return "", ""
    before, after = text[around[0].start : passage.start], text[passage.end : around[-1].end]
    # Cut at a space where there is one; Chinese has none.
    if len(before) > _CONTEXT_CHARACTERS:
        before = "… " + before[-_CONTEXT_CHARACTERS:].split(" ", 1)[-1]
    if len(after) > _CONTEXT_CHARACTERS:
        after = after[:_CONTEXT_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return before, after
