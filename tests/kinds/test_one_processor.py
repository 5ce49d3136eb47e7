"""The lists, the chip's area, the tiny processor and its clock."""

import math

import pytest

from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, shown, staged, texts


@pytest.mark.parametrize("length", [4, 12])
def test_each_drawn_sum_is_the_sum_of_the_numbers_above_it(length):
    stage = staged("vector-add", "all_sums", length=length)
    a, b, c = (
        [int(n.text) for n in shown(stage, row.numbers)] for row in (stage.rows.a, stage.rows.b, stage.rows.c)
    )
    assert c == [x + y for x, y in zip(a, b, strict=True)]
    assert stage.counter.number.text == str(length)


def test_the_grown_lists_have_as_many_cells_as_the_counter_says():
    stage = staged("vector-add", "grow", length=6, growth=3)
    assert [field.count for field in shown(stage, stage.fields)] == [384] * 3
    assert stage.counter.number.text == "384"


@pytest.mark.parametrize(("gpu", "share", "lanes"), [("h100-sxm", 0.5, "16,896"), ("a100-sxm", 0.3, "6,912")])
def test_tiles_and_bars_show_the_share_of_arithmetic(gpu, share, lanes):
    stage = staged("chip-area", "lanes", gpu, gpu_arithmetic=share)
    die = stage.gpu_die
    tiles = {role: len(each.squares.points) for role, each in die.tiles.items()}
    assert tiles["arithmetic"] / sum(tiles.values()) == pytest.approx(share)
    assert box_of(die.bar["arithmetic"]).width / die.box.width == pytest.approx(share)
    assert {"1,792", lanes} <= set(texts(stage))


@pytest.mark.parametrize(("position", "registers"), [(0, ["1", "2", "3"]), (2, ["8", "3", "11"])])
def test_the_processor_ends_with_the_sum_in_a_register_and_in_memory(position, registers):
    stage = staged("processor", "store", position=position)
    assert [token[1].text for token in shown(stage, stage.tokens.values())] == registers
    assert shown(stage, stage.board.lists.c.items) == [stage.board.lists.c.items[position]]
    assert (len(filled_with(stage.beats, stage.theme.lanes)), stage.clock.number.text) == (1, "16")


@pytest.mark.parametrize(("gigahertz", "seconds"), [(3.8, "4.2"), (5, "3.2")])
def test_the_needle_and_the_time_follow_the_clock(gigahertz, seconds):
    stage = staged("instruction-loop", "speed_up", settings={"cpu.boost_clock": f"{gigahertz} GHz"})
    (x, y), (hub_x, hub_y) = to_pixels(stage.dial.needle.points[0]), stage.dial.hub
    turn = math.atan2(hub_y - y, hub_x - x) / math.pi
    assert 10 ** (turn * stage.dial.decades) == pytest.approx(gigahertz * 1e9)
    assert {seconds, "seconds"} <= set(texts(stage))


@pytest.mark.parametrize(("push", "heat"), [(2, 8), (3, 27)])
def test_the_ticks_cover_an_area_that_follows_the_heat_and_pays_for_as_many_tapes(push, heat):
    stage = staged("instruction-loop", "heat", push=push)
    built, pushed = (len(row.squares.points) * box_of(row.squares).height ** 2 for row in stage.pulses)
    assert pushed / built == pytest.approx(heat)
    assert f"{heat}×" in texts(stage)
    stage = staged("instruction-loop", "many_tapes", push=push)
    assert len(shown(stage, stage.adders)) == heat
