"""The sample project. Its results are computed like any other project's, but for one recorded council."""

from engine.core.paths import ASSETS
from engine.council.run import Run
from engine.workspace.councils import RUN
from engine.workspace.originals import Original
from engine.workspace.projects import Project, Workspace

SAMPLE_ID = "sample"
_FOLDER = ASSETS / "sample"
RECORDING = _FOLDER / "council.json"


def open_sample(workspace: Workspace) -> Project:
    """The sample as the user left it, or a new one."""
    project = workspace.create("Sample: naps at work (fictional)", SAMPLE_ID)
    if not project.drafts.versions():
        for path in sorted((_FOLDER / "sources").iterdir()):
            project.library.add(Original(path.name, path.read_bytes()))
        project.drafts.add(Original("draft.md", (_FOLDER / "draft.md").read_bytes()))
    return project


def recorded_council(project: Project) -> Run | None:
    """A real run, kept so that a demo needs no model. `benchmarks/record_council.py` makes it."""
    return RUN.validate_json(RECORDING.read_bytes()) if project.project_id == SAMPLE_ID else None
