"""The sample project. Only its files are shipped: its results are computed like any other project's."""

from engine.core.paths import ASSETS
from engine.workspace.originals import Original
from engine.workspace.projects import Project, Workspace

SAMPLE_ID = "sample"
_FOLDER = ASSETS / "sample"


def open_sample(workspace: Workspace) -> Project:
    """The sample as the user left it, or a new one."""
    project = workspace.create("Sample: naps at work (fictional)", SAMPLE_ID)
    if not project.drafts.versions():
        for path in sorted((_FOLDER / "sources").iterdir()):
            project.library.add(Original(path.name, path.read_bytes()))
        project.drafts.add(Original("draft.md", (_FOLDER / "draft.md").read_bytes()))
    return project
