import signal

import pytest

from gpuscenes.chapter.registry import kind_packages
from support.projects import Project, copy_packages

TALK = r"""
format: 1
title: Bars & spots
chapters:
  - id: bars
    title: 'A=b; #1 \ <i>µ</i>'
    scene: bar
    beats:
      - say: Here is a bar.
        show: bar
      - say: Watch as it slides down.
        show: slide
        at: slides
      - say: Memory gives ${gpu.memory.bandwidth}.
        show: stretch
  - id: spots
    title: A spot
    scene: spot
    beats:
      - say: And a spot.
        show: spot
"""


@pytest.fixture(autouse=True, scope="session")
def _temporary_cache(tmp_path_factory):
    """Tests never read or fill the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GPULECTURE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_reaches_children():
    """A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def tiny_scene(monkeypatch):
    """Lets storyboards use `scene: tiny`, which has data but no drawing."""
    monkeypatch.setitem(kind_packages(), "tiny", "support.tiny_scene")


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    return copy_packages(tmp_path_factory.mktemp("packages"))


@pytest.fixture(scope="session")
def rendered(tmp_path_factory, packages):
    """TALK, rendered once from cold. Tests only read it."""
    project = Project(tmp_path_factory.mktemp("first") / "Ada's talk: 100% [new]", packages).write(TALK)
    project.first = project.render("--jobs", 2)
    return project


@pytest.fixture
def project(rendered, tmp_path):
    """A copy of `rendered`, with its cache and outputs, to change at will."""
    return rendered.copy(tmp_path / "copy")
