"""`render --scheduler`, against a real scheduler and workers."""

import shutil
import socket

import fontpkg
import psutil
import pytest

from gpulecture.jobs.cluster import installation
from gpuscenes import fonts
from support.clusters import LoopbackCluster
from support.projects import finish, wait_for
from support.videos import frame_hashes

VOICE = ("--voice", "en_US-ljspeech-medium")


@pytest.fixture
def cluster(tmp_path):
    with LoopbackCluster(tmp_path / "cluster") as started:
        yield started


def start_afresh(project):
    shutil.rmtree(project.cache)
    shutil.rmtree(project.out)


def start_and_hang(project, cluster, tmp_path, *flags, workers):
    """Returns the render, and the Dask worker whose process hangs in the middle of a clip."""
    trap = tmp_path / "trap"
    trap.mkdir()
    cluster.add_workers(workers, env={"PYTHONPATH": str(project.packages), "TRAP_HANG": str(trap)})
    # This machine would fail if it drew the clip itself.
    render = project.start_render("--scheduler", cluster.address, *flags, env={"TRAP_CRASH": "1"})
    (sprung,) = wait_for(lambda: list(trap.iterdir()) or (render.poll() is not None and [finish(render)]))
    return render, psutil.Process(int(sprung.name)).parent()


def test_a_worker_killed_in_mid_run_leaves_the_same_video_as_a_local_render(project, cluster, tmp_path):
    project.render(*VOICE)
    local, frames = project.outputs(), frame_hashes(project.out / "lecture.mp4")
    start_afresh(project)
    render, worker = start_and_hang(project, cluster, tmp_path, *VOICE, workers=2)
    wait_for(lambda: project.entries("clips"))  # Results are kept as they arrive.
    worker.kill()
    assert finish(render).json["drawn"] == ["bars", "spots"]
    assert frame_hashes(project.out / "lecture.mp4") == frames
    assert project.outputs() == local
    assert len(list(cluster.folder.rglob("*.onnx"))) == 2
    assert project.render(*VOICE).json["drawn"] == []


def test_losing_the_scheduler_is_explained(project, cluster, tmp_path):
    start_afresh(project)
    render, _ = start_and_hang(project, cluster, tmp_path, workers=1)
    cluster.scheduler.kill()
    assert "Lost the Dask cluster" in finish(render, 1).json["problems"][0]["message"]


def test_no_workers_and_workers_with_other_code_are_refused(project, cluster):
    flags = "--scheduler", cluster.address
    assert "has no workers. Start some with `dask worker" in project.render(*flags, status=1).stderr
    cluster.add_workers(1)  # It lacks the project's two scene kinds.
    assert "has another version of gpulecture's code\n" in project.render(*flags, status=1).stderr


def test_another_font_is_another_installation(monkeypatch):
    ours = installation.installation()
    assert installation.differences(ours, installation.installation()) == []
    inter = fonts.font_path("regular")
    monkeypatch.setattr(fontpkg, "path", lambda name: inter)
    assert installation.differences(ours, installation.installation()) == ["the fonts"]


def test_a_bad_address_is_explained(project):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert (
            f"No Dask scheduler answers at {address}"
            in project.render("--scheduler", address, status=1).stderr
        )
    assert "is not an address" in project.render("--scheduler", "tcp://127.0.0.1:port", status=2).stderr


def test_a_local_render_needs_no_dask(project, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\nsys.modules.update(dask=None, distributed=None)\n"
    )
    env = {"PYTHONPATH": f"{project.packages}:{tmp_path}"}
    project.edit("And a spot.", "And here is a green spot.")
    assert project.render(env=env).json["drawn"] == ["spots"]
    assert "`cluster` extra" in project.render("--scheduler", "127.0.0.1:1", env=env, status=1).stderr
