"""What a Manim user writes in a step works, or is refused in plain words."""

import numpy as np
import pytest
from manim import (
    LEFT,
    RIGHT,
    Axes,
    Circle,
    Create,
    Dot,
    FadeIn,
    ImageMobject,
    MathTypst,
    Square,
    Text,
    ValueTracker,
    VGroup,
    Write,
    always_redraw,
    linear,
)

from gpuscenes.chapter.clips import scene_class, stills
from gpuscenes.kit import Appear, InTurn, Stagger, Vanish
from gpuscenes.pacing import pace
from gpuscenes.spec import SceneError, Take
from support.frames import SMALL, drawn
from support.stages import played, surveys, trial


def test_run_times_and_waits_are_kept_whatever_the_words(monkeypatch):
    def step(stage):
        stage.play(Create(Square()), run_time=3)
        stage.play(Create(Circle(), run_time=2), FadeIn(Dot()))
        stage.wait(1.5)
        stage.play(InTurn(FadeIn(Dot(LEFT), run_time=2), FadeIn(Dot(RIGHT))))

    [beat] = surveys(trial(monkeypatch, step=step))
    assert pace(beat.moves, 2, 10).moves == pace(beat.moves, 60, 10).moves == (30, 20, 15, 30)


def test_a_tracker_drives_redrawn_things_and_groups(monkeypatch):
    def step(stage):
        stage.x = x = ValueTracker(0)
        stage.pair = VGroup(Dot(), Dot(RIGHT)).add_updater(lambda group: group.set_y(x.get_value()))
        stage.dots = always_redraw(lambda: VGroup(*(Dot(LEFT * n) for n in range(1 + int(x.get_value())))))
        stage.add(stage.dots)
        stage.play(Appear(stage.pair))
        stage.play(x.animate.set_value(2), rate_func=linear)

    spec = trial(monkeypatch, step=step)
    stage = played(spec)
    assert (stage.pair.get_y(), len(stage.picture())) == (pytest.approx(2), 5)
    assert [move.still for move in surveys(spec)[0].moves] == [False, False]


def test_a_timed_updater_ends_alike_drawn_or_passed_over(monkeypatch):
    ends = []

    def step(stage):
        dot = Dot(RIGHT).add_updater(lambda dot, dt: dot.shift(dot.get_center() * dt / 2))
        stage.add(dot)
        stage.wait(2)
        ends.append(dot.get_x())

    spec = trial(monkeypatch, step=step)
    played(spec)
    drawn(scene_class(spec, [Take(0, pace(surveys(spec)[0].moves, 3, SMALL.fps))]), "fast")
    assert ends == [pytest.approx(np.e, rel=0.01)] * 3
    assert len(set(ends)) == 1


@pytest.mark.parametrize("renderer", ["fast", "stock"])
def test_an_image_is_drawn_upright_and_fades(monkeypatch, renderer):
    def step(stage):
        image = ImageMobject(np.uint8([[[255, 0, 0]] * 8] * 4 + [[[0, 0, 255]] * 8] * 4)).scale_to_fit_height(
            4
        )
        stage.play(FadeIn(image))
        stage.play(Vanish(image))

    spec = trial(monkeypatch, step=step)
    timing = pace(surveys(spec)[0].moves, 3, SMALL.fps)
    frames = drawn(scene_class(spec, [Take(0, timing)]), renderer).frames
    whole = frames[timing.moves[0]]
    assert (whole[55, 160].tolist(), whole[125, 160].tolist()) == ([255, 0, 0], [0, 0, 255])
    assert 60 < frames[timing.moves[0] + timing.moves[1] // 2][55, 160, 0] < 200
    assert frames[-1][55, 160, 0] < 30


@pytest.mark.parametrize(
    ("make", "rules"),
    [
        (lambda: MathTypst("x^2 + y"), set()),
        (lambda: Text("efficient").shift(LEFT), set()),
        (lambda: MathTypst("x^2 + y").scale(0.2), {"size"}),
        (lambda: Text("off the edge").shift(RIGHT * 6), {"safe-area"}),
    ],
)
def test_manims_texts_are_checked_and_leave_no_file(monkeypatch, tmp_path, make, rules):
    monkeypatch.chdir(tmp_path)
    [beat] = surveys(trial(monkeypatch, step=lambda stage: stage.play(Write(make()))))
    assert {finding.rule for finding in beat.findings} == rules
    assert list(tmp_path.iterdir()) == []


def test_axes_plot_inside_our_combinators_and_under_the_camera(monkeypatch):
    def step(stage):
        axes = Axes(x_length=4, y_length=2)
        stage.play(Stagger(map(Create, [axes, axes.plot(np.sin)])))
        stage.play(stage.focus(axes))

    spec = trial(monkeypatch, step=step)
    [still] = stills(spec, [False], SMALL, moves=False)
    assert np.ptp(np.flatnonzero((still.pixels[40:] > 100).any(axis=(0, 2)))) > 0.6 * SMALL.width


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda stage: stage.play(Square()), "cannot be played"),
        (lambda stage: stage.play(Appear(Square()), rate_func=linear), "is for Manim's animations"),
        (lambda stage: stage.wait_until(lambda: True), "timed before it is drawn"),
        (lambda stage: stage.add_sound("ding.wav"), "clips are silent"),
        (lambda stage: stage.camera.frame, "`self.focus`"),
        (lambda stage: open("no-such-file.csv"), r"no-such-file\.csv.*test_manim_steps\.py:\d+"),  # noqa: PTH123, SIM115
    ],
)
def test_what_cannot_work_is_refused(monkeypatch, step, words):
    with pytest.raises(SceneError, match=words):
        surveys(trial(monkeypatch, step=step))
