"""The grid, held to sums worked out here."""

import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.parts.paint import rgba
from support.hardware import model
from support.scenes import shown, staged


@pytest.mark.parametrize(("length", "threads", "blocks", "missed"), [(1200, 128, 9, 48), (700, 256, 2, 188)])
def test_rounding_down_leaves_the_remainder_unwritten(length, threads, blocks, missed):
    stage = staged("grid", "missed", length=length, threads=threads)
    assert len(shown(stage, stage.strip.cards)) == blocks
    marked = np.isclose(stage.strip.sums.colors, rgba(stage.theme.waste), atol=0.004).all(axis=1)
    assert np.flatnonzero(marked).tolist() == list(range(length - missed, length))


def test_a_shuffled_grid_draws_the_same_sums():
    ordered, shuffled = (staged("grid", step, length=300, threads=64) for step in ("in_order", "shuffled"))
    turns = [int(card[1].text) for card in shuffled.lone.line(shuffled.data.shuffled)]
    assert turns != sorted(turns) == [0, 1, 2, 3, 4]
    np.testing.assert_array_equal(ordered.small_strip.sums.colors, shuffled.small_strip.sums.colors)
    assert np.corrcoef(shuffled.small_strip.sums.colors[:, 1], list_sum(300).c)[0, 1] > 0.999


def test_more_sms_take_fewer_turns():
    assert staged("grid", "side_by_side", sms=3)._director.read_hero() == "4"


def test_the_second_kernel_adds_up_the_whole_list():
    assert (
        staged("grid", "second_kernel", length=300, threads=64).gathering.total.text
        == f"{sum(list_sum(300).c):,}"
    )


def test_square_blocks_cover_the_picture():
    photo = staged("grid", "tiles", length=200, threads=64, image_width=50, image_height=33, side=8).photo
    assert (len(photo.tiles), photo.pixels.count, photo.spare[0].count) == (7 * 5, 50 * 33, 35 * 64 - 50 * 33)


@pytest.mark.parametrize("parameters", [{"length": 5000, "threads": 32}])
def test_what_cannot_be_drawn_is_refused(parameters):
    declared = scene_kind("grid")
    with pytest.raises(ModelError):
        declared.data(model(), declared.parameters(**parameters))._refuse_undrawable()
