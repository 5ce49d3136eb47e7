import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from gpuscenes.spec import Move
from support.scenes import filled_with, staged, theme


def edges(heat, track, color):
    """The centre and width of each bar of one colour on a track."""
    boxes = [box_of(bar) for bar in filled_with(heat.timeline.track(track)[2:], color) if len(bar.points)]
    return np.array([(box.center[0], box.width) for box in boxes])


@pytest.mark.parametrize(("tasks", "launch"), [(32, 10), (12, 5)])
def test_the_race_reads_back_from_its_bars(tasks, launch):
    heat = staged(
        "launch-overhead", "race", settings={"gpu.launch_overhead": f"{launch} us"}, tasks=tasks
    ).loop
    cores, launches, kernels = (
        edges(heat, 0, theme().lanes),
        edges(heat, 1, theme().control),
        edges(heat, 2, theme().lanes),
    )
    assert len(launches) == len(kernels) == len(cores) == tasks
    microseconds = launch / (launches[1, 0] - launches[0, 0])
    # 1,792 lanes at the all-core 2.9 GHz do 10.39 million FLOP in a microsecond.
    assert (cores[1, 0] - cores[0, 0]) * microseconds == pytest.approx(2 * 256**3 / 10.3936e6, rel=0.001)
    assert (kernels[:, 0] - kernels[:, 1] / 2 >= launches[:, 0] + launches[:, 1] / 2).all()
    assert float(heat.clocks[1].text.split()[0]) == pytest.approx(tasks * launch + 0.5, abs=0.51)


def test_batching_leaves_one_launch_and_copies_go_both_ways():
    assert len(edges(staged("launch-overhead", "batched").one_call, 1, theme().control)) == 1
    stage = staged("launch-overhead", "copying")
    heat = stage.with_copies
    stage.run_at_once(heat.run(), Move(1))
    assert (len(edges(heat, 2, theme().link)), len(edges(heat, 2, theme().lanes))) == (64, 32)
