"""The functions of the public API."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from engine.audit.auditing import audit_draft
from engine.audit.citing import cite_draft
from engine.audit.existence import with_listings
from engine.audit.report import CitedDraft, Claim, Report
from engine.audit.ties import NO_SOURCE, cited_abstracts
from engine.core.document import Document, Source
from engine.core.errors import InputError
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.council.grounding import grounded
from engine.council.loop import convene, deliberate
from engine.council.run import Ending, Run
from engine.council.stopping import ending_in_words
from engine.documents import read_text
from engine.documents.limits import LONGEST_DRAFT, check_length, checked_draft
from engine.evidence.graph import Graph
from engine.evidence.survey import topic_graph
from engine.models import Models
from engine.writing import repair
from engine.writing.repair import RepairedDraft, Repairs
from engine.writing.review import Writer
from engine.writing.topic import Topic
from engine.writing.trace import Review

Sources = Sequence[Source] | Mapping[str, str]
"""What `read_sources` returns, or the text of each source by its id."""


def add_citations(
    draft: Document | str, sources: Sources, *, settings: Settings | None = None, progress: Progress = silent
) -> CitedDraft:
    """Add citations to the sentences of a draft that have none."""
    settings = settings or Settings()
    return cite_draft(_document(draft), _readable(sources), Models(settings, progress), settings, progress)


def audit_citations(
    draft: Document | str,
    sources: Sources,
    *,
    links: Mapping[str, str] | None = None,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> Report:
    """Check each claim of a draft against the sources that it cites. `links` ties citation keys to source ids."""
    return audit_as_it_goes(_document(draft), sources, links, settings or Settings(), progress, None)


def audit_as_it_goes(
    draft: Document,
    sources: Sources,
    links: Mapping[str, str] | None,
    settings: Settings,
    progress: Progress,
    arrived: Callable[[Claim], None] | None,
) -> Report:
    listed = _linked(draft, sources, links)
    report = audit_draft(draft, listed, Models(settings, progress), settings, links, progress, arrived=arrived)
    return with_listings(report, draft, listed, settings.search, progress)


def repair_draft(
    draft: Document | str,
    sources: Sources,
    *,
    model: str | None = None,
    links: Mapping[str, str] | None = None,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> RepairedDraft:
    """Mend each failing claim by the smallest edit that passes the audit. `model` names a language model to help."""
    settings = with_writer(settings, model)
    models, document = Models(settings, progress), _document(draft)
    return repair.repair_draft(document, _linked(document, sources, links), models, settings, links, progress)


def build_graph(sources: Sources, *, settings: Settings | None = None, progress: Progress = silent) -> Graph:
    """The verified relations of the sources, and the edges that they make."""
    settings = settings or Settings()
    return topic_graph(_readable(sources), Models(settings, progress), settings.graph, progress)


def write_review(
    topic: str,
    sources: Sources,
    *,
    model: str | None = None,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> Review:
    """A review of what the sources say on the topic. Raises an InputError where they do not cover it."""
    settings, listed = with_writer(settings, model), _readable(sources)
    models = Models(settings, progress)
    checked = Topic(topic, models)
    writer = Writer(checked, listed, topic_graph(listed, models, settings.graph, progress), models, settings, progress)
    *_, review = writer.write(writer.outline())
    return review


def run_council(
    question: str,
    models: Sequence[str],
    sources: Sources | None = None,
    *,
    settings: Settings | None = None,
    progress: Progress = silent,
) -> Run:
    """Have two or more language models explore and verify the answers. With sources, each answer is audited too."""
    settings = settings or Settings()
    run, listed = convene(question, models, settings), _readable(sources) if sources else []
    running = Models(settings, progress)
    [run] = deque(deliberate(run, running, progress), maxlen=1)
    if not run.answers and run.ending is Ending.FAILURE:
        raise InputError(" ".join([ending_in_words(run), *run.notes]))
    return grounded(run, listed, running, settings, progress) if listed else run


def repairs_for(
    draft: Document,
    report: Report,
    sources: Sequence[Source],
    links: Mapping[str, str],
    settings: Settings,
    progress: Progress,
) -> Repairs:
    """The proposals alone, for a draft that has been audited already."""
    models = Models(settings, progress)
    return repair.last_of(repair.propose_repairs(draft, report, sources, models, settings, links, progress))


def with_writer(settings: Settings | None, model: str | None) -> Settings:
    settings = settings or Settings()
    return settings.model_copy(update={"llm": settings.llm.model_copy(update={"writer": model})}) if model else settings


def _linked(draft: Document, sources: Sources, links: Mapping[str, str] | None) -> list[Source]:
    listed = _sources(sources)
    listed += cited_abstracts(draft, listed, links or {})
    known = {NO_SOURCE} | {name for source in listed for name in (source.id, *source.aliases)}
    if unknown := sorted(set((links or {}).values()) - known):
        raise InputError(f"A link points to {', '.join(unknown)}, but no source has that id.")
    return listed


def _readable(sources: Sources) -> list[Source]:
    listed = _sources(sources)
    if not any(source.document for source in listed):
        raise InputError(" ".join(["There is no readable source.", *(source.problem or "" for source in listed)]))
    return listed


def _document(draft: Document | str) -> Document:
    if isinstance(draft, str):
        check_length("The draft", draft, LONGEST_DRAFT)
    return checked_draft(read_text(draft) if isinstance(draft, str) else draft, "")


def _sources(sources: Sources) -> list[Source]:
    if isinstance(sources, Mapping):
        return [_text_source(source, text) for source, text in sources.items()]
    if len({source.id for source in sources}) < len(sources):
        raise InputError("Two sources have the same id.")
    return list(sources)


def _text_source(source: str, text: str) -> Source:
    try:
        return Source(source, read_text(text))
    except InputError as error:
        return Source(source, None, f"Source {source}: {error}")
