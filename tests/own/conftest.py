import re
import shutil
from pathlib import Path

import pytest

from support.projects import Project


@pytest.fixture(scope="session")
def guide():
    return (Path(__file__).parents[2] / "docs/writing-scenes.md").read_text("utf-8")


@pytest.fixture(scope="session")
def blocks(guide):
    """The guide's fenced blocks, by language."""
    return dict(re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL))


@pytest.fixture
def desk(tmp_path):
    """An empty folder with the kind and the storyboard that the first release's guide said to save."""
    project = Project(tmp_path / "my talk", tmp_path / "site")
    shutil.copytree(
        Path(__file__).parents[1] / "data/release-0.1.0/own-kind", project.folder, dirs_exist_ok=True
    )
    return project
