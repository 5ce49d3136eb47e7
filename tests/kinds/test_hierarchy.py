import math

import pytest

from gpuscenes.diagrams.hierarchy import Hierarchy
from gpuscenes.diagrams.levels import LEVELS, capacities
from gpuscenes.geometry import CONTENT
from gpuscenes.parts.paint import box_of
from support.hardware import GPUS, model
from support.scenes import theme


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
