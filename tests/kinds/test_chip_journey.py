from dataclasses import astuple

import numpy as np
import pytest

from gpuscenes.diagrams.die import FULL_SIZE, resting
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, shown, staged, texts, theme


@pytest.mark.parametrize(("gpu", "built", "working"), [("h100-sxm", 144, 132), ("a100-sxm", 128, 108)])
def test_the_die_lights_the_sms_that_it_counts(gpu, built, working):
    for step, count in (("sms", built), ("disabled", working)):
        stage = staged("die", step, gpu)
        assert len(filled_with(stage.on_stage(), resting(theme()))) == count
        assert str(count) in texts(stage)


@pytest.mark.parametrize(("gpu", "lanes"), [("h100-sxm", 128), ("a100-sxm", 64)])
def test_the_zoom_lands_the_tile_on_the_sm(gpu, lanes):
    stage = staged("sm", "lanes", gpu)
    for thing in (stage.die.sms[stage.picked], stage.sm.frame):
        assert astuple(box_of(thing)) == pytest.approx(astuple(FULL_SIZE), abs=0.01)
    assert len(shown(stage, stage.sm.lanes)) == lanes
    assert str(lanes) in texts(stage)


def test_every_lane_shows_its_own_answer():
    stage = staged("fp32-lanes", "partition")
    answers = {leaf.holder: leaf.text for leaf in stage.on_stage() if getattr(leaf, "holder", None)}
    drawn = [float(answers[lane]) for lane in stage.sm.partitions[0].lanes]
    assert drawn == [work.a * work.b + work.c for work in stage.data.work]
    assert len(drawn) == 32


@pytest.mark.parametrize(("gpu", "lanes", "peak"), [("h100-sxm", 16896, 66.9), ("a100-sxm", 6912, 19.5)])
def test_the_printed_factors_multiply_to_the_published_peak(gpu, lanes, peak):
    stage = staged("fp32-lanes", "peak", gpu)
    factors = [float(term[0].text.lstrip("× ")) for term in shown(stage, stage.product.terms)]
    assert np.prod(factors) / 1000 == pytest.approx(peak, rel=0.002)
    assert str(peak) in texts(stage)
    assert stage.every_lane.count == lanes


@pytest.mark.parametrize(
    ("step", "parameters", "share"),
    [("alone", {}, 2 / 8), ("crowd", {}, 1), ("second", {"burst": 1, "wait": 9}, 2 / 10)],
)
def test_the_cycles_used_are_warps_times_burst_over_the_period(step, parameters, share):
    stage = staged("warp-scheduler", step, **parameters)
    timeline = stage.timeline
    used = len(filled_with(timeline.outcomes, theme().lanes))
    assert used / len(timeline.outcomes) == share
    assert len(filled_with(timeline.cells, theme().lanes)) == used
    assert f"{share:.0%}" in texts(stage)


@pytest.mark.parametrize(("burst", "wait"), [(2, 6), (3, 4)])
def test_the_trip_to_memory_spans_the_cycles_of_the_wait(burst, wait):
    stage = staged("warp-scheduler", "stall", burst=burst, wait=wait)
    cells, trip = stage.timeline.cells[0], box_of(stage.timeline.trips)
    assert (texts(stage).count("load"), texts(stage).count("wait")) == (1, wait)
    assert (trip.left, trip.right) == pytest.approx(
        (box_of(cells[burst - 1]).center[0], box_of(cells).right), abs=3
    )
    assert trip.top == pytest.approx(box_of(stage.board.memory).bottom)


def test_the_scheduler_has_its_slots_back_after_the_close_up():
    first, second, *_ = staged("warp-scheduler", "resident").sm.partitions
    assert box_of(first.warps).width == pytest.approx(box_of(second.warps).width)


@pytest.mark.parametrize(("gpu", "multipliers"), [("h100-sxm", 512), ("rtx-4090", 64)])
def test_the_core_has_a_multiplier_for_each_multiply_add_of_a_cycle(gpu, multipliers):
    assert staged("tensor-core", "core", gpu).multipliers.cells.count == multipliers


def faces(shapes):
    return sum(len(shape.points) for shape in shapes) // 16


@pytest.mark.parametrize(
    ("gpu", "size", "cycles"), [("h100-sxm", 16, ["128", "8"]), ("a100-sxm", 24, ["864", "54"])]
)
def test_both_sides_of_the_race_build_the_whole_cube(gpu, size, cycles):
    stage = staged("tensor-core", "on_tensor", gpu, size=size)
    tracks = stage.lanes_track, stage.tensor_track
    assert [track.cycles.text for track in tracks] == cycles
    for track in tracks:
        assert (faces(track.cube.tops), faces(track.cube.sides)) == (size**2, 2 * size**2)


def test_one_cycle_lays_a_layer_on_the_lanes_and_a_block_on_the_tensor_core():
    stage = staged("tensor-core", "on_tensor")
    for track, (rows, columns, high) in ((stage.lanes_track, (2, 16, 1)), (stage.tensor_track, (8, 8, 8))):
        track.show(1)
        assert faces(track.cube.tops) == rows * columns
        assert [faces([side]) for side in track.cube.sides] == [columns * high, rows * high]


@pytest.mark.parametrize(("gpu", "lead"), [("h100-sxm", "14.8×"), ("a100-sxm", "16×")])
def test_the_lead_is_the_ratio_of_the_published_peaks(gpu, lead):
    assert lead in texts(staged("tensor-core", "lead", gpu))


def test_the_bars_are_in_proportion_to_the_published_peaks():
    widths = np.array([box_of(meter.bar).width for meter in staged("tensor-core", "peaks").meters])
    assert widths / widths[0] * 66.9 == pytest.approx([66.9, 494.7, 989.4, 1978.9], rel=0.002)


@pytest.mark.parametrize(("gpu", "share"), [("h100-sxm", 228 / 256), ("rtx-4090", 100 / 128)])
def test_the_boundary_stops_at_the_largest_share(gpu, share):
    sram = staged("shared-memory", "split", gpu).sram
    cells = box_of(sram.field)
    assert (box_of(sram.boundary).center[0] - cells.left) / cells.width == pytest.approx(share)


@pytest.mark.parametrize(("size", "tile"), [(8, 4), (6, 2)])
def test_tiles_divide_the_trips_by_their_side(size, tile):
    stage = staged("shared-memory", "saving", size=size, tile=tile)
    bench, (plain, tiled) = stage.bench, stage.meters
    assert {label.text for labels in bench.counts for label in labels} == {str(size // tile)}
    assert plain.value.text == f"{2 * size**3:,} fetches"
    assert box_of(plain.bar).width / box_of(tiled.bar).width == pytest.approx(tile)
    np.testing.assert_array_equal(bench.c.values, np.matmul(*stage.data.inputs))


@pytest.mark.parametrize(
    ("gpu", "settings", "measured"),
    [("h100-sxm", None, True), ("a100-sxm", None, False), ("h100-sxm", {"gpu.latency.memory": "900"}, False)],
)
def test_only_measured_waits_are_called_measured(gpu, settings, measured):
    assert (
        any("measured" in text for text in texts(staged("shared-memory", "waits", gpu, settings))) == measured
    )
