import numpy as np
import pytest

from gpuscenes.geometry import to_pixels
from gpuscenes.kinds.memory.latency_hiding.circuit import ROAD, TAPE
from gpuscenes.parts.paint import box_of
from support.scenes import shown, staged, texts

POINTS_IN_A_BAR = 32


@pytest.mark.parametrize(
    ("step", "gpu", "parameters", "warps", "busy"),
    [
        ("gaps", "h100-sxm", {}, 1, 60 / 744),
        ("many_warps", "h100-sxm", {}, 16, 1),
        ("many_warps", "h100-sxm", {"warps": 6, "burst": 40}, 6, 6 * 40 / 724),
        ("many_warps", "rtx-4090", {"burst": 30}, 12, 12 * 30 / 629),
    ],
)
def test_the_lanes_row_is_as_full_as_the_warps_keep_it(step, gpu, parameters, warps, busy):
    stage = staged("latency-hiding", step, gpu, **parameters)
    bars = to_pixels(stage.loop.circuit.work.points)[:, 0].reshape(-1, POINTS_IN_A_BAR)
    assert len(shown(stage, stage.loop.circuit.tiles)) == warps
    assert np.ptp(bars, axis=1).sum() / TAPE.width == pytest.approx(busy)
    assert float(next(text for text in texts(stage) if text.endswith("%"))[:-1]) == pytest.approx(
        100 * busy, abs=0.5
    )


@pytest.mark.parametrize("burst", [60, 100])
def test_loads_follow_one_turn_apart_along_the_road(burst):
    stage = staged("latency-hiding", "many_warps", burst=burst)
    outlines = to_pixels(stage.loop.circuit.loads.points).reshape(-1, 16, 2)
    straights = [
        sorted(x for x, y in outlines.mean(axis=1) if y == pytest.approx(level))
        for level in ROAD.points[[0, -1], 1]
    ]
    gaps = np.concatenate([np.diff(loads) for loads in straights])
    assert len(gaps) >= 2
    assert gaps / ROAD.length == pytest.approx(burst / 684)


def test_a_covered_wait_is_as_long_as_ever():
    assert {"685", "cycles of waiting"} <= set(texts(staged("latency-hiding", "same_wait")))


@pytest.mark.parametrize(("load_bytes", "needed"), [(16, 18), (8, 35)])
def test_the_predicted_bandwidth_follows_littles_law(load_bytes, needed):
    stage = staged("latency-hiding", "prediction", load_bytes=load_bytes)
    for corner in to_pixels(stage.stream.predicted.points[3::4]):
        warps, rate = stage.stream.chart.values_at(corner)
        assert rate == pytest.approx(min(3.352, warps * 132 * 32 * load_bytes * 1.98e-3 / 685), rel=0.001)
    assert {str(needed), f"{needed} warps"} <= set(texts(stage))


def test_loads_asked_for_early_share_one_wait():
    orders = staged("latency-hiding", "ask_early").orders
    # The four cycles that issue the loads are drawn far longer than they are, so that they show.
    wait = box_of(orders.early.bars[1]).width
    assert box_of(orders.before).width / wait == pytest.approx(4, rel=0.05)
    assert [box_of(bar).left - box_of(orders.early.bars).left < wait / 8 for bar in orders.early.bars] == [
        True
    ] * 8


def test_the_real_card_needs_nearly_twice_the_predicted_warps():
    # 16 warps were measured at 2,235 GB/s and 32 at 3,008, of a best of 3,158.
    stream = staged("latency-hiding", "measured").stream
    ring, drop = (stream.chart.values_at(box_of(mark).center) for mark in stream.real_knee)
    assert drop[0] == pytest.approx(32) and ring[1] == pytest.approx(3.158, rel=0.001)


def test_twice_the_loads_fill_the_pipe_with_half_the_warps():
    stage = staged("latency-hiding", "more_loads")
    assert "9 warps" in texts(stage)
    assert stage.stream.chart.values_at(box_of(stage.stream.steeper).at(1, 0)) == pytest.approx(
        (9, 3.352), rel=0.001
    )
