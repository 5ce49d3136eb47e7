"""The camera, the hero, tags and views, on a real stage."""

import numpy as np
import pytest

from gpumodel.figure import Figure
from gpuscenes.chapter.clips import stills
from gpuscenes.kind import Step
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Label,
    Process,
    View,
    box_of,
    column,
    fine,
    fit,
    line,
    rect,
    row,
)
from gpuscenes.kit import view as declared_view
from gpuscenes.parts.paint import origin_of
from gpuscenes.quality import Quality
from gpuscenes.spec import SceneError
from support.stages import WHITE, played, seen, seen_texts, surveys, trial


def square(x, y=540, side=200):
    return rect(Box.around((x, y), side, side), WHITE)


def test_focus_enlarges_its_subject_dims_the_rest_and_leaves_the_header(monkeypatch):
    near, other = square(500), square(760)

    def push(stage):
        stage.play(Appear(near, other))
        stage.play(stage.focus(near))

    spec = trial(monkeypatch, push=push)
    stage = played(spec)
    assert box_of(seen(stage, near)).width == pytest.approx(520)
    assert box_of(near).width == pytest.approx(200)
    assert box_of(seen(stage, stage.title)) == box_of(stage.title)
    [still] = stills(spec, [False], Quality(480, 270, 10), moves=False)
    assert still.pixels[137, 240, 0] == 255
    assert 70 < still.pixels[137, 410, 0] < 100


def test_the_frame_check_judges_what_the_camera_sees(monkeypatch):
    def small(pushes_in):
        def step(stage):
            words = Label("tiny", WHITE, 14).at(CONTENT.center)
            stage.cut_to(Box.around(CONTENT.center, 400, 200) if pushes_in else CONTENT)
            stage.play(Appear(words))

        return {finding.rule for finding in surveys(trial(monkeypatch, step=step))[0].findings}

    assert (small(True), small(False)) == (set(), {"size"})


def test_fine_print_and_words_that_the_frame_would_cut_are_left_out(monkeypatch):
    digits, far = fine(Label("7", WHITE, 12).at((500, 540))), Label("far away", WHITE).at((840, 540))

    def near(stage):
        stage.play(Appear(digits, far), stage.focus(Box.around((500, 540), 100, 100)))

    def back(stage):
        stage.play(stage.pull_back())

    spec = trial(monkeypatch, near=near, back=back)
    assert seen_texts(played(spec, 1)) == {"7"}
    assert seen_texts(played(spec)) == {"far away"}


def test_a_hero_follows_the_picture_and_retires_with_its_step(monkeypatch):
    read = []

    def count(stage):
        landed = [0]
        landing = Process(lambda progress: landed.append(round(8 * progress)))
        stage.play(landing, stage.hero.follow(lambda: landed[-1], "blocks"))
        read.append(stage._director.read_hero())

    spec = trial(monkeypatch, count=count, kept=lambda stage: stage.hero.keep(), later=lambda stage: None)
    assert [beat.look.hero for beat in surveys(spec)] == ["8", "8", ""]
    assert read == ["8"]


@pytest.mark.parametrize(("working", "rules"), [("80 GB ÷ 4 TB/s", set()), ("80 GiB ÷ 4.00 TB/s", {"sum"})])
def test_a_heros_working_is_verified(monkeypatch, working, rules):
    def step(stage):
        stage.play(stage.hero.count(0, Figure.parse("20.1 ms"), "to read it", working=working))

    [beat] = surveys(trial(monkeypatch, step=step))
    assert {finding.rule for finding in beat.findings} == rules
    assert beat.look.hero == "20.1 ms"


@pytest.mark.parametrize("seed", range(6))
def test_tags_find_free_places_among_clutter(monkeypatch, seed):
    random = np.random.default_rng(seed)

    def step(stage):
        places = random.uniform(CONTENT.at(0, 0), CONTENT.at(1, 1), (24, 2))
        marks = [square(x, y, 24) for x, y in places[:8]]
        stage.put(marks, [line(ends, WHITE) for ends in places[8:].reshape(-1, 2, 2)])
        stage.play(Appear([stage.tag(Label(f"kernel {n}", WHITE, 38), mark) for n, mark in enumerate(marks)]))

    assert surveys(trial(monkeypatch, step=step))[0].findings == ()


def test_rows_and_columns_go_by_measured_size():
    wide, narrow, under = square(0, side=300), square(0, side=100), square(0, side=50)
    fit(column(row(wide, narrow, gap=20, align="top"), under, gap=10, align="right"), CONTENT, "left", "top")
    assert box_of(narrow).at(0, 0) == pytest.approx((400, 160))
    assert box_of(under).at(1, 0) == pytest.approx((500, 470))


class Pair(View):
    def __init__(self, stage, y=540):
        super().__init__(stage)
        self.cells = [square(500, y), square(1400, y)]


PAIRS = {
    "pair": declared_view(lambda stage: Pair(stage)),
    "other": declared_view(lambda stage: Pair(stage, 300)),
}


def bring(name):
    def step(stage):
        stage.switch_to(getattr(stage, name))
        stage.play(Appear(getattr(stage, name)))

    return step


def test_a_view_comes_back_after_an_aside_with_its_camera(monkeypatch):
    def first(stage):
        bring("pair")(stage)
        stage.play(stage.focus(stage.pair.cells[0]))

    steps = Step("first", "."), Step("aside", ".", aside=True), Step("last", ".")
    methods = {"first": first, "aside": bring("other"), "last": lambda stage: stage.switch_to(stage.pair)}
    stage = played(trial(monkeypatch, declared=steps, members=PAIRS, **methods))
    assert stage.picture() == stage.pair.cells
    assert box_of(seen(stage, stage.pair.cells[0])).width == pytest.approx(520)


@pytest.mark.parametrize("shown", [["last"], ["first", "middle", "last"], ["aside", "last"]])
def test_a_step_gets_the_aside_that_it_needs(monkeypatch, shown):
    steps = (
        Step("first", "."),
        Step("aside", ".", True),
        Step("middle", "."),
        Step("last", ".", needs="aside"),
    )
    spec = trial(monkeypatch, shown, steps, **{step.name: lambda stage: None for step in steps})
    assert played(spec).performed[-4:] == ["first", "aside", "middle", "last"]


def test_a_beats_focus_names_a_part_and_lasts_until_the_next_step(monkeypatch):
    methods = {"first": bring("pair"), "last": lambda stage: stage.linger()}
    spec = trial(monkeypatch, ["first", None, "last"], members=PAIRS, cues=((), ("cells.2",), ()), **methods)
    stage = played(spec, 2)
    assert [
        origin_of(leaf) for leaf in stage._director.seen() if box_of(leaf).width == 520
    ] == stage.pair.cells[1:]
    stage = played(spec)
    assert seen(stage, stage.pair.cells[0]) is stage.pair.cells[0]
    with pytest.raises(SceneError, match=r"cells\.3` names something that is not on screen"):
        surveys(trial(monkeypatch, members=PAIRS, cues=(("cells.3",),), first=bring("pair")))


def test_a_step_may_take_the_name_of_a_direction(monkeypatch):
    methods = dict.fromkeys(("focus", "hero", "text", "tag", "term"), bring("pair"))
    stage = played(trial(monkeypatch, members=PAIRS, cues=(("pair",),) * 5, **methods))
    assert stage.performed == list(methods)


def test_a_strip_numbers_the_moves_of_a_beat(monkeypatch):
    def two(stage):
        stage.play(Appear(square(500)), seconds=0.5)
        stage.play(Appear(square(900)), seconds=0.5)

    strip = stills(trial(monkeypatch, two=two), [False], Quality(96, 54, 10), moves=True)
    assert [still.label for still in strip] == ["two, 47% into move 1", "two, 47% into move 2", "two"]
