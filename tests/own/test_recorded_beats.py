"""`recording:` and `recorded:` in a storyboard."""

import json
import os

import numpy as np
import pytest

from gpulecture.diff.comparing import beat_aspects
from gpulecture.render.stamps import chapter_stamp
from gpulecture.storyboard.loading import load_script
from support.sounds import bursts, write_sound
from support.storyboards import errors_of, run_cli, write_storyboard

pytestmark = pytest.mark.usefixtures("tiny_scene")
WORDS = "Memory delivers 3.35 TB/s."


@pytest.fixture
def project(tmp_path):
    write_sound(tmp_path / "project/voice/Take 1.wav", bursts([(0, 9)], 9, 8000), 8000)
    return tmp_path / "project"


def talk(project, say="Memory delivers ${gpu.memory.bandwidth}.", file="voice/Take 1.wav", recorded=WORDS):
    lines = [f"- say: {say}", file and f"  recording: {file}", recorded and f"  recorded: {recorded}"]
    return write_storyboard(project, "\n".join(filter(None, lines)))


def errors(path, *flags):
    found = json.loads(run_cli("check", path, "--no-layout", "--json", *flags).stdout)["problems"]
    return [(each["line"], each["message"]) for each in found if each["severity"] == "error"]


@pytest.mark.parametrize(
    "recorded",
    [WORDS, "memory, delivers 3.35 TB/s", "Memory delivers three point three five terabytes per second."],
)
def test_the_same_words_are_not_stale(project, recorded):
    assert errors(talk(project, recorded=recorded)) == []


@pytest.mark.parametrize(
    ("say", "flags"),
    [
        ("Memory gives ${gpu.memory.bandwidth}.", ()),
        ("Memory delivers ${gpu.memory.bandwidth}.", ("--gpu", "a100-sxm")),
        ("Memory delivers ${gpu.memory.bandwidth}.", ("--set", "gpu.memory.bandwidth=4.8 TB/s")),
        ("Memory delivers 33.5 TB/s.", ()),
        ("Memory delivers -3.35 TB/s.", ()),
        ("Memory delivers 3.35 Tb/s.", ()),
    ],
)
def test_other_words_are_stale_until_the_suggested_line_is_pasted(project, say, flags):
    path = talk(project, say)
    [(line, message)] = errors(path, *flags)
    assert line == 8 and "`voice/Take 1.wav` is stale" in message
    assert "[RECORD AGAIN: voice/Take 1.wav]" in run_cli("script", path, *flags).stdout
    [chapter] = json.loads(run_cli("script", path, "--json", *flags).stdout)["chapters"]
    assert chapter["beats"][0]["recording"] == {"file": "voice/Take 1.wav", "stale": True}
    assert errors(talk(project, say, recorded=message.split("recorded: ")[1]), *flags) == []


def test_the_two_keys_need_each_other(project):
    assert f'recorded: "{WORDS}"' in errors_of(talk(project, recorded=None))[0][1]
    assert "Add `recording: FILE`" in errors_of(talk(project, file=None))[0][1]
    assert "not a template" in errors_of(talk(project, recorded="It is ${gpu.sms}."))[0][1]


def test_the_estimate_follows_the_file_however_its_path_is_typed(project):
    path = talk(project, file=r"Voice\take 1.WAV")
    assert not load_script(path).needs_voice
    assert "about 00:10" in run_cli("check", path, "--no-layout").stdout  # 9 s, and 1.85 s of pauses.


def test_a_new_take_is_a_change_for_diff_and_export(project):
    before = load_script(talk(project))
    stamp = chapter_stamp(before.chapters[0])
    write_sound(project / "voice/Take 1.wav", bursts([(0, 1)], 1))
    after = load_script(talk(project))
    assert chapter_stamp(after.chapters[0]) != stamp
    assert beat_aspects(before, *before.chapters[0].beats, after, *after.chapters[0].beats) == ("recording",)


def test_no_file_outside_the_project_is_read(project):
    outside = write_sound(project.parent / "outside.wav", bursts([(0, 1)], 1))
    (project / "link.wav").symlink_to(outside)
    for file in ("../outside.wav", outside, "link.wav"):
        assert "leads outside" in errors_of(talk(project, file=file))[0][1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("list.wav", "ffconcat version 1.0\nfile real.wav\n", "not WAV"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nreal.mp3\n#EXT-X-ENDLIST\n", "not WAV"),
        ("words.mp3", "Only words.", "not WAV"),
        ("cut.m4a", "\0\0\0\x1cftypM4A ", "damaged"),
        ("empty.wav", "", "is empty"),
    ],
)
def test_playlists_and_damaged_files_are_refused(project, monkeypatch, name, content, cause):
    monkeypatch.chdir(project)
    for real in ("real.wav", "real.mp3"):
        write_sound(project / real, bursts([(0, 1)], 1))
    (project / name).write_text(content)
    [(line, message)] = errors_of(talk(project, file=name))
    assert line == 8 and cause in message


def test_missing_odd_and_overlong_files_are_refused(project):
    os.mkfifo(project / "pipe.wav")
    write_sound(project / "long.wav", np.zeros(181_000), 1000)
    for file, cause in {
        "voice/Take 2.wav": "Did you mean `Take 1.wav`?",
        "pipe.wav": "no recording file",
        "x" * 500: "no recording file",
        "long.wav": "longer than 180 s",
    }.items():
        assert cause in errors_of(talk(project, file=file))[0][1]
