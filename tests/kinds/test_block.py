"""The block's sum, held to sums worked out here."""

import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import filled_with, staged, texts


def test_the_race_sums_one_warp_and_reads_the_rest_stale():
    stage = staged("block", "stale", threads=96)
    cells = stage.team.shared.cells
    assert str(sum(list_sum(32).a)) in texts(stage)
    assert filled_with(cells, stage.theme.tint(stage.theme.waste, 0.4)) == cells[32:] and len(cells) == 96


def test_nothing_is_drawn_ahead_of_the_present():
    timeline = staged("block", "stale").unlucky_run.timeline
    drawn = [bar for bar in timeline.bars if len(bar.points)]
    assert box_of(drawn).right <= box_of(timeline.cursor).right < box_of(timeline.tracks).center[0] + 100


def test_the_barrier_holds_every_warp_until_the_last_arrives():
    gate = staged("block", "hold").gate
    assert gate.arrived == 96 and box_of(gate.walkers).right < box_of(gate.bars).left
    stage = staged("block", "release", threads=64)
    assert box_of(stage.gate.walkers).left > box_of(stage.gate.bars).right
    assert str(sum(list_sum(64).a)) in texts(stage)
    assert not any("blockIdx" in text for text in texts(stage))


@pytest.mark.parametrize("parameters", [{"threads": 100}])
def test_what_cannot_be_drawn_is_refused(parameters):
    declared = scene_kind("block")
    with pytest.raises(ModelError):
        declared.data(model(), declared.parameters(**parameters))._refuse_undrawable()


def test_a_plain_add_loses_the_first_block_and_an_atomic_keeps_both():
    numbers = list_sum(2048).a
    assert staged("block", "lost").update.total.text == f"{sum(numbers[1024:]):,}"
    assert staged("block", "atomic").update.total.text == f"{sum(numbers):,}"
