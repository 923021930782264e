"""The worker's tasks for the council."""

from dataclasses import replace

from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.council.grounding import grounded
from engine.council.loop import deliberate
from engine.council.run import Ending, Run
from engine.export.council_files import council_draft
from engine.workspace import tasks
from engine.workspace.councils import Wish
from engine.workspace.drafts import Origin
from engine.workspace.projects import Project


def sit(run_id: int, project: Project, progress: Progress) -> None:
    """Go on with a run until it ends or the user pauses it."""
    councils, run = project.councils, project.councils.run(run_id)
    if run is None or run.ending:
        return
    settings = project.settings()
    known = {connection.model for connection in settings.llm.connections}
    # Without its address, the name of a model on this machine could be sent to a provider.
    if councils.wish(run_id) is Wish.GO_ON and (gone := [model for model in run.members if model not in known]):
        raise InputError(f"This run needs {', '.join(gone)}. Add what is missing in Settings, or stop the run.")
    models, steps = tasks.models_for(project, settings, progress)
    rounds = deliberate(run, models, steps)
    while run.ending is None:
        wish = councils.wish(run_id)
        if wish in (Wish.PAUSE, None):
            return
        run = replace(run, ending=Ending.USER) if wish is Wish.STOP else next(rounds)
        councils.save(run_id, run)
    ground(run_id, project, progress)


def ground(run_id: int, project: Project, progress: Progress) -> None:
    tasks.read_sources(project, progress)
    run, settings = project.councils.run(run_id), project.settings()
    sources = project.library.sources()
    if run and run.answers and any(source.document for source in sources):
        models, steps = tasks.models_for(project, settings, progress)
        project.councils.save(run_id, grounded(run, sources, models, settings, steps, project.corrections.current()))


def adopt(run: Run, project: Project) -> None:
    """Make the answers the project's draft."""
    if not run.answers:
        raise InputError("This run has no answer to review.")
    text = council_draft(run, project.library.sources())
    project.drafts.adopt(text, "Council answers", Origin.COUNCIL)
