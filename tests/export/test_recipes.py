"""The FFmpeg commands of docs/publishing.md, run as they are written."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from support.videos import frame_at, frame_hashes

DOC = Path(__file__).parents[2] / "docs/publishing.md"
RECIPES = {line.split()[-1]: line for line in re.findall("^ffmpeg .*", DOC.read_text("utf-8"), re.MULTILINE)}


@pytest.fixture
def folder(exported, tmp_path):
    if not shutil.which("ffmpeg") and not os.environ.get("CI"):
        pytest.skip("no FFmpeg on PATH")
    for name in ("lecture.mp4", "lecture.srt"):
        shutil.copy(exported.out / name, tmp_path)
    return tmp_path


def run(folder, command):
    done = subprocess.run(shlex.split(command), cwd=folder, capture_output=True, input=b"", timeout=120)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return folder / command.split()[-1]


def test_every_recipe_is_tried():
    assert list(RECIPES) == ["captioned.mp4", "clip.gif", "with-music.mp4"]


def test_captions_are_burned_into_the_room_left_for_them(folder):
    run(folder, "ffmpeg -i lecture.mp4 -t 3 -c copy short.mp4").replace(folder / "lecture.mp4")
    captioned = run(folder, RECIPES["captioned.mp4"])
    change = np.abs(frame_at(captioned, 30).astype(int) - frame_at(folder / "lecture.mp4", 30)).max(axis=2)
    rows = np.nonzero(change > 128)[0]
    assert len(rows) > 200 and rows.min() > 0.85 * len(change)


def test_a_gif_loops_over_the_chosen_seconds(folder):
    with Image.open(run(folder, RECIPES["clip.gif"])) as gif:
        assert (gif.width, gif.n_frames, gif.info["loop"]) == (800, 60, 0)
        gif.seek(59)
        expected = Image.fromarray(frame_at(folder / "lecture.mp4", 89)).resize(gif.size)
        assert np.abs(np.asarray(gif.convert("RGB"), dtype=int) - np.asarray(expected)).mean() < 3


def test_music_repeats_to_the_end_and_dips_under_the_voice(folder):
    """The voice is a low tone for the first 3 of 6 seconds, and the music 1 second of a high one."""
    voice = """-f lavfi -i "aevalsrc='0.3*sin(2*PI*200*t)*lt(t,3)':s=48000" -map 0:v -map 1:a -t 6"""
    run(folder, f"ffmpeg -i lecture.mp4 {voice} -c:v copy voiced.mp4").replace(folder / "lecture.mp4")
    run(folder, "ffmpeg -f lavfi -i sine=1000:duration=1 music.mp3")
    mixed = run(folder, RECIPES["with-music.mp4"])
    assert frame_hashes(mixed) == frame_hashes(folder / "lecture.mp4")
    with av.open(str(mixed)) as video:
        rate = video.streams.audio[0].rate
        samples = np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
    assert len(samples) / rate == pytest.approx(6, abs=0.15)

    def level(second, hertz):
        return 2 * np.abs(np.fft.rfft(samples[second * rate :][:rate]))[hertz - 5 : hertz + 6].max() / rate

    assert level(1, 200) > 0.2
    assert 0.005 < level(4, 1000) < 0.03 and level(1, 1000) < level(4, 1000) / 2
