from dataclasses import astuple

import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


@pytest.mark.parametrize(("gpu", "lanes"), [("h100-sxm", 128), ("a100-sxm", 64)])
def test_the_sm_lies_on_its_tile_with_all_its_lanes(gpu, lanes):
    stage = staged("sm", "lanes", gpu)
    journey = stage.journey
    tile = box_of(journey.chip.sms[journey.picked])
    assert astuple(box_of(journey.sm.frame)) == pytest.approx(astuple(tile), abs=0.01)
    assert len(shown(stage, journey.sm.lanes)) == lanes
    assert str(lanes // 4) in texts(stage)


def test_each_lanes_third_register_holds_the_sum_of_the_two_above_it():
    stage = staged("sm", "registers")
    operands = stage.operands
    a, b, c = (
        [int(cell[1].text) for cell in shown(stage, row)] for row in (operands.a, operands.b, operands.c)
    )
    assert len(c) == 6 and c == [x + y for x, y in zip(a, b, strict=True)]
