"""The hierarchy, the pipe, the capacities and the cache, read back from what is drawn."""

import numpy as np
import pytest

from gpuscenes.kinds.memory.locator import Locator
from gpuscenes.parts.paint import box_of
from support.scenes import filled_with, shown, staged, texts, theme

POINTS_IN_A_DOT = 16


@pytest.mark.parametrize(("settings", "memory"), [(None, 685), ({"gpu.latency.memory": "400"}, 400)])
def test_distances_read_back_as_latencies_on_the_ruler(settings, memory):
    stage = staged("memory-hierarchy", "distances", settings=settings)
    ticks = {tick[1].text: box_of(tick[0]).center[0] for tick in stage.tracks.ticks}
    waits = [
        200 * (box_of(store).left - ticks["0"]) / (ticks["200"] - ticks["0"])
        for store in stage.row.stores.values()
    ]
    assert waits == pytest.approx([0, 23, 284, memory], abs=0.5)


@pytest.mark.parametrize("rounds", [1, 3])
def test_the_race_counts_whole_loads(rounds):
    counts = staged("memory-hierarchy", "race", rounds=rounds).counts
    assert [int(count.text) for count in counts.values()] == [rounds * 685 // n for n in (23, 284, 685)]


@pytest.mark.parametrize(
    ("step", "lit", "name"),
    [("one_sm", ["registers", "shared"], "registers · shared + L1"), ("whole_card", ["memory"], "GDDR6X")],
)
def test_the_locator_marks_only_the_levels_meant(step, lit, name):
    stage = staged("capacities", step, "rtx-4090")
    (locator,) = (fixture for fixture in stage.fixtures if isinstance(fixture, Locator))
    filled = filled_with(locator, theme().on_chip) + filled_with(locator, theme().off_chip)
    assert [level for level, store in locator.stores.items() if store in filled] == lit
    assert locator.caption.text == name and shown(stage, [locator.caption])
    assert not {locator.caption, *filled} & set(stage.picture())


@pytest.mark.parametrize(("settings", "rate"), [(None, 3.352e12), ({"gpu.memory.bandwidth": "2 TB/s"}, 2e12)])
def test_the_dots_in_the_pipe_add_up_to_latency_times_bandwidth(settings, rate):
    full, starved = (staged("pipe", step, settings=settings, share=0.4) for step in ("volume", "starved"))
    (note,) = (text for text in texts(full) if text.endswith("KB a dot"))
    dots, fewer = (len(stage.pipe.packets.points) / POINTS_IN_A_DOT for stage in (full, starved))
    assert dots * float(note.split()[-4]) * 1000 == pytest.approx(685 / 1.98e9 * rate, rel=0.005)
    assert fewer / dots == pytest.approx(0.4, abs=0.005)


@pytest.mark.parametrize(
    ("gpu", "sms", "kilobytes"),
    [
        ("h100-sxm", 132, (256, 256, 50 * 2**10, 80 * 2**20)),
        ("rtx-4090", 128, (256, 128, 72 * 2**10, 24 * 2**20)),
    ],
)
def test_areas_are_in_proportion_to_bytes(gpu, sms, kilobytes):
    stage = staged("capacities", "whole_card", gpu)
    registers, shared = (grid.cells[:, 2:].prod(axis=1) for grid in stage.grids)
    assert len(registers) == len(shared) == sms
    tiles = stage.memory.cells
    pitch = np.diff(np.unique(tiles[:, 0].round(6)))[0]
    memory = pitch**2 * tiles[:, 3].sum() / tiles[0, 3]
    areas = np.array([registers[0], shared[0], box_of(stage.l2).width * box_of(stage.l2).height, memory])
    assert areas / areas[0] == pytest.approx(np.array(kilobytes) / kilobytes[0], rel=0.001)


@pytest.mark.parametrize(("lines", "kept"), [(4, "ABDE"), (3, "ABD")])
def test_the_cache_hits_only_while_the_loop_fits(lines, kept):
    stage = staged("cache", "evictions", lines=lines)
    widths = np.array([box_of(read[0]).width for read in stage.tape])
    assert 685 * widths / widths[0] == pytest.approx([685] * lines + [284] * lines + [685] * 3)
    assert [count.number.text for count in stage.counts.values()] == [str(lines + 3), str(lines)]
    assert sorted(line[1].text for line in shown(stage, stage.held.values())) == list(kept)
    assert stage.evicted[0][1].text == "C"


@pytest.mark.parametrize(("gpu", "megabytes", "cycles"), [("h100-sxm", 50, 685), ("a100-sxm", 40, 600)])
def test_the_last_stair_starts_where_l2_ends(gpu, megabytes, cycles):
    stage = staged("cache", "staircase", gpu)
    corner = box_of(stage.treads[-1]).at(0, 0)
    assert stage.chart.values_at(corner) == pytest.approx((megabytes * 2**20, cycles))
