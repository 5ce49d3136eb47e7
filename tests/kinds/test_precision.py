import numpy as np
import pytest

from gpuscenes.geometry import to_pixels
from support.scenes import staged, texts


def bars(shape):
    """Left, top, right and bottom of each upright bar in an outline."""
    corners = to_pixels(shape.points).reshape(-1, 16, 2)
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])


@pytest.mark.parametrize("bits", [3, 4])
def test_every_dot_sits_on_one_of_the_integer_levels(bits):
    plot = staged("precision", "integers", bits=bits).row
    levels = bars(plot.levels)[:, [1, 3]].mean(axis=1)
    dots = to_pixels(plot.dots.points).reshape(-1, 16, 2).mean(axis=1)[:, 1]
    assert len(levels) == 2**bits - 1
    assert np.abs(dots[:, None] - levels).min(axis=1).max() < 0.6


def test_the_bits_on_screen_spell_the_value_beside_them():
    stage = staged("precision", "fp8")
    sign, exponent, fraction = (
        int("".join(cell[1].text for cell in field), 2) for field in stage.bits[2].fields
    )
    assert f"= {(-1) ** sign * (1 + fraction / 8) * 2 ** (exponent - 7):.4f}" in texts(stage)


@pytest.mark.parametrize(("gpu", "time"), [("h100-sxm", "4.2 ms"), ("h200-sxm", "2.9 ms")])
def test_sizes_count_the_scales_and_times_follow_bandwidth(gpu, time):
    assert {"14 GB", "5.25 GB"} <= set(texts(staged("precision", "sizes", gpu, group=8)))
    assert {time, "2.7×"} <= set(texts(staged("precision", "speed", gpu, group=8)))
