import math

import pytest

from gpuscenes.geometry import to_pixels
from support.scenes import staged


@pytest.mark.parametrize("stride", [1, 2, 12, 17, 32])
def test_passes_and_wired_banks_follow_the_common_factor(stride):
    stage = staged("bank-conflicts", "strided", stride=stride)
    ends = to_pixels(stage.memory.wires.points)[3::4, 0].round()
    assert stage._director.read_hero() == str(math.gcd(stride, 32))
    assert len(set(ends)) == 32 // math.gcd(stride, 32)


@pytest.mark.parametrize(("banks", "before", "after"), [(32, "32", "1"), (16, "32", "2"), (64, "16", "1")])
def test_padding_spreads_a_column_over_the_banks(banks, before, after):
    for step, passes in (("one_by_one", before), ("padded", after)):
        stage = staged("bank-conflicts", step, settings={"gpu.sm.banks": str(banks)})
        assert (len(stage.memory.ports), stage._director.read_hero()) == (banks, passes)
