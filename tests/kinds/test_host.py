import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


def test_the_links_are_in_proportion():
    bands = staged("host", "bridge").computer.bands
    rates = [3352.3 * box_of(bands[kind]).height / box_of(bands["memory"]).height for kind in ("ram", "pcie")]
    assert rates == pytest.approx([281.6, 63.02], rel=0.001)


@pytest.mark.parametrize(("gpu", "pcie", "memory"), [("h100-sxm", 63.02, 3352.3), ("rtx-4090", 31.51, 1008)])
def test_the_timeline_s_phases_are_bytes_over_bandwidth(gpu, pcie, memory):
    on_gpu, on_cpu = (clock.timeline for clock in staged("host", "cpu_alone", gpu, length=500_000_000).clocks)
    seams = 3
    seconds_per_pixel = 6 / 281.6 / (box_of(on_cpu.bars[0]).width + seams)
    widths = np.array([box_of(on_gpu.bars[phase]).width + seams for phase in (0, 2, 3)])
    assert widths * seconds_per_pixel == pytest.approx([4 / pcie, 6 / memory, 2 / pcie], rel=0.001)


def test_measured_copies_have_a_clock_of_their_own():
    assert {"194 ms", "220 ms", "55"} <= set(texts(staged("host", "measured")))


def test_the_adding_is_a_sliver_of_the_kernel():
    stage = staged("host", "inside_kernel")
    waiting, adding = (box_of(part).width for part in stage.verdict.magnified()[1])
    assert adding / (waiting + adding) == pytest.approx((1 / 16896 / 1.98) / (12 / 3352.3), rel=0.001)
    assert stage._director.read_hero() == "30 µs"
