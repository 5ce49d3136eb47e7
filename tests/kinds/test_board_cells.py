"""A board's cells, named trips and windows of code."""

import numpy as np
import pytest

from gpulecture.storyboard.loading import load_script
from gpuscenes.chapter.player import rehearsal
from gpuscenes.kinds.general.arithmetic import Reader, given
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, texts
from support.storyboards import errors_of, write_storyboard


def storyboard(folder, item, show="a"):
    return write_storyboard(
        folder, f"- {{say: Look., show: {show}}}", scene="board", chapter=f"items: {{a: {item}}}"
    )


def played(folder, item, show="a"):
    player = rehearsal(load_script(storyboard(folder, item, show)).chapters[0].spec)
    player.run_beat(0, player.stage.run_at_once)
    return player.stage


def test_a_row_is_worked_out_from_earlier_ones(tmp_path):
    stage = played(tmp_path, '{cells: {x: [3, 10, 4], steps: "x[1:] - x[:-1]"}}')
    assert stage.data.item("a").row("steps").values == (7, -6)
    assert {"7", "−6", " − ", " = "} <= set(texts(stage))


def test_only_the_cells_that_differ_are_marked(tmp_path):
    said = list(texts(played(tmp_path, "{cells: {x: [1, 2, 3], y: {values: [1, 5, 3], against: x}}}")))
    assert (said.count("="), said.count("≠")) == (2, 1)


def test_tiles_round_up(tmp_path):
    said = texts(played(tmp_path, "{cells: {x: {empty: 9, tile: 4, each: program}}}"))
    assert sorted(text for text in said if "program" in text) == ["program 0", "program 1", "program 2"]


def test_a_sum_whose_printed_digits_fall_short_is_approximate():
    (third,) = Reader({"x": given("x", np.array([1 / 3]))}).read("x + x + x")
    assert (third.sign_before("1.00"), third.sign_before("0.99")) == ("≈", "=")


def test_wasted_trips_are_red_and_times_share_a_scale(tmp_path):
    kernels = "f: {reads: [x], writes: [t], time: 30 µs}, g: {reads: [t], time: 10 µs}"
    stage = played(tmp_path, f"{{trips: {{{kernels}}}, wasted: [2, 3]}}")
    slow, fast = (box_of(stage.board.panels["a"].pieces[name][-1][0]).width for name in "fg")
    assert slow / fast == pytest.approx(3)
    red = box_of(filled_with(stage.on_stage(), stage.theme.waste))
    assert red.top > box_of(stage.board.panels["a"].pieces["f"][1][0]).bottom


def test_a_window_shows_the_lines_round_the_lit_one(tmp_path):
    said = texts(played(tmp_path, r'{code: "p\nq\nr\ns\nt", window: 3}', "a.4"))
    assert [text for text in said if text in set("pqrst")] == ["r", "s", "t"]


@pytest.mark.parametrize(
    ("item", "said"),
    [
        ("{cells: {x: [1, 2], y: z + 1}}", "`z` is not a known row"),
        ("{cells: {x: [1, 2], y: [1, 2, 3], z: x + y}}", "do not fit together"),
        ("{cells: {x: [1, 2], y: \"open('f')\"}}", "`open` is none of"),
        ("{cells: {x: [1, 2], y: {on: w, tile: 2}}}", "No row before this is `w`"),
        ("{cells: {x: [1, 2], y: {values: [1], against: x}}}", "differ in length"),
        ("{trips: {f: {reads: 2}}, wasted: [3]}", "from 1 to 2"),
        ("{trips: {f: {reads: 2, time: 3 GB}}}", "length of time"),
        ("{diagram: pipe, jobs: {f: [150%, 1%]}}", "the pipe's share"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, item, said):
    ((_, message),) = errors_of(storyboard(tmp_path, item))
    assert said in message


def test_a_row_stays_when_another_item_with_that_row_takes_over(tmp_path):
    beats = "- {say: Look., show: a}\n- {say: Again., show: b}"
    items = "items: {a: {cells: {x: [7, 8]}}, b: {cells: {x: [7, 8], y: [1, 2]}}}"
    player = rehearsal(
        load_script(write_storyboard(tmp_path, beats, scene="board", chapter=items)).chapters[0].spec
    )
    sevens = []
    for beat in range(2):
        player.run_beat(beat, player.stage.run_at_once)
        sevens += [each for each in player.stage.on_stage() if getattr(each, "text", "") == "7"]
    assert len(sevens) == 2 and sevens[0] is sevens[1]
