"""A file with an ordinary Manim scene is a chapter, one section a step."""

import json

import numpy as np
import pytest

from gpulecture.problems import InputError
from gpulecture.storyboard.kinds import load_scene_files
from gpuscenes.chapter.registry import scene_kind
from support.frames import decoded
from support.projects import SILENT_DRAFT
from support.storyboards import run_cli

CAMERA = """
from manim import *

class Lesson(MovingCameraScene):
    def construct(self):
        self.next_section("A square")
        square = Square(color=WHITE, fill_opacity=1)
        self.play(FadeIn(square), run_time=0.5)
        self.next_section()
        self.play(self.camera.frame.animate.scale(0.5), run_time=0.35)
        self.wait(0.35)
"""
SOLID = """
from manim import *

class Turn(ThreeDScene):
    def construct(self):
        self.add(Square(color=WHITE, fill_opacity=1))
        self.move_camera(phi=60 * DEGREES, run_time=0.3)
"""
TALK = """
format: 1
title: Plain
chapters:
  - id: flat
    title: Flat
    scene: lesson
    beats: [{say: One., show: a_square}, {say: Two., show: section_2}, {say: Three.}]
  - {id: solid, title: Solid, scene: turn, beats: [{say: Four.}]}
"""


@pytest.fixture(autouse=True)
def _forget_the_files():
    yield
    load_scene_files([])


def test_sections_play_as_steps_with_their_cameras(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"lesson.py": CAMERA, "turn.py": SOLID, "talk.yaml": TALK}.items():
        (tmp_path / name).write_text(text)
    result = run_cli(
        "render", "talk.yaml", "--scenes=lesson.py", "--scenes=turn.py", "--jobs=1", *SILENT_DRAFT
    )
    assert result.exit_code == 0, result.stderr
    frames = decoded(tmp_path / "renders/talk/lecture.mp4")
    chapters = json.loads((tmp_path / "renders/talk/manifest.json").read_bytes())["chapters"]
    ends = [beat["start_frame"] + beat["frames"] - 8 for chapter in chapters for beat in chapter["beats"]]
    heights = [int((frames[end][:, 427, 0] > 128).sum()) for end in ends]
    # A side of 2 in a frame 8 high and 480 pixels; then twice that; then seen from 60 degrees.
    assert heights == pytest.approx([122, 244, 244, 62], abs=4)
    assert np.ptp(frames[0]) < 20
    assert not (tmp_path / "media").exists()


def test_a_file_with_two_scenes_is_refused_by_name(tmp_path):
    (tmp_path / "both.py").write_text(CAMERA + SOLID)
    with pytest.raises(InputError, match="Lesson and Turn"):
        load_scene_files([tmp_path / "both.py"])
    (tmp_path / "one.py").write_text(CAMERA)
    load_scene_files([tmp_path / "one.py"])
    assert [step.name for step in scene_kind("one").steps] == ["a_square", "section_2"]
