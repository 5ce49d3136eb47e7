import numpy as np
import pytest

from gpuscenes.parts.paint import box_of
from support.scenes import staged


@pytest.mark.parametrize(
    ("gpu", "sms", "kilobytes"),
    [
        ("h100-sxm", 132, (256, 256, 50 * 2**10, 80 * 2**20)),
        ("rtx-4090", 128, (256, 128, 72 * 2**10, 24 * 2**20)),
    ],
)
def test_areas_are_in_proportion_to_bytes(gpu, sms, kilobytes):
    picture = staged("capacities", "whole_card", gpu).areas
    registers, shared = (grid.cells[:, 2:].prod(axis=1) for grid in picture.grids[1:])
    assert len(registers) == len(shared) == sms
    tiles = picture.memory.cells
    pitch = np.diff(np.unique(tiles[:, 0].round(6)))[0]
    memory = pitch**2 * tiles[:, 3].sum() / tiles[0, 3]
    areas = np.array([registers[0], shared[0], box_of(picture.l2[0]).width ** 2, memory])
    assert picture.one_number.width**2 / registers[0] == pytest.approx(4 / (kilobytes[0] * 1024))
    assert areas / areas[0] == pytest.approx(np.array(kilobytes) / kilobytes[0], rel=0.001)
