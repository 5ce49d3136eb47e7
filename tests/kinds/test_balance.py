"""The two-limits, math-per-byte and intensity scenes, held to the published rates."""

import numpy as np
import pytest

from gpuscenes.geometry import to_pixels
from gpuscenes.kinds.performance.two_limits.traffic import positions
from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


def bar_shares(stage):
    return {name: box_of(m.bar).width / box_of(m.track).width for name, m in stage.meters.items()}


@pytest.mark.parametrize(("gpu", "time"), [("h100-sxm", "3.58 ms"), ("a100-sxm", "5.89 ms")])
def test_bandwidth_halves_the_add(gpu, time):
    stage = staged("two-limits", "add_wider_pipe", gpu)
    assert bar_shares(stage)["wider_pipe"] == pytest.approx(0.5)
    assert not len(stage.traffic.waiting.points) and "memory-bound" in texts(stage)
    assert staged("two-limits", "starve", gpu).meters["as_built"].value.text == time


@pytest.mark.parametrize(("repeats", "share", "limit"), [(500, 0.5, "compute"), (20, 1, "memory")])
def test_more_lanes_help_only_a_kernel_that_queues(repeats, share, limit):
    stage = staged("two-limits", "heavy_more_lanes", repeats=repeats)
    assert bar_shares(stage)["more_lanes"] == pytest.approx(share)
    assert bool(len(stage.traffic.waiting.points)) == (limit == "compute")
    assert f"{limit}-bound" in texts(stage)


def test_queued_packets_pass_at_the_share_that_the_lanes_serve():
    def passing(served):
        (before, _), (after, _) = (positions(20.01 + time, served, 700) for time in (0, 0.01))
        return (after[0] - before[0]) / (before[0] - before[1])

    assert passing(0.25) / passing(1) == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("gpu", "step", "ridge"),
    [
        ("h100-sxm", "balance", 66.9 / 3.352),
        ("a100-sxm", "balance", 19.5 / 2.039),
        ("h100-sxm", "tensor", 295.2),
    ],
)
def test_the_scales_are_level_under_a_ridge_of_operations(gpu, step, ridge):
    scales = staged("math-per-byte", step, gpu).scales
    widths, heights = np.ptp(to_pixels(scales.heap.points).reshape(-1, 16, 2), axis=1).T
    assert (widths / heights).sum() == pytest.approx(ridge, rel=0.002)
    assert box_of(scales.beam).height == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(("step", "lower"), [("free", 0), ("past", 1)])
def test_the_slower_side_hangs_lower(step, lower):
    pans = [box_of(pan).top for pan in staged("math-per-byte", step).scales.pans]
    assert pans[lower] > pans[1 - lower] + 40


@pytest.mark.parametrize("side", [3, 4])
def test_the_product_is_tallied_and_placed_on_the_gauge(side):
    stage = staged("intensity", "product", side=side)
    a, b, c = (np.array([[int(n.text) for n in row] for row in m.numbers]) for m in stage.matrices)
    np.testing.assert_array_equal(a @ b, c)
    assert (stage.flops.text, stage.moved.text) == (str(2 * side**3), str(12 * side**2))
    assert box_of(stage.pointer[0]).center[0] == pytest.approx(stage.gauge.place(side / 6), abs=1.5)


def test_the_growing_product_ends_past_the_balance_point():
    stage = staged("intensity", "grow")
    assert box_of(stage.pointer).left > box_of(stage.gauge.mark).right
    assert {"512 × 512", "85"} <= set(texts(stage))
