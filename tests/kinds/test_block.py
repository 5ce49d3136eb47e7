"""The block's sum, held to sums worked out here."""

import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.parts.paint import box_of
from support.hardware import model
from support.scenes import filled_with, staged, texts, theme


def test_the_race_sums_one_warp_and_reads_the_rest_stale():
    stage = staged("block", "stale", threads=96)
    cells = stage.team.shared.cells
    assert str(sum(list_sum(32).a)) in texts(stage)
    assert filled_with(cells, stage.theme.tint(stage.theme.waste, 0.4)) == cells[32:] and len(cells) == 96


def test_nothing_is_drawn_ahead_of_the_present():
    timeline = staged("block", "stale").unlucky_run.timeline
    drawn = [bar for bar in timeline.bars if len(bar.points)]
    assert box_of(drawn).right <= box_of(timeline.cursor).right < box_of(timeline.tracks).center[0] + 100


def test_behind_the_barrier_every_write_comes_before_the_sum():
    stage = staged("block", "release", threads=64)
    run = stage.guarded_run
    assert str(sum(list_sum(64).a)) in texts(stage)
    writes, (adding,) = (filled_with(run.timeline.bars, color) for color in (theme().on_chip, theme().lanes))
    assert len(writes) == 2
    assert box_of(writes).right < box_of(run.gate).center[0] < box_of(adding).left
    assert not any("blockIdx" in text for text in texts(stage))


@pytest.mark.parametrize("parameters", [{"threads": 100}])
def test_what_cannot_be_drawn_is_refused(parameters):
    declared = scene_kind("block")
    with pytest.raises(ModelError):
        declared.data(model(), declared.parameters(**parameters))._refuse_undrawable()


def test_the_atomic_total_is_the_sum_of_every_blocks_numbers():
    assert f"{sum(list_sum(15 * 1024).a):,}" in texts(staged("block", "atomic"))
