"""Writing a whole review: its sections in turn, and then one text with one list of references."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engine.audit.annotation import reference_list
from engine.audit.auditing import audit_draft
from engine.core.document import Source
from engine.core.progress import Progress
from engine.core.settings import Settings
from engine.documents import read_text
from engine.evidence.curation import Curation
from engine.evidence.graph import Graph
from engine.matching.shelf import Shelf
from engine.models import Writers
from engine.text.edits import Edit, applied
from engine.text.markers import find_markers
from engine.text.words import is_chinese
from engine.writing.checking import Checker
from engine.writing.citations import Citations
from engine.writing.loop import SectionLoop
from engine.writing.outline import Subsection, assign_points, plan_outline
from engine.writing.points import gather_points, listed
from engine.writing.retelling import as_text, capitalised, joined, phrases
from engine.writing.searching import Search
from engine.writing.topic import Topic
from engine.writing.trace import Review, Section

_LONGEST_HEADING = 180
"""In bytes, which count Chinese as wide. The reader takes a longer line for a sentence."""


class Writer:
    """For one topic and one library. Making it raises an InputError where the library does not cover the topic."""

    def __init__(
        self,
        topic: Topic,
        sources: Sequence[Source],
        graph: Graph,
        models: Writers,
        settings: Settings,
        progress: Progress,
        curation: Curation | None = None,
    ) -> None:
        self._sources, self._models, self._settings = sources, models, settings
        self._progress, self._curation = progress, curation
        progress("Finding what the library says on the topic", 0, 0)
        self._shelf = Shelf(sources, models)
        self._material = gather_points(topic, self._shelf, graph, models)

    def outline(self) -> tuple[Subsection, ...]:
        return plan_outline(self._material, self._settings.writing)

    def write(self, outline: Sequence[Subsection], finished: Sequence[Section] = ()) -> Iterator[Review]:
        """The review after each step, and at last whole. Sections that are `finished` are not written again."""
        search, sections = Search(self._shelf, self._settings, self._progress), list[Section]()
        own, reusable = {source.id for source in self._sources}, {section.plan: section for section in finished}

        def so_far(*current: Section) -> Review:
            warnings = [*self._models.usage.faults, *filter(None, [search.fault])]
            return Review("", (), (), tuple(warnings), (*sections, *current))

        assigned = assign_points(outline, self._material, self._models)
        for done, (plan, points) in enumerate(zip(outline, assigned, strict=True)):
            others = {point.passage for told in assigned if told is not points for point in told}
            checker = Checker(Citations(), self._shelf, self._models, self._settings, self._curation, others)
            self._progress("Writing subsections", done, len(outline))
            topic = self._material.topic.text
            for section in (
                [reusable.pop(plan)] if plan in reusable else SectionLoop(topic, plan, points, checker, search)
            ):
                yield so_far(section)
                self._progress("Writing subsections", done, len(outline))
            new = [c.source for c in section.citations if c.source not in own and not section.found]
            sections.append(replace(section, found=section.found or tuple(self._shelf.sources[name] for name in new)))
            if absent := [source for source in section.found if source.id not in self._shelf.sources]:
                self._shelf.add(absent)
        yield so_far()
        text, cited = assembled(self._material.topic.text, sections, self._shelf.sources)
        sources = [source for source in self._shelf.sources.values() if source.id in own or source.id in cited]
        report = audit_draft(
            read_text(text), sources, self._models, self._settings, None, self._progress, self._curation
        )
        gaps = [f"No finding was kept for “{section.plan.heading}”." for section in sections if section.chosen is None]
        told = " ".join(claim.text for claim in report.claims if claim.citations)
        if is_chinese(told) == self._material.topic.chinese and (unnamed := self._material.topic.unnamed_in(told)):
            gaps.append(f"No finding of this review speaks of {listed(unnamed)}.")
        kept = [replace(section, found=tuple(s for s in section.found if s.id in cited)) for section in sections]
        yield Review(
            report.text,
            report.claims,
            report.ties,
            (*so_far().warnings, *gaps),
            tuple(kept),
            self._models.usage.is_unusable,
        )


def assembled(topic: str, sections: Sequence[Section], sources: Mapping[str, Source]) -> tuple[str, list[str]]:
    """The review as Markdown, and the sources that it cites, in the order of their numbers."""
    words, numbers, blocks = phrases(is_chinese(topic)), dict[str, int](), []
    for section in sections:
        blocks.append(f"## {_heading(section.plan.heading)}")
        if section.chosen is None:
            blocks.append(words["gap"])
            continue
        text, keys = section.candidates[section.chosen].text, {c.key: c.source for c in section.citations}
        edits = []
        for marker in find_markers(text, keys):
            cited = sorted(numbers.setdefault(keys[key], len(numbers) + 1) for key in marker.keys if key in keys)
            edits.append(Edit(marker.start, marker.end, f"[{', '.join(map(str, cited))}]" if cited else ""))
        blocks.append(joined([*[words["dispute_opening"]] * section.disputed, applied(text, edits)]))
    opening = [words["opening" if len(numbers) > 1 else "opening_of_one"].format(count=len(numbers))] if numbers else []
    text = "\n\n".join([f"# {_heading(topic)}", *opening, *blocks])
    return with_references(text, numbers, sources), list(numbers)


def with_references(text: str, numbers: Mapping[str, int], sources: Mapping[str, Source]) -> str:
    """`numbers` gives the number by which the text cites each source."""
    _, entries = reference_list(read_text(text), {str(number): sources[name] for name, number in numbers.items()})
    return text + as_text(entries) * bool(numbers) + "\n"


def _heading(text: str) -> str:
    """One line that no reader takes for a claim."""
    text = " ".join(text.split())
    text = applied(text, (Edit(marker.start, marker.end, "") for marker in find_markers(text)))
    text = re.sub(r"(?<=[a-z]{3})[.!] +(?=[A-Z])", ": ", text.strip(" .。#")).replace("。", "，")
    shown = text.encode(errors="replace")[:_LONGEST_HEADING].decode(errors="ignore")
    return as_text(capitalised(shown)) + "…" * (len(shown) < len(text))
