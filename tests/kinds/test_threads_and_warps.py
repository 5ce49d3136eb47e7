"""The thread, the warp, their hierarchy and SIMT, read back from what is drawn."""

import numpy as np
import pytest

from gpumodel.kernels.lists import list_sum
from gpuscenes.geometry import to_pixels
from gpuscenes.kinds.threads.adding import add_block
from gpuscenes.kinds.threads.simt.table import ZERO_LINE
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, shown, staged, texts, theme


def lit(warp):
    bright = filled_with(warp.cells, theme().lanes)
    return [cell in bright for cell in warp.cells]


def bar_values(bars):
    """Signed heights in pixels."""
    return np.array([2 * (ZERO_LINE - box_of(bar).center[1]) for bar in bars.bars])


@pytest.mark.parametrize("positive", [19, 5])
def test_only_the_positive_threads_run_the_first_path_and_only_their_values_change(positive):
    before = bar_values(staged("simt", "test", positive=positive).table.bars)
    stage = staged("simt", "first_path", positive=positive)
    assert lit(stage.table.rows[2]) == list(before > 0)
    assert sum(before > 0) == positive
    assert list(bar_values(stage.table.bars) > before + 1) == list(before > 0)
    assert [part.number.text for part in stage.headline] == [str(positive), str(32 - positive)]


def test_sorting_halves_the_drawn_time_and_keeps_the_values():
    mixed, grouped = staged("simt", "two_warps"), staged("simt", "agree")
    assert sorted(bar_values(mixed.bars)) == pytest.approx(sorted(bar_values(grouped.bars)))
    for split, agreeing in zip(mixed.timelines, grouped.timelines, strict=True):
        assert box_of(split).height / box_of(agreeing).height == pytest.approx(2, rel=0.03)
        assert lit(split.slabs[0]) == [not on for on in lit(split.slabs[1])]
        assert all(lit(agreeing.slabs[0]))


def test_measured_lines_stand_at_the_measured_times():
    stage = staged("simt", "measured")
    depths = np.array([box_of(mark[0]).center[1] for mark in stage.marks]) - stage.timelines[0].box.top
    assert depths / depths[0] == pytest.approx(np.array([0.23581, 0.4657, 0.92589, 1.8452]) / 0.23581)
    assert [sum(lit(timeline.slabs[-1])) for timeline in stage.timelines] == [32, 16, 8, 4]


def test_the_select_gives_the_tiny_branchs_answers_with_no_lane_masked():
    stage = staged("simt", "select")
    x = np.array(stage.table.run.x)
    assert stage.table.bars.values == list(np.where(x > 0, x * 2, x / 2))
    assert not any("masked" in row.states for row in stage.table.rows)


@pytest.mark.parametrize(("block_size", "blocks"), [(256, 60), (128, 7)])
def test_the_grid_has_a_cell_for_every_thread(block_size, blocks):
    stage = staged("thread-hierarchy", "grid", block_size=block_size, blocks=blocks)
    assert (len(shown(stage, stage.frames)), stage.field.count) == (blocks, blocks * block_size)
    assert f"{blocks} × {block_size} = {blocks * block_size:,} threads" in texts(stage)


def test_the_scheduler_has_a_wire_to_each_thread_of_the_warp():
    stage = staged("thread-hierarchy", "lockstep")
    tips = [to_pixels(wire.points[-1]) for wire in shown(stage, stage.fan.wires)]
    assert np.array(tips) == pytest.approx(np.array([box_of(c).at(0.5, 1) for c in stage.first.cells]))
    assert [int(tile[1].text) for tile in shown(stage, stage.c)] == list(list_sum(32).c)


@pytest.mark.parametrize(("gpu", "blocks", "busy"), [("h100-sxm", 60, 60), ("a100-sxm", 120, 108)])
def test_blocks_spread_over_the_sms(gpu, blocks, busy):
    stage = staged("thread-hierarchy", "any_order", gpu=gpu, blocks=blocks)
    assert len(filled_with(stage.die.sms, theme().lanes)) == busy


@pytest.mark.parametrize(("kind", "step"), [("thread", "everyone"), ("block", "release")])
def test_code_for_one_block_needs_no_block_number(kind, step):
    assert not any("blockIdx" in text for text in texts(staged(kind, step)))


@pytest.mark.parametrize(("length", "thread"), [(12, 7), (20, 16)])
def test_a_thread_holds_its_own_pair_and_writes_one_sum(length, thread):
    stage = staged("thread", "store", length=length, thread=thread)
    a, b = list_sum(length).a[thread], list_sum(length).b[thread]
    assert [label.text for label in shown(stage, stage.held)] == [str(v) for v in (thread, a, b, a + b)]
    assert shown(stage, stage.lists.c.items) == [stage.lists.c.items[thread]]


def test_threads_without_an_index_write_only_the_first_sum():
    stage = staged("thread", "collide")
    assert shown(stage, stage.lists.c.items) == stage.lists.c.items[:1]
    assert len({tuple(reach.points[-1]) for reach in stage.reaches}) == 1


@pytest.mark.parametrize(("step", "issued"), [("one_by_one", "128"), ("one_store", "4")])
def test_a_warp_gets_the_same_sums_from_fewer_instructions(step, issued):
    stage = staged("warp", step)
    assert stage.count.text == issued
    assert len(shown(stage, stage.lists.c.items)) == 32


@pytest.mark.parametrize(("size", "masked", "share"), [(100, 28, "78%"), (40, 24, "63%")])
def test_a_ragged_block_masks_the_rest_of_its_last_warp(size, masked, share):
    stage = staged("warp", "price", ragged_size=size)
    assert sum(sum(lit(row)) for row in stage.rows) == size
    assert sum(row.states.count("masked") for row in stage.rows) == masked
    assert share in texts(stage)
    assert stage.data.ragged_fill == pytest.approx(add_block(size, 32).utilisation)


def test_a_blocks_warps_are_spread_evenly_over_the_schedulers():
    stage = staged("warp", "deal", "a100-sxm", block_size=384)
    for scheduler in stage.sm.schedulers:
        assert sum(box_of(scheduler).holds(box_of(slot)) for slot in shown(stage, stage.slots)) == 3
