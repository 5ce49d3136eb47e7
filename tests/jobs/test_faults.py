"""Each fault is really caused, and the next render must give the very same files as an untroubled one."""

import os
import shutil
import signal
from contextlib import suppress

import psutil
import pytest

from support.projects import finish, wait_for

resource = pytest.importorskip("resource", reason="these faults are caused by POSIX means")

LONGER_SLIDE = "Watch as it slides down.", "Watch as it slides down, slowly, to the middle."


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def hang(project, tmp_path):
    """Starts a render, and returns it with its worker once that hangs in the middle of the slide's clip."""
    started = []

    def start(*flags):
        trap = tmp_path / "trap"
        trap.mkdir()
        render = project.start_render(*flags, env={"TRAP_HANG": str(trap)}, start_new_session=True)
        started.append(psutil.Process(render.pid))
        (sprung,) = wait_for(lambda: list(trap.iterdir()) or render.poll() is not None)
        started.append(psutil.Process(int(sprung.name)))
        return render, started[-1]

    yield start
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def unfinished(project):
    return list(project.folder.rglob("*.part"))


def test_kill_9_loses_only_the_clip_in_progress(project, hang):
    good = project.outputs()
    shutil.rmtree(project.cache / "clips")
    shutil.rmtree(project.out)
    render, worker = hang("--jobs", 2)
    wait_for(lambda: len(project.entries("clips")) == 3)
    workers = psutil.Process(render.pid).children()
    assert worker in workers
    refused = project.run("clean", "--all", status=1)
    assert "Another gpulecture command is using" in refused.stderr
    render.kill()
    finish(render, -signal.SIGKILL)
    wait_for(lambda: all(map(is_gone, workers)), 10)
    assert unfinished(project)
    assert project.outputs() == {}

    assert "Drawing 1 beat\n" in project.render().stderr
    assert project.outputs() == good
    assert not unfinished(project)


def test_ctrl_c_stops_the_workers_and_keeps_the_earlier_video(project, hang):
    good = project.outputs()
    project.edit(*LONGER_SLIDE)
    render, worker = hang()
    os.killpg(render.pid, signal.SIGINT)
    assert "is out of date" in finish(render, 130).stderr
    assert is_gone(worker)
    assert project.outputs() == good
    assert not unfinished(project)


def test_a_dead_worker_is_reported_with_its_beat(project, hang):
    good = project.outputs()
    project.edit(*LONGER_SLIDE)
    render, worker = hang()
    worker.kill()
    result = finish(render, 1)
    assert "A worker process died (signal 9" in result.stderr
    assert "beat 2 (`slide`) of chapter `bars`" in result.json["problems"][0]["message"]
    assert "is out of date" in result.stderr
    assert project.outputs() == good


def test_a_scene_that_fails_in_mid_clip_is_named(project):
    good, clips = project.outputs(), project.entries("clips")
    project.edit(*LONGER_SLIDE)
    result = project.render(status=1, env={"TRAP_CRASH": "1"})
    assert "beat 2 (`slide`) of chapter `bars`: ZeroDivisionError: a planted bug" in result.stderr
    assert "is out of date" in result.stderr
    assert (project.outputs(), project.entries("clips")) == (good, clips)


def test_damaged_entries_are_noticed_and_remade(project):
    good = project.outputs()
    shutil.rmtree(project.out)
    cut, flipped, *_ = project.entries("clips")
    for path in (cut, project.entries("surveys")[0]):
        path.write_bytes(path.read_bytes()[:-40])
    for path in (flipped, project.entries("soundtracks")[0]):
        data = bytearray(path.read_bytes())
        data[len(data) // 3] ^= 1
        path.write_bytes(data)
    stderr = project.render().stderr
    assert "Checking 1 chapter\n" in stderr
    assert "Drawing 2 beats" in stderr
    assert project.outputs() == good


def test_renders_at_once_share_a_cache_and_take_turns_at_a_folder(project):
    good = project.outputs()
    shutil.rmtree(project.cache)
    shutil.rmtree(project.out)
    renders = [project.start_render(), project.start_render("--out", "other"), project.start_render()]
    for render in renders:
        finish(render)
    assert project.outputs() == good
    project.out = project.folder / "other"
    assert project.outputs() == good
    assert len(project.entries("clips")) == 4


@pytest.mark.parametrize("lost", ["cache/clips", "renders/talk/chapters"])
def test_a_full_disk_is_explained(project, lost):
    shutil.rmtree(project.folder / lost)
    good = project.outputs()
    result = project.render(
        status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
    )
    assert "The disk is full" in result.stderr
    assert ("GPULECTURE_CACHE" if "cache" in lost else "--out") in result.stderr
    assert "is out of date" in result.stderr
    assert (project.outputs(), project.entries("clips") == []) == (good, "cache" in lost)
    assert not unfinished(project)


def test_a_cache_that_cannot_be_made_is_explained(project):
    result = project.render(status=1, env={"GPULECTURE_CACHE": str(project.storyboard)})
    assert "point GPULECTURE_CACHE at another folder" in result.stderr
