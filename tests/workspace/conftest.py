import pytest

from engine.workspace.projects import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def project(workspace):
    return workspace.create("Naps")
