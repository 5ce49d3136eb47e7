import math

import pytest

from gpuscenes.diagrams.hierarchy import Hierarchy
from gpuscenes.diagrams.levels import LEVELS, capacities
from gpuscenes.geometry import CONTENT
from gpuscenes.parts.paint import box_of
from support.hardware import GPUS, model
from support.scenes import staged, texts, theme

POINTS_IN_A_CELL = 32


@pytest.mark.parametrize("gpu", GPUS)
def test_each_level_lies_in_what_holds_it(gpu):
    picture = Hierarchy(CONTENT, capacities(model(gpu).gpu), theme())
    boxes = [box_of(picture.stores[level]) for level in LEVELS]
    assert [box_of(picture.sm).holds(box) for box in boxes] == [True, True, False, False]
    assert [box_of(picture.chip).holds(box) for box in boxes] == [True, True, True, False]
    assert CONTENT.holds(box_of(picture))


def test_sides_grow_with_the_logarithm_of_capacity():
    stores = Hierarchy(CONTENT, capacities(model().gpu), theme()).stores
    registers, _, l2, memory = (box_of(stores[level]).width for level in LEVELS)
    assert (memory - l2) / (l2 - registers) == pytest.approx(math.log(80 * 1024 / 50) / math.log(50 * 4))


@pytest.mark.parametrize(("settings", "memory"), [(None, 685), ({"gpu.latency.memory": "400"}, 400)])
def test_distances_are_in_proportion_to_waits(settings, memory):
    tracks = staged("memory-hierarchy", "distances", settings=settings).tracks
    gaps = [box_of(store).left - box_of(tracks.lanes).right for store in tracks.stores.values()]
    assert [memory * gap / gaps[-1] for gap in gaps] == pytest.approx([0, 23, 284, memory], abs=0.5)


@pytest.mark.parametrize("rounds", [1, 3])
def test_the_race_counts_whole_loads(rounds):
    piles = staged("memory-hierarchy", "race", rounds=rounds).tracks.piles.values()
    loads = [rounds * 685 // wait for wait in (23, 284, 685)]
    assert [int(count.text) for _, count in piles] == loads
    assert [len(pile.points) / POINTS_IN_A_CELL for pile, _ in piles] == loads


def test_a_slowed_wait_has_a_clock_for_every_minute():
    stage = staged("memory-hierarchy", "minutes")
    assert [len(faces.points) / 16 for faces, _ in stage.tracks.dials.values()] == [1, 5, 12]
    assert {"23 seconds", "5 minutes", "11 minutes"} <= set(texts(stage))
