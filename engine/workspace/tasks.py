"""The work that the worker does on a project. Each task saves as it goes, so a cancel keeps what is finished."""

from contextlib import suppress
from dataclasses import dataclass

from engine.audit.auditing import audit_draft
from engine.audit.citing import cite_draft, match_draft
from engine.audit.existence import with_listings
from engine.audit.ties import cited_abstracts
from engine.core.document import Source
from engine.core.errors import CiteproofError, InputError, ModelError
from engine.core.progress import Progress
from engine.core.settings import Settings
from engine.evidence.curation import Curation
from engine.evidence.survey import relations_of
from engine.matching.shelf import Shelf
from engine.models import Models
from engine.workspace.arrivals import announcing
from engine.workspace.drafts import Draft, Origin
from engine.workspace.originals import Original
from engine.workspace.projects import Project, describe_inputs
from engine.workspace.results import AUDIT, MATCHING, Inputs
from engine.workspace.steps import Steps
from engine.workspace.worker import explain


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a task works on. The project may change meanwhile, and the result is then out of date."""

    draft: Draft
    sources: tuple[Source, ...]
    settings: Settings
    curation: Curation
    inputs: Inputs


def read_sources(project: Project, progress: Progress) -> None:
    """An archive leaves its files waiting, so this goes on until none does."""
    while waiting := [entry for entry in project.library.entries() if entry.waiting]:
        for done, entry in enumerate(waiting):
            progress(f"Reading {entry.title}", done, len(waiting))
            try:
                project.library.read(entry.id)
            except CiteproofError:
                raise
            except Exception as error:  # A bundle that cannot be unpacked must not keep the others from loading.
                project.library.mark_unreadable(entry.id, f"{entry.name} could not be read. {explain(error)}")


def import_sources(project: Project, progress: Progress) -> None:
    """Read the waiting files, and index them. Each is kept as it is done."""
    known = {entry.digest for entry in project.library.entries()}
    read_sources(project, progress)
    new = [entry for entry in project.library.entries() if entry.digest and entry.digest not in known]
    models, steps = models_for(project, project.settings(), progress)
    # The files are in. A model that cannot be had is for the job that needs it to report.
    with suppress(ModelError):
        for done, entry in enumerate(new):
            steps(f"Indexing {entry.title}", done, len(new))
            for index in Shelf([project.library.source(entry)], models).indexes.values():
                index.embedded(index.segment.has_chinese)


def survey(project: Project, progress: Progress) -> None:
    """Find the relations of each source that has none stored."""
    read_sources(project, progress)
    chosen, waiting = project.settings(), project.unsurveyed()
    models, steps = models_for(project, chosen, progress)
    for done, entry in enumerate(waiting):
        steps(f"Finding relations in {entry.id}", done, len(waiting))
        source = project.library.source(entry)
        if source.document:
            project.relations.save(source.id, source.document.digest, chosen, relations_of(source, models))


def add_draft(project: Project, original: Original, progress: Progress) -> None:
    """Read a new version, and audit it at once when it has citations and there are sources to check."""
    progress("Reading the draft", 0, 0)
    if project.drafts.add(original).has_citations and project.library.entries():
        audit(project, progress)


def audit(project: Project, progress: Progress) -> None:
    """The report is saved first, so that it can be read while the matching is traced."""
    taken = snapshot(project, progress)
    models, steps = models_for(project, taken.settings, progress)
    draft, links = taken.draft.document, taken.inputs.links
    with announcing(project.project_id, taken.inputs.draft) as arrived:
        report = audit_draft(draft, taken.sources, models, taken.settings, links, steps, taken.curation, arrived)
        report = with_listings(report, draft, taken.sources, taken.settings.search, steps, project.project_id)
        project.results.save(AUDIT, report, taken.inputs)
    _match(project, taken, progress)


def audit_then_survey(project: Project, progress: Progress) -> None:
    audit(project, progress)
    survey(project, progress)


def match(project: Project, progress: Progress) -> None:
    _match(project, snapshot(project, progress), progress)


def cite_then_audit(project: Project, progress: Progress) -> None:
    """The cited text becomes a new version of the draft. Its reference list ties the new markers by itself."""
    taken = snapshot(project, progress)
    models, steps = models_for(project, taken.settings, progress)
    cited = cite_draft(taken.draft.document, taken.sources, models, taken.settings, steps)
    if cited.text != taken.draft.document.text:
        original = Original.from_text(cited.text, taken.draft.version.name)
        project.drafts.add(original, Origin.CITED, taken.inputs.links, follows=taken.inputs.draft)
    audit(project, progress)


def _match(project: Project, taken: Snapshot, progress: Progress) -> None:
    if any(source.document for source in taken.sources):
        models, steps = models_for(project, taken.settings, progress)
        measured = match_draft(taken.draft.document, taken.sources, models, taken.settings, steps)
        project.results.save(MATCHING, measured, taken.inputs)


def models_for(project: Project, settings: Settings, progress: Progress) -> tuple[Models, Progress]:
    """The models, and where the task reports its own steps."""
    steps = Steps(progress)
    return Models(settings, steps.of_model, project.project_id), steps.of_task


def snapshot(project: Project, progress: Progress) -> Snapshot:
    read_sources(project, progress)
    draft = project.drafts.current()
    if draft is None:
        raise InputError("This project has no draft yet. Add one on the Review page.")
    entries, settings, number = project.library.entries(), project.settings(), draft.version.number
    sources, links = tuple(project.library.sources(entries)), project.drafts.links(number)
    if abstracts := cited_abstracts(draft.document, sources, links):
        project.library.add_found(abstracts)
        entries = project.library.entries()
        sources = tuple(project.library.sources(entries))
    curation = project.corrections.current()
    return Snapshot(draft, sources, settings, curation, describe_inputs(number, entries, links, settings, curation))
