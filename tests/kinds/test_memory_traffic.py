"""Latency hiding, coalescing and fusion, read back from what is drawn."""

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
    bars = to_pixels(stage.circuit.work.points)[:, 0].reshape(-1, POINTS_IN_A_BAR)
    assert len(shown(stage, stage.circuit.tiles)) == warps
    assert np.ptp(bars, axis=1).sum() / TAPE.width == pytest.approx(busy)
    assert float(stage.busy.number.text.rstrip("%")) == pytest.approx(100 * busy, abs=0.5)


@pytest.mark.parametrize("burst", [60, 100])
def test_loads_follow_one_turn_apart_along_the_road(burst):
    stage = staged("latency-hiding", "many_warps", burst=burst)
    outlines = to_pixels(stage.circuit.loads.points).reshape(-1, 16, 2)
    outward = sorted(x for x, y in outlines.mean(axis=1) if y == pytest.approx(ROAD.points[0, 1]))
    assert len(outward) >= 3
    assert np.diff(outward) / ROAD.length == pytest.approx(burst / 684)


def test_a_covered_wait_is_as_long_as_ever():
    assert any(
        text.endswith("has waited 685 cycles") for text in texts(staged("latency-hiding", "same_wait"))
    )


@pytest.mark.parametrize(("load_bytes", "needed"), [(16, 18), (8, 35)])
def test_the_predicted_bandwidth_follows_littles_law(load_bytes, needed):
    stage = staged("latency-hiding", "prediction", load_bytes=load_bytes)
    for corner in to_pixels(stage.predicted.points[3::4]):
        warps, rate = stage.chart.values_at(corner)
        assert rate == pytest.approx(min(3.352, warps * 132 * 32 * load_bytes * 1.98e-3 / 685), rel=0.001)
    assert stage.sum.result.number.text == str(needed)


@pytest.mark.parametrize(
    ("step", "stride", "sectors", "useful"),
    [
        ("adjacent", 1, 4, "100%"),
        ("every_other", 2, 8, "50%"),
        ("spread", 8, 32, "12.5%"),
        ("spread", 5, 20, "20%"),
    ],
)
def test_threads_land_on_their_floats_and_light_those_sectors(step, stride, sectors, useful):
    stage = staged("coalescing", step, stride=max(3, stride))
    lit = [box_of(sector[0]) for sector in shown(stage, stage.fetched)]
    places = [box_of(thread[0]) for thread in shown(stage, stage.wanted)]
    assert len(lit) == sectors and len(places) == 32
    for thread, place in enumerate(places):
        assert place.center == pytest.approx(stage.grid.floats[thread * stride].center)
        assert any(sector.holds(place) for sector in lit)
    assert stage.useful.number.text == useful


def test_large_strides_are_drawn_under_half_the_prediction():
    stage = staged("coalescing", "measured")
    points = [stage.chart.values_at(box_of(dot).center) for dot in stage.dots]
    shares = {round(stride): rate / (3352 / min(8, stride)) for stride, rate in points}
    assert shares == pytest.approx({1: 0.96, 2: 0.96, 4: 0.96, 8: 0.96, 16: 0.48, 32: 0.42}, abs=0.01)


@pytest.mark.parametrize(
    ("length", "separate", "fused"), [(2**28, "6.44 GB", "2.15 GB"), (10**6, "24 MB", "8 MB")]
)
def test_fusion_counts_six_trips_against_two(length, separate, fused):
    before, after = (staged("fusion", step, length=length) for step in ("third_kernel", "fused_run"))
    assert [len(shown(stage, [*stage.reads, *stage.writes])) for stage in (before, after)] == [6, 2]
    assert (after.separate.value.text, after.fused.value.text) == (separate, fused)
    assert box_of(after.separate.bar).width / box_of(after.fused.bar).width == pytest.approx(3)
    x, y = ([int(number.text) for number in shown(after, after.lists[n].numbers)] for n in (0, -1))
    assert y == [max(0, 2 * value + 1) for value in x] and 0 in y and max(y) > 0


def test_measured_fusion_times_lie_a_tenth_beyond_their_bars():
    stage = staged("fusion", "measured")
    for meter, dot in zip(stage.meters, stage.dots, strict=True):
        bar = box_of(meter.bar)
        assert (box_of(dot).center[0] - bar.left) / bar.width == pytest.approx(1.105, abs=0.005)
    assert {"2.12 ms", "709 µs"} <= set(texts(stage))
