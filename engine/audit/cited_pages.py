"""Whether the evidence stands on the printed page that a citation gives."""

from collections.abc import Sequence

from engine.core.document import CitedPages, Document, Passage


class PageCheck:
    """Where a PDF prints no numbers, its own count is taken, unless the citation goes past its end."""

    def __init__(self, document: Document, cited: Sequence[CitedPages]) -> None:
        self._document, self._cited = document, cited
        counted = range(1, (document.pages or 0) + 1)
        self._printed = document.printed_pages or counted
        self.applies = bool(cited) and (bool(document.printed_pages) or all(p.first in counted for p in cited))
        self.pages = {at for at, n in enumerate(self._printed, 1) if any(p.first <= n <= p.last for p in cited)}
        """The cited pages, by their place in the file."""

    def holds(self, passage: Passage) -> bool:
        ends = (s.last_page for s in self._document.sentences if s.last_page and s.start <= passage.start < s.end)
        return not self.pages.isdisjoint([passage.page, *ends])

    def warning(self, passage: Passage) -> str:
        given = ", ".join(
            dict.fromkeys(str(p.first) if p.first == p.last else f"{p.first}–{p.last}" for p in self._cited)
        )
        page = passage.page or 1
        printed = self._printed[page - 1]
        place = f"page {printed}" if printed > 0 else "an unnumbered page"
        place += f" (page {page} of the file)" * (printed != page)
        return f"The citation gives page {given} of {passage.source}, but the evidence is on {place}."
