import pytest

from gpuscenes.kinds.basics.parallel_limit.job import FLOOR
from gpuscenes.parts.paint import box_of
from support.scenes import staged, texts


@pytest.mark.parametrize(("serial", "rounds"), [(0.2, 20), (0.4, 35)])
def test_the_timeline_and_the_ceiling_follow_the_chain(serial, rounds):
    timeline = staged("parallel-limit", "share_mixture", serial=serial).mixed
    length = box_of(timeline.chain, timeline.rest).width / FLOOR.width
    assert length == pytest.approx(rounds / 80, abs=0.005)
    stage = staged("parallel-limit", "ceiling", serial=serial)
    assert stage.low.plot.values_at(box_of(stage.low.roof[0]).center)[1] == pytest.approx(1 / serial)
    assert f"{1 / serial:g}×" in texts(stage)


def test_the_ceiling_rises_as_the_chain_shrinks():
    stage = staged("parallel-limit", "shorter_chain", tuned_serial=0.02)
    assert stage.high.plot.values_at(box_of(stage.high.roof[0]).center)[1] == pytest.approx(50)
    assert stage._director.read_hero() == "50×"


def test_as_many_copies_of_the_chain_fill_the_old_time_as_the_ceiling_says():
    stage = staged("parallel-limit", "ceiling", serial=0.25)
    assert 1 + len(stage.copies.copies) == 4
    assert box_of(stage.copies.chain, stage.copies.copies).width == pytest.approx(FLOOR.width, abs=7)
