"""From a thread to a grid, read back from what is drawn."""

import numpy as np
import pytest

from gpumodel.kernels.lists import list_sum
from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, shown, staged, texts, theme


@pytest.mark.parametrize(("block_size", "blocks"), [(256, 60), (128, 7)])
def test_the_grid_has_a_cell_for_every_thread(block_size, blocks):
    stage = staged("thread-hierarchy", "grid", block_size=block_size, blocks=blocks)
    assert (len(shown(stage, stage.world.frames)), stage.world.field.count) == (blocks, blocks * block_size)
    assert str(blocks) in texts(stage)


def test_the_scheduler_has_a_wire_to_each_thread_of_the_warp():
    stage = staged("thread-hierarchy", "lockstep")
    tips = [to_pixels(wire.points[-1]) for wire in shown(stage, stage.world.wires)]
    assert np.array(tips) == pytest.approx(np.array([box_of(c).at(0.5, 1) for c in stage.world.first.cells]))
    assert [int(tile[1].text) for tile in shown(stage, stage.world.c)] == list(list_sum(32).c)


@pytest.mark.parametrize(("gpu", "blocks", "busy"), [("h100-sxm", 60, 60), ("a100-sxm", 120, 108)])
def test_blocks_spread_over_the_sms(gpu, blocks, busy):
    stage = staged("thread-hierarchy", "any_order", gpu=gpu, blocks=blocks)
    assert len(filled_with(stage.world.chip.sms, theme().lanes)) == busy
