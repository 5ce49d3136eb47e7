import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts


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
