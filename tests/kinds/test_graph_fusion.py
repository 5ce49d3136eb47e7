import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged


@pytest.mark.parametrize(
    ("step", "kernels", "tensors"), [("eager", 10, 13), ("compiled", 5, 8), ("graph_break", 6, 9)]
)
def test_each_run_has_its_kernels_and_keeps_only_their_tensors(step, kernels, tensors):
    stage = staged("graph-fusion", step)
    assert len(shown(stage, stage.kernels.frames.values())) == kernels
    assert len(shown(stage, stage.floor.tensors.values())) == tensors


@pytest.mark.parametrize("step", ["eager", "compiled", "mended"])
def test_the_count_is_the_area_that_the_roads_reach(step):
    stage = staged("graph-fusion", step)
    areas = {name: box_of(tensor[0]).width ** 2 for name, tensor in stage.floor.tensors.items()}
    moved = sum(areas[name] for kernel in stage.kernels.roads for name in kernel.reads + kernel.writes)
    gigabytes = moved / areas["x"] * 32768 * 1024 * 2 / 1e9
    assert stage.kernels.moved.to("GB") == pytest.approx(gigabytes, rel=0.01)


def test_fusion_leaves_the_matmuls_time_alone():
    bars = staged("graph-fusion", "timing", width=2048).timeline.bars
    eager, compiled = bars[:10], bars[10:]
    assert box_of(eager[5]).width == pytest.approx(box_of(compiled[1]).width)
    milliseconds = 2 * 32768 * 2048 * 8192 / 989.4e9 / (box_of(eager[5]).width + 3)
    assert (box_of(compiled).width + 3) * milliseconds == pytest.approx(
        (4 * 32768 * 2048 * 8192 / 989.4e9) + 13 * 32768 * 2048 * 2 / 3.352e9, rel=0.002
    )
