"""Writing new citations into a draft's text: numbered markers, and their entries in the reference list."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from engine.audit.report import Tie
from engine.audit.ties import author_year_of
from engine.core.document import Document, Role, Sentence, Source
from engine.text.words import is_chinese

_FULL_STOP = re.compile(r"[.!?。！？]*$")
_NAMED_AUTHORS = 3


class Annotation:
    """`text` is the draft with nothing changed but for insertions, and `links` names the source of each new key."""

    def __init__(
        self,
        draft: Document,
        additions: Mapping[Sentence, Sequence[str]],
        sources: Sequence[Source],
        ties: Mapping[str, Tie],
    ) -> None:
        numbers = {tie.source: int(key) for key, tie in ties.items() if tie.source and key.isdecimal()}
        taken = [*ties, *(key for reference in draft.references for key in reference.keys)]
        first = max((int(key) for key in taken if key.isdecimal()), default=0) + 1
        new = dict.fromkeys(source for cited in additions.values() for source in cited if source not in numbers)
        numbers |= {source: number for number, source in enumerate(new, first)}
        self.links = {str(numbers[source]): source for source in new}

        self._markers = {
            sentence.start: _marker(sentence, sorted(numbers[source] for source in cited))
            for sentence, cited in additions.items()
            if cited
        }
        insertions = list(self._markers.values())
        if new:
            by_id = {source.id: source for source in sources}
            insertions.append(reference_list(draft, {key: by_id[source] for key, source in self.links.items()}))
        insertions.sort(key=lambda insertion: insertion[0])

        self._places = [place for place, _ in insertions]
        self._shifts = [0, *accumulate(len(text) for _, text in insertions)]
        kept = (draft.text[start:end] for start, end in zip([0, *self._places], [*self._places, None], strict=True))
        self.text = "".join(part + added for part, added in zip(kept, [*(t for _, t in insertions), ""], strict=True))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a sentence of the draft lies in `text`, with its new marker."""
        shift = self._shifts[bisect_right(self._places, start)]
        return start + shift, end + shift + (len(self._markers[start][1]) if start in self._markers else 0)


def _marker(sentence: Sentence, numbers: list[int]) -> tuple[int, str]:
    full_stop = _FULL_STOP.search(sentence.text)
    place = sentence.start + full_stop.start() if full_stop else sentence.end
    return place, f"{'' if is_chinese(sentence.text) else ' '}[{', '.join(map(str, numbers))}]"


def reference_list(draft: Document, cited: Mapping[str, Source]) -> tuple[int, str]:
    """New entries go at the end of the draft's own list, if it has one."""
    entries = "".join(f"\n\n{_label(key, source)}{_entry(source)}" for key, source in cited.items())
    if listed := [sentence for sentence in draft.sentences if sentence.role is Role.REFERENCES]:
        return ([sentence for sentence in listed if not sentence.text.startswith("[^")] or listed)[-1].end, entries
    markdown = "## " if re.search(r"^#{1,6} ", draft.text, re.M) else ""
    heading = "参考文献" if is_chinese(draft.text) else "References"
    return len(draft.text.rstrip()), f"\n\n{markdown}{heading}{entries}"


def _label(key: str, source: Source) -> str:
    """An entry that opens with the author and year needs none."""
    return "" if key == author_year_of(source) else f"[{key}] " if key.isdecimal() else f"[@{key}] "


def _entry(source: Source) -> str:
    """The entry ends in the source's id, so that the cited draft can be audited with no other help."""
    document = source.document
    if document is None or document.title in ("", source.id):
        return source.id
    authors = ", ".join(document.authors[:_NAMED_AUTHORS]) + " et al." * (len(document.authors) > _NAMED_AUTHORS)
    byline = f"{authors} ({document.year})" if authors and document.year else authors
    fields = (byline, " ".join(document.title.split()), document.doi and f"doi:{document.doi}")
    return " ".join(field.rstrip(".") + "." for field in fields if field) + f" ({source.id})"
