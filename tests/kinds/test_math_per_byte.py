import numpy as np
import pytest

from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of
from support.scenes import staged


@pytest.mark.parametrize(
    ("gpu", "step", "ridge"),
    [
        ("h100-sxm", "balance", 66.9 / 3.352),
        ("a100-sxm", "balance", 19.5 / 2.039),
        ("h100-sxm", "tensor", 295.2),
    ],
)
def test_the_scales_are_level_under_a_ridge_of_operations(gpu, step, ridge):
    scales = staged("math-per-byte", step, gpu).weighing.scales
    widths, heights = np.ptp(to_pixels(scales.heap.points).reshape(-1, 16, 2), axis=1).T
    assert (widths / heights).sum() == pytest.approx(ridge, rel=0.002)
    assert box_of(scales.beam).height == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(("step", "lower"), [("free", 0), ("past", 1)])
def test_the_slower_side_hangs_lower(step, lower):
    pans = [box_of(pan).top for pan in staged("math-per-byte", step).weighing.scales.pans]
    assert pans[lower] > pans[1 - lower] + 40
