"""The worker's tasks of repairing and writing."""

from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.workspace import tasks
from engine.workspace.drafts import Origin
from engine.workspace.projects import Project
from engine.workspace.results import AUDIT
from engine.writing.repair import Repairs, propose_repairs
from engine.writing.review import Writer
from engine.writing.topic import Topic


def propose(project: Project, progress: Progress) -> None:
    audit = project.result(AUDIT)
    if audit is None or audit.changed:
        tasks.audit(project, progress)
    taken, audit = tasks.snapshot(project, progress), project.result(AUDIT)
    if audit is None or audit.version != taken.draft.version.number:
        raise InputError("The draft changed meanwhile. Propose repairs again.")
    models, steps = tasks.models_for(project, taken.settings, progress)
    rejected, repairs = project.repairs.rejected(), Repairs()
    project.repairs.begin(audit.version)
    for repairs in propose_repairs(
        taken.draft.document,
        audit.value,
        taken.sources,
        models,
        taken.settings,
        taken.inputs.links,
        steps,
        taken.curation,
    ):
        project.repairs.save(repairs, rejected, complete=False)
    project.repairs.save(repairs, rejected, complete=True)


def plan(project: Project, topic: str, progress: Progress) -> None:
    project.writings.plan(" ".join(topic.split()), _writer(project, topic, progress).outline())


def write(project: Project, progress: Progress) -> None:
    """A run that was cut short goes on from its finished subsections, unless the library has changed."""
    writing = project.writings.current()
    outline = [subsection for subsection in writing.outline if subsection.heading.strip()] if writing else []
    if writing is None or not outline:
        raise InputError("The outline has no subsection with a heading.")
    writer, sources = _writer(project, writing.topic, progress), source_hashes(project)
    earlier = writing.review if writing.review and not writing.review.text and writing.sources == sources else None
    for review in writer.write(
        outline, [section for section in earlier.sections if section.finished] if earlier else ()
    ):
        project.writings.save_review(review, sources)


def source_hashes(project: Project) -> list[str]:
    return [entry.sha256 for entry in project.library.entries()]


def adopt_review(project: Project) -> None:
    """Make the written review the project's draft, with the abstracts that it cites in the library."""
    writing = project.writings.current()
    if writing is None or writing.review is None or not writing.review.text:
        raise InputError("No review has been written yet.")
    is_fresh = writing.sources == source_hashes(project)
    project.library.add_found(writing.review.found)
    if is_fresh:
        project.writings.save_review(writing.review, source_hashes(project))
    project.drafts.adopt(writing.review.text, writing.topic, Origin.WRITTEN)


def _writer(project: Project, topic: str, progress: Progress) -> Writer:
    settings = project.settings()
    models, steps = tasks.models_for(project, settings, progress)
    checked = Topic(topic, models)
    tasks.survey(project, progress)
    sources = project.library.sources()
    return Writer(checked, sources, project.graph(), models, settings, steps, project.corrections.current())
