import math

import numpy as np
import pytest

from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


def numbers(matrix):
    return np.array([[int(number.text) for number in row] for row in matrix.numbers])


def bars(shape):
    """Left, top, right and bottom of each upright bar in an outline."""
    corners = to_pixels(shape.points).reshape(-1, 16, 2)
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])


@pytest.mark.parametrize(("step", "outputs", "steps"), [("any_order", 6, "96"), ("all_at_once", 7, "4")])
def test_the_printed_product_is_right_in_any_order(step, outputs, steps):
    stage = staged("matmul-cells", step, outputs=outputs)
    assert (numbers(stage.x) @ numbers(stage.w) == numbers(stage.y)).all()
    assert stage.steps.number.text == steps


@pytest.mark.parametrize(("gpu", "lanes", "each"), [("h100-sxm", 16896, "993"), ("a100-sxm", 6912, "2,428")])
def test_a_full_layer_is_shared_among_the_real_lanes(gpu, lanes, each):
    stage = staged("matmul-cells", "lanes", gpu)
    assert stage.chip.lanes.count == lanes
    assert each in texts(stage)


@pytest.mark.parametrize(("tasks", "launch"), [(32, 10), (12, 5)])
def test_the_race_reads_back_from_its_bars(tasks, launch):
    stage = staged("launch-overhead", "race", settings={"gpu.launch_overhead": f"{launch} us"}, tasks=tasks)
    board = stage.board
    launches, kernels, cores = (bars(track.bars) for track in (board.launches, board.kernels, board.cores))
    assert len(launches) == len(kernels) == len(cores) == tasks
    microseconds = launch / (launches[1, 0] - launches[0, 0])
    assert (cores[1, 0] - cores[0, 0]) * microseconds == pytest.approx(2 * 256**3 / 7.168e6, rel=0.001)
    assert (kernels[:, 0] >= launches[:, 2]).all()
    assert float(board.gpu.watch.number.text) == pytest.approx(tasks * launch + 0.5, abs=0.51)


def test_batching_leaves_one_launch_and_copies_go_both_ways():
    assert len(bars(staged("launch-overhead", "batched").board.launches.bars)) == 1
    board = staged("launch-overhead", "copying").board
    assert (len(bars(board.copies)), len(bars(board.kernels.bars))) == (64, 32)


@pytest.mark.parametrize("stride", [1, 2, 12, 17, 32])
def test_passes_and_wired_banks_follow_the_common_factor(stride):
    stage = staged("bank-conflicts", "strided", stride=stride)
    ends = to_pixels(stage.wires.points)[3::4, 0].round()
    assert stage.passes.number.text == str(math.gcd(stride, 32))
    assert len(set(ends)) == 32 // math.gcd(stride, 32)


@pytest.mark.parametrize(("banks", "before", "after"), [(32, "32", "1"), (16, "32", "2"), (64, "16", "1")])
def test_padding_spreads_a_column_over_the_banks(banks, before, after):
    for step, passes in (("one_by_one", before), ("padded", after)):
        stage = staged("bank-conflicts", step, settings={"gpu.sm.banks": str(banks)})
        assert (len(stage.ports), stage.passes.number.text) == (banks, passes)


@pytest.mark.parametrize("bits", [3, 4])
def test_every_dot_sits_on_one_of_the_integer_levels(bits):
    plot = staged("precision", "integers", bits=bits).plot
    levels = bars(plot.levels)[:, [1, 3]].mean(axis=1)
    dots = to_pixels(plot.dots.points).reshape(-1, 16, 2).mean(axis=1)[:, 1]
    assert len(levels) == 2**bits - 1
    assert np.abs(dots[:, None] - levels).min(axis=1).max() < 0.6


def test_the_bits_on_screen_spell_the_value_beside_them():
    stage = staged("precision", "fp8")
    sign, exponent, fraction = (int("".join(cell[1].text for cell in field), 2) for field in stage.cells)
    assert f"= {(-1) ** sign * (1 + fraction / 8) * 2 ** (exponent - 7):.4f}" in texts(stage)


@pytest.mark.parametrize(("gpu", "time"), [("h100-sxm", "4.2 ms"), ("h200-sxm", "2.9 ms")])
def test_sizes_count_the_scales_and_times_follow_bandwidth(gpu, time):
    assert {"14 GB", "5.25 GB", time, "2.7×"} <= set(texts(staged("precision", "speed", gpu, group=8)))


@pytest.mark.parametrize(
    ("step", "kernels", "tensors"), [("eager", 10, 13), ("compiled", 5, 8), ("graph_break", 6, 9)]
)
def test_the_ledger_is_the_area_that_the_roads_reach(step, kernels, tensors):
    stage = staged("graph-fusion", step)
    floor = stage.floor
    assert len(shown(stage, stage.frames.values())) == kernels
    assert len(shown(stage, floor.tensors.values())) == tensors
    areas = {name: box_of(tensor[0]).width ** 2 for name, tensor in floor.tensors.items()}
    moved = sum(areas[name] for kernel in stage.roads for name in kernel.reads + kernel.writes)
    gigabytes = moved / areas["x"] * 32768 * 1024 * 2 / 1e9
    assert float(stage.tallies[-1][0].number.text) == pytest.approx(gigabytes, rel=0.01)


def test_fusion_leaves_the_matmuls_time_alone():
    eager, compiled = staged("graph-fusion", "timing", width=2048).bars
    assert box_of(eager[5]).width == pytest.approx(box_of(compiled[1]).width)
    milliseconds = 2 * 32768 * 2048 * 8192 / 989.4e9 / box_of(eager[5]).width
    assert box_of(compiled).width * milliseconds == pytest.approx(
        (4 * 32768 * 2048 * 8192 / 989.4e9) + 13 * 32768 * 2048 * 2 / 3.352e9, rel=0.002
    )


def test_a_port_renames_the_calls_and_leaves_the_assembly_behind():
    words = [text.strip() for text in texts(staged("ecosystems", "assembly"))]
    assert {"cudaFree(x);", "hipFree(x);", "hipMalloc(&x, bytes);"} <= set(words)
    assert words.count("cudaFree(x);") == sum("mma.sync" in text for text in words) == 1


def test_a_warp_of_32_fills_half_of_one_of_64():
    stage = staged("ecosystems", "retune")
    ours, theirs = stage.groups
    assert ours.states == ["working"] * 32
    assert theirs.states == ["working"] * 32 + ["masked"] * 32
    assert [share.number.text for share in stage.shares] == ["100%", "50%"]
