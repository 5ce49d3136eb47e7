"""Whole frames, and Manim's own animations, on the real play loop."""

from unittest.mock import patch

import av
import pytest
from manim import RIGHT, Create, Square

from gpuscenes.chapter.clips import draw_beat
from gpuscenes.kinds.performance.roofline.drawing import Drawing
from gpuscenes.motion.base import Process
from gpuscenes.quality import Quality
from gpuscenes.spec import Take, Timing
from support.scenes import spec_of
from support.stages import surveyed


@pytest.mark.parametrize("renderer", ["fast", "stock"])
def test_every_move_takes_exactly_its_frames(tmp_path, renderer):
    lengths = (23, 1, 2, 7, 8, 29, 31)
    seen = [set() for _ in lengths]

    def step(stage):
        for progress in seen:
            stage.play(Process(progress.add))

    take = Take(0, Timing(lead=1, moves=lengths, hold=23, fade_out=3))
    with patch.object(Drawing, "two_limits", step):
        draw_beat(
            spec_of("roofline", ["two_limits"]), take, tmp_path / "a.mp4", Quality(160, 90, 30), renderer
        )
    with av.open(tmp_path / "a.mp4") as clip:
        assert sum(1 for _ in clip.decode(video=0)) == 1 + sum(lengths) + 23 + 3
    assert [sorted(progress) for progress in seen] == [[i / n for i in range(n + 1)] for n in lengths]


def test_manims_own_animations_play():
    square = Square()

    def step(stage):
        stage.play(Create(square))
        stage.play(square.animate.shift(RIGHT))
        assert square in stage.on_stage()

    assert [move.still for move in surveyed(step).moves] == [False, False]
    assert square.get_center() == pytest.approx(RIGHT)
