"""One's own recordings, font and scene kind in one render, on Dask workers that have none of the files."""

import shutil
from contextlib import nullcontext

import numpy as np
import pyloudnorm
import pytest
import srt

from gpulecture.jobs.executor import InProcess
from gpulecture.render.timeline import LEAD_IN
from gpuscenes.fonts import font_path
from support.clusters import LoopbackCluster
from support.sounds import bursts, write_sound
from support.storyboards import run_cli, write
from support.videos import frame_at, sound

TALK = """
title: Mine
theme: light
chapters:
  - id: mine
    title: iiiiiiii
    scene: read-time
    beats:
      - say: Wait for it. Now look.
        show: weights
        at: Now
        recording: loud.wav
        recorded: Wait for it. Now look.
      - say: Done.
        show: read
        recording: quiet.flac
        recorded: Done.
"""


@pytest.fixture
def studio(desk, monkeypatch):
    monkeypatch.chdir(desk.folder)
    monkeypatch.setenv("GPULECTURE_CACHE", str(desk.cache))
    write_sound(desk.folder / "loud.wav", bursts([(1, 2), (3.5, 4.5)], 6, gain=0.9))
    write_sound(desk.folder / "quiet.flac", bursts([(0.2, 1.2)], 1.5, gain=0.01))
    shutil.copy(font_path("mono"), desk.folder / "mine.ttf")
    write(desk.folder / "themes/light.yaml", "fonts: {regular: mine.ttf}")
    return desk.write(TALK)


def test_on_a_cluster(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "gpulecture.speech.voices.resolve_voice", lambda *_: pytest.fail("no voice is needed")
    )
    command = "render", "talk.yaml", "--scenes", "read_time.py", "--quality", "draft", "--jobs", 1
    with LoopbackCluster(tmp_path / "cluster") as cluster:
        theirs = shutil.copy("read_time.py", tmp_path)
        cluster.add_workers(1, env={"GPULECTURE_SCENES": str(theirs)})
        result = run_cli(*command, "--scheduler", cluster.address)
        assert result.exit_code == 0, result.stderr
        write(studio.folder / "read_time.py", (studio.folder / "read_time.py").read_text() + "# Edited.\n")
        cluster.add_workers(1)
        refusal = run_cli(*command, "--scheduler", cluster.address)
    assert refusal.exit_code == 1
    assert "lacks the scene kind `read-time`" in refusal.stderr
    assert "has another version of the scene kind `read-time`" in refusal.stderr

    video, manifest = studio.out / "lecture.mp4", studio.manifest
    assert manifest["voice"] == "recorded"
    samples, rate = sound(video)
    loud = np.flatnonzero(np.abs(samples) > 0.05) / rate
    wait, now, done = loud[np.diff(loud, prepend=-1) > 0.2]
    assert (wait, now - wait) == pytest.approx((LEAD_IN, 2.5), abs=0.1)
    assert done == pytest.approx(manifest["chapters"][0]["beats"][1]["start_frame"] / 15, abs=0.1)
    for start in (now, done):
        heard = samples[round(start * rate) : round((start + 1) * rate)]
        assert pyloudnorm.Meter(rate).integrated_loudness(heard) == pytest.approx(-16, abs=1.5)
    cues = [cue.start.total_seconds() for cue in srt.parse((studio.out / "lecture.srt").read_text())]
    assert (cues[0], cues[-1]) == pytest.approx((wait, done), abs=0.05)

    before, after = (frame_at(video, round((now + offset) * 15)) for offset in (-0.1, 0.9))
    assert before[100:].min() > 240 and after[100:].min() < 100  # The step starts on "Now".
    title = np.flatnonzero(after[:60].min(axis=(0, 2)) < 100)
    assert np.ptp(title) > 70  # Inter would set these eight letters in 46 px.


def test_recordings_are_cached_by_content_and_a_silent_one_is_reported(studio, monkeypatch):
    monkeypatch.setattr(
        "gpulecture.jobs.pool.Pool", lambda jobs: nullcontext(InProcess())
    )  # Saves start-ups.
    command = "check", "talk.yaml", "--scenes", "read_time.py"
    assert run_cli(*command).exit_code == 0
    entries = studio.entries("speech")
    (studio.folder / "loud.wav").rename(studio.folder / "renamed.wav")
    studio.edit("loud.wav", "renamed.wav")
    write_sound(studio.folder / "quiet.flac", np.zeros(16_000))
    result = run_cli(*command)
    assert "Reading 1 recording" in result.stderr
    assert result.exit_code == 2 and "talk.yaml:16: error: `quiet.flac` is silent" in result.stderr
    assert len(entries) == 2 and studio.entries("speech") == entries
