"""Citing a source in a draft's own style, with the key that the draft has for it or a new one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.audit.report import Tie
from engine.audit.ties import author_year_of, tie_citations
from engine.core.document import Document, Source


@dataclass(frozen=True, slots=True)
class Citation:
    key: str
    source: str
    marker: str
    needs_entry: bool = False
    """Whether the reference list must gain an entry for the key to be understood."""


class Citations:
    """The keys of a text. With no draft, sources are numbered from 1 as they come."""

    def __init__(
        self, draft: Document | None = None, sources: Sequence[Source] = (), links: Mapping[str, str] | None = None
    ) -> None:
        self._draft = draft
        listed = [reference.keys[0] for reference in draft.references if reference.keys] if draft else []
        self.ties = tie_citations(draft, sources, links or {}, listed) if draft else {}
        self._markers = [
            (marker.keys, sentence.text[marker.start - sentence.start : marker.end - sentence.start])
            for sentence in (draft.body if draft else ())
            for marker in sentence.markers
        ]
        self._new: dict[str, Citation] = {}

    @property
    def added(self) -> tuple[Citation, ...]:
        return tuple(self._new.values())

    def of(self, source: Source) -> Citation:
        """A new key is only offered. It is taken by `add`."""
        if source.id in self._new:
            return self._new[source.id]
        for key in (tie.key for tie in self.ties.values() if tie.source == source.id):
            # "(2004)" means nothing away from its author's name.
            own = (text for keys, text in self._markers if keys == (key,) and re.search(r"^\[\d+\]$|[^\W\d]{2}", text))
            return Citation(key, source.id, next(own, None) or self._marker(key, source))
        has_list = self._draft is None or bool(self._draft.references)
        key = self._new_key(source, has_list)
        is_found = bool(source.document and source.document.abstract_only)
        needs_entry = has_list or is_found or (key.isdecimal() and key != source.id)
        return Citation(key, source.id, self._marker(key, source), needs_entry)

    def add(self, citation: Citation) -> None:
        if citation.key not in self.ties:
            self._new[citation.source] = citation
            self.ties[citation.key] = Tie(citation.key, citation.source, "added by a repair")

    def _new_key(self, source: Source, has_list: bool) -> str:
        if all(key.isdecimal() for keys, _ in self._markers[:1] for key in keys):
            if re.fullmatch(r"[1-9]\d{0,2}", source.id) and source.id not in self.ties and not has_list:
                return source.id
            return str(max((int(key) for key in self.ties if key.isdecimal()), default=0) + 1)
        key = author_year_of(source)
        return key if key and key not in self.ties and "@" not in self._markers[0][1] else source.id

    def _marker(self, key: str, source: Source) -> str:
        if key.isdecimal():
            return f"[{key}]"
        if source.document and key == author_year_of(source) and "@" not in "".join(m for _, m in self._markers[:1]):
            first, *others = source.document.authors
            names = f"{first} et al." if len(others) > 1 else " & ".join([first, *others])
            return f"({names}, {source.document.year})"
        return f"[@{key}]" if re.fullmatch(r"[\w.-]+", key) else f"[@{{{key}}}]"
