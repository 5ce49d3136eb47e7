"""Each frame rule against a planted fault, and against its nearest innocent neighbour."""

import numpy as np
import pytest

from gpuscenes.chapter.frame_check.inspector import Inspector
from gpuscenes.geometry import Box
from gpuscenes.motion.base import Process
from gpuscenes.motion.presence import Appear, Dim, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Send, Zoom
from gpuscenes.parts.label import Label, in_a_row
from gpuscenes.parts.paint import center_on, layer, leaves, refit
from gpuscenes.parts.shapes import Shape, dot, line, rect, rect_curves
from gpuscenes.theme import contrast
from support.stages import surveyed

MIDDLE = (960, 540)
WHITE, BLACK, GREY = "#FFFFFF", "#000000", "#9AA5BA"


def ring():
    outer, inner = (rect_curves(Box.around(MIDDLE, side, side)) for side in (800, 400))
    return Shape(np.concatenate([outer, inner[::-1]]), GREY)


def word(text="words", point=MIDDLE, color=WHITE, size=32):
    return Label(text, color, size).at(point)


def rules(*things):
    inspector = Inspector(BLACK)
    inspector.look(sorted(leaves(things), key=lambda leaf: leaf.z_index), settled=True)
    return {finding.rule for finding in inspector.new_findings()}


def boxed(width):
    box = rect(Box.around(MIDDLE, width, 60))
    return box, word().inside(box)


def square(size, fill, z_index=0):
    return layer(rect(Box.around(MIDDLE, size, size), fill), z_index)


PLANTED = {
    "overlapping text": ("overlap", lambda: [word(), word(point=(1020, 545))]),
    "a line through text": ("crossed", lambda: [line([(800, 540), (1100, 541)], GREY), word()]),
    "a diagonal through text": ("crossed", lambda: [line([(860, 440), (1060, 640)], GREY), word()]),
    "a line over text": ("crossed", lambda: [word(), layer(line([(960, 0), (960, 999)], GREY), 3)]),
    "text over an edge": ("crossed", lambda: [square(50, "#303060"), word()]),
    "text under a shape": ("hidden", lambda: [word(), square(300, GREY, 3)]),
    "text partly under a dot": ("hidden", lambda: [word(), layer(dot(MIDDLE, 5, GREY), 3)]),
    "text wider than its box": ("outside-box", lambda: boxed(60)),
    "text at the side": ("safe-area", lambda: [word(point=(90, 540))]),
    "text among the captions": ("safe-area", lambda: [word(point=(960, 950))]),
    "small text": ("size", lambda: [word(size=25)]),
    "text shrunk by a zoom": (
        "size",
        lambda: [refit(word(), Box(0, 0, 1920, 1080), Box(480, 270, 960, 540))],
    ),
    "dark text": ("contrast", lambda: [word(color="#5B6782")]),
    "light text on a light shape": ("contrast", lambda: [square(300, "#5AD18A"), word()]),
    "a missing glyph": ("glyph", lambda: [word("速い")]),
}
INNOCENT = {
    "neighbouring text": lambda: [word(), word(point=(1070, 540))],
    "one phrase": lambda: in_a_row(MIDDLE, word(), word(), gap=-4),
    "a diagonal that misses": lambda: [line([(700, 600), (1000, 300)], GREY), word()],
    "a line behind an opaque box": lambda: [
        line([(0, 540), (1900, 540)], GREY),
        square(300, "#202020"),
        word(),
    ],
    "text in its box": lambda: boxed(140),
    "text in a shape's hole": lambda: [layer(word(), -9), ring()],
    "the smallest size": lambda: [word(size=26)],
    "dark text on a light shape": lambda: [square(300, "#5AD18A"), word(color=BLACK)],
    "signs that labels use": lambda: [word("× ÷ − µs ² · “a” → ≈")],
}


@pytest.mark.parametrize(("rule", "build"), PLANTED.values(), ids=PLANTED)
def test_a_planted_fault_is_found(rule, build):
    assert rules(build()) == {rule}


@pytest.mark.parametrize("build", INNOCENT.values(), ids=INNOCENT)
def test_a_sound_frame_is_left_alone(build):
    assert rules(build()) == set()


def test_contrast_matches_the_published_ratios():
    assert contrast(np.zeros(3), np.ones(3)) == pytest.approx(21)
    assert contrast(np.full(3, 0x76 / 255), np.ones(3)) == pytest.approx(4.54, abs=0.01)


def rules_of_step(step):
    return {finding.rule for finding in surveyed(step).findings}


def test_a_collision_in_the_middle_of_a_move_is_found():
    def step(stage):
        walker = word(point=(500, 540))
        stage.put(word(), walker)
        stage.play(Process(lambda progress: center_on(walker, (500 + 920 * progress, 540))))

    assert rules_of_step(step) == {"overlap"}


def test_a_cross_fade_of_two_texts_is_a_fault_and_a_swap_is_not():
    def change(motions):
        def step(stage):
            old, new = word("old"), word("new")
            stage.put(old)
            stage.play(*motions(old, new))

        return step

    assert rules_of_step(change(lambda old, new: [Vanish(old), Appear(new)])) == {"overlap"}
    assert rules_of_step(change(lambda old, new: [Swap(old, new)])) == set()


def test_packets_may_not_run_through_text():
    def step(stage):
        stage.put(word())
        stage.play(Flow([[(600, 540), (1300, 540)]], GREY), seconds=3)

    assert rules_of_step(step) == {"crossed"}


@pytest.mark.parametrize(("leaves_too", "expected"), [(True, set()), (False, {"safe-area"})])
def test_a_zoom_excuses_a_label_only_while_it_lasts(leaves_too, expected):
    def step(stage):
        label = word(point=(1500, 540))
        stage.put(label)
        zoom = Zoom(label, Box.around(MIDDLE, 100, 100), Box.around(MIDDLE, 900, 900))
        stage.play(zoom, *[Vanish(label)] * leaves_too)

    assert rules_of_step(step) == expected


def test_a_copy_may_fly_over_text_but_a_gliding_label_may_not():
    def crossing(motion):
        def step(stage):
            source = word(point=(500, 540))
            stage.put(word(), source)
            stage.play(motion(source))

        return step

    assert rules_of_step(crossing(lambda source: Send(source, word(point=(1420, 540))))) == set()
    assert rules_of_step(crossing(lambda source: Glide(source, (1420, 540)))) == {"overlap"}


def test_dimmed_words_stay_readable():
    def step(stage):
        label = word(color=stage.theme.secondary)
        stage.put(label)
        stage.play(Dim(label))

    assert rules_of_step(step) == set()


@pytest.mark.parametrize(("length", "expected"), [(60, set()), (160, {"safe-area"})])
def test_a_long_title_fits_or_is_reported(length, expected):
    title = ("Which limit comes first, and why " * 5)[:length]
    assert {finding.rule for finding in surveyed(lambda stage: None, title).findings} == expected
