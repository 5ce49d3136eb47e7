import numpy as np
import pytest

from gpumodel.figure import Figure
from gpumodel.kernels.tiling import tiling
from gpumodel.simulators.buffering import buffered
from gpumodel.simulators.tiled_matmul import tiled_matmul
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import shown, staged, texts


@pytest.mark.parametrize("tile", [1, 4, 16])
def test_a_tiles_intensity_is_what_the_simulator_counts_in_a_long_product(tile):
    trace = tiled_matmul(np.ones((tile, 256)), np.ones((256, tile)), tile)
    loads = trace.traffic.to("B") - 4 * tile**2
    assert tiling(model().gpu, tile).intensity.to("FLOP/B") == pytest.approx(trace.flops.to("FLOP") / loads)


@pytest.mark.parametrize(("load", "compute"), [(1, 3), (3, 1), (2, 2)])
def test_one_buffer_adds_the_times_and_two_hide_the_shorter(load, compute):
    one, two = (buffered(Figure.of(load, "s"), Figure.of(compute, "s"), 7, count) for count in (1, 2))
    assert one.time.to("s") == 7 * (load + compute)
    assert two.time.to("s") == 7 * max(load, compute) + min(load, compute)
    for used, refilled in zip(two.turns, two.turns[2:], strict=False):
        assert refilled.buffer == used.buffer and refilled.load_start >= used.compute_start + compute


@pytest.mark.parametrize(("small_tile", "loads"), [(4, "864"), (3, "1,152")])
def test_the_sweep_draws_the_true_product_with_fewer_fetches(small_tile, loads):
    stage = staged("tiled-matmul", "sweep", small_tile=small_tile)
    np.testing.assert_allclose(stage.example.c.values, stage.example.a.values @ stage.example.b.values)
    naive, tiled = stage.fetches.bars
    assert (naive.reading.text, tiled.reading.text, f"{stage.example.loads:,}") == ("3,456", loads, loads)
    assert box_of(naive.fill).width / box_of(tiled.fill).width == pytest.approx(small_tile)


@pytest.mark.parametrize("tile", [16, 48])
def test_the_dot_reads_back_as_a_quarter_of_the_side(tile):
    stage = staged("tiled-matmul", "grow", tile=tile)
    assert stage.gain.chart.values_at(box_of(stage.gain.dot).center) == pytest.approx((tile, tile / 4))
    assert stage.tile.held[2].values.shape == (tile // 4, tile // 4) and f"{tile} × {tile}" in texts(stage)


def test_three_blocks_of_eighty_registers_fill_the_file():
    stage = staged("tiled-matmul", "residents")
    assert len(shown(stage, stage.budget.slots)) == 2 * 3
    assert box_of(stage.budget.slots[1]).width / stage.budget.boxes[1].width == pytest.approx(
        80 * 256 / 65536
    )
    assert {"3", "32 KiB a block"} <= set(texts(stage))


def test_a_tile_whose_sums_outgrow_the_registers_spills_over_and_does_not_launch():
    stage = staged("tiled-matmul", "residents", tile=256)
    assert box_of(stage.budget.slots[1]).right > stage.budget.boxes[1].right
    assert stage._director.read_hero() == "0"


def test_the_second_buffer_leaves_the_lanes_only_the_first_load_to_wait_for():
    stage = staged("tiled-matmul", "two_buffers")
    load, compute = 32768 * 132 / 3.352e12, 2 * 128 * 128 * 32 * 132 / 66.91e12
    timeline = stage.double.timeline
    work = box_of(timeline.bars[1::2]).width + 3
    assert work / box_of(timeline.tracks).width == pytest.approx(compute / (load + compute), rel=0.001)
    assert stage.double.clock.text == f"{(5 * compute + load) * 1e6:.3g} µs"


def test_the_buffered_times_trace_back_to_the_cards_bandwidth():
    data = staged("tiled-matmul", "one_cell").data
    for run in (data.alternating, data.overlapped):
        assert any("memory" in origin.name for origin in run.time.origins())
