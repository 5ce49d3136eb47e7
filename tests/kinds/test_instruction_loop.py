import math

import pytest

from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize(("gigahertz", "seconds"), [(3.8, "4.2"), (5, "3.2")])
def test_the_needle_and_the_time_follow_the_clock(gigahertz, seconds):
    stage = staged("instruction-loop", "speed_up", settings={"cpu.boost_clock": f"{gigahertz} GHz"})
    (x, y), (hub_x, hub_y) = to_pixels(stage.clock.dial.needle.points[0]), stage.clock.dial.hub
    turn = math.atan2(hub_y - y, hub_x - x) / math.pi
    assert 10 ** (turn * stage.clock.dial.decades) == pytest.approx(gigahertz * 1e9)
    assert stage._director.read_hero() == f"{seconds} seconds"


@pytest.mark.parametrize(("push", "heat"), [(2, 8), (3, 27)])
def test_the_ticks_cover_an_area_that_follows_the_heat_and_pays_for_as_many_tapes(push, heat):
    stage = staged("instruction-loop", "heat", push=push)
    built, pushed = (
        len(row.squares.points) * box_of(row.squares).height ** 2 for row in stage.squares.pulses
    )
    assert pushed / built == pytest.approx(heat)
    assert f"{heat}×" in texts(stage)
    stage = staged("instruction-loop", "many_tapes", push=push)
    assert len(shown(stage, stage.tapes.adders[1])) == heat


def test_the_overlapped_moves_span_as_many_ticks_as_the_counter_says():
    stage = staged("instruction-loop", "overlap")
    columns = {round(box_of(move[0]).left) for moves in stage.stairs.moves for move in moves}
    assert stage._director.read_hero() == str(len(columns)) == "7"
