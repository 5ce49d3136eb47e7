"""The block's sum, held to sums worked out here."""

import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import staged, texts


def test_the_race_sums_one_warp_and_reads_the_rest_stale():
    stage = staged("block", "stale", threads=96)
    strips, missed = stage.team.strips, box_of(stage.tally.missed)
    assert str(sum(list_sum(32).a)) in texts(stage)
    assert (missed.left, missed.right) == pytest.approx((strips[32].left, strips[95].right))
    assert [len(bars.points) > 0 for bars in stage.team.carried] == [True, False, False]


def test_each_order_sums_the_warps_that_came_no_later_than_warp_0():
    a, b, c, d = (sum(list_sum(128).a[first : first + 32]) for first in range(0, 128, 32))
    assert {str(total) for total in (a, a + c, a + b + c, a + b + c + d)} <= set(
        texts(staged("block", "lucky"))
    )


def test_the_barrier_holds_every_warp_until_the_last_arrives():
    team = staged("block", "hold").team
    assert team.arrived == 96 and box_of(team.warps).bottom < box_of(team.gates).top
    stage = staged("block", "release", threads=64)
    assert box_of(stage.team.warps).top > box_of(stage.team.gates).bottom
    assert stage.tally.total == str(sum(list_sum(64).a))
    assert not any("blockIdx" in text for text in texts(stage))


@pytest.mark.parametrize("parameters", [{"threads": 100}])
def test_what_cannot_be_drawn_is_refused(parameters):
    declared = scene_kind("block")
    with pytest.raises(ModelError):
        declared.data(model(), declared.parameters(**parameters))._refuse_undrawable()


def test_a_plain_add_loses_the_first_block_and_an_atomic_keeps_both():
    numbers = list_sum(256).a
    assert staged("block", "lost").update.total.text == f"{sum(numbers[128:]):,}"
    assert staged("block", "atomic").update.total.text == f"{sum(numbers):,}"
