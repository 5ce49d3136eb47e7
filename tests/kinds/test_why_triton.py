import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, shown, staged


def numbers(stage, items):
    return [int(item[1].text) for item in shown(stage, items)]


def test_the_fused_kernel_runs_on_tiles_and_clips_some_negatives():
    stage = staged("why-triton", "tiles", block=2)
    inputs = numbers(stage, stage.kernel.inputs.items)
    assert len(shown(stage, stage.kernel.marks)) == 4 and min(inputs) < -1
    assert numbers(stage, stage.kernel.outputs) == [max(0, 2 * x + 1) for x in inputs]


def test_reads_that_close_up_waste_nothing():
    stage = staged("why-triton", "chores")
    block, wasted = stage.block, stage.theme.tint(stage.theme.waste, 0.3)
    assert not filled_with(block.memory, wasted)
    stage.play(block.scatter())
    assert len(filled_with(block.memory, wasted)) == len(block.wires) == 8
    assert box_of(block.wires[-1]).right == pytest.approx(box_of(block.memory[14]).center[0])


def test_the_total_is_that_of_the_staged_numbers():
    stage = staged("why-triton", "barriers")
    assert numbers(stage, [stage.block.total]) == [sum(numbers(stage, stage.block.staged))]
