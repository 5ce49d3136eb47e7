"""The block, grid, waves and thread-index scenes, held to sums worked out here."""

import numpy as np
import pytest

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.geometry import to_pixels
from gpuscenes.parts.paint import box_of, rgba
from support.hardware import model
from support.scenes import filled_with, shown, staged, texts


def area(shape):
    """Of an outline made of upright rectangles."""
    return np.ptp(to_pixels(shape.points).reshape(-1, 16, 2), axis=1).prod(axis=1).sum()


def test_the_race_sums_one_warp_and_reads_the_rest_stale():
    stage = staged("block", "stale", threads=96)
    assert stage.total.number.text == str(sum(list_sum(32).a))
    stale = filled_with(stage.shared.cells, stage.theme.tint(stage.theme.waste, 0.35))
    assert stale == stage.shared.cells[32:] and len(stale) == 64


def test_behind_the_barrier_every_write_comes_before_the_sum():
    stage = staged("block", "release", threads=64)
    assert stage.total.number.text == str(sum(list_sum(64).a))
    writes, (adding,) = ([s.box for s in stage.spans if s.caption.text == name] for name in ("write", "sum"))
    assert len(writes) == 2
    assert max(box.right for box in writes) < box_of(stage.gate).center[0] < adding.left


@pytest.mark.parametrize(("length", "threads", "blocks", "missed"), [(1200, 128, 9, 48), (700, 256, 2, 188)])
def test_rounding_down_leaves_the_remainder_unwritten(length, threads, blocks, missed):
    stage = staged("grid", "missed", length=length, threads=threads)
    assert len(shown(stage, stage.ribbons.cards)) == blocks
    marked = np.isclose(stage.ribbons.c.colors, rgba(stage.theme.waste), atol=0.004).all(axis=1)
    assert np.flatnonzero(marked).tolist() == list(range(length - missed, length))


def test_a_shuffled_grid_draws_the_same_sums():
    ordered, shuffled = (staged("grid", step, length=300, threads=64) for step in ("in_order", "shuffled"))
    turns = [int(tile.caption.text) for tile in sorted(shuffled.turns, key=lambda tile: tile.box.left)]
    assert turns != sorted(turns) == [0, 1, 2, 3, 4]
    np.testing.assert_array_equal(ordered.ribbons.c.colors, shuffled.ribbons.c.colors)
    assert np.corrcoef(shuffled.ribbons.c.colors[:, 1], list_sum(300).c)[0, 1] > 0.999
    assert shuffled.right.number.text == "300"


def test_square_blocks_cover_the_picture():
    photo = staged("grid", "tiles", length=200, threads=64, image_width=50, image_height=33, side=8).photo
    assert (len(photo.tiles), photo.pixels.count, photo.spare[0].count) == (7 * 5, 50 * 33, 35 * 64 - 50 * 33)


@pytest.mark.parametrize(("registers", "blocks"), [(64, 4), (32, 8)])
def test_an_sm_fills_as_far_as_its_registers_allow(registers, blocks):
    stage = staged("waves", "fill", registers=registers)
    assert stage.count.number.text == str(blocks)
    slots = np.concatenate([partition.warps.colors for partition in stage.room.sm.partitions])
    assert (slots[:, 0] > 0.5).sum() == 8 * blocks


@pytest.mark.parametrize(("gpu", "sms"), [("h100-sxm", 132), ("a100-sxm", 108)])
def test_the_tail_idles_the_sms_that_get_no_block(gpu, sms):
    stage = staged("waves", "cost", gpu, length=256 * 150)
    assert len(filled_with(stage.die.sms, stage.theme.tint(stage.theme.waste, 0.4))) == 2 * sms - 150
    worked, idled = area(stage.dealing.worked), area(stage.dealing.idled)
    assert worked / (worked + idled) == pytest.approx(150 / (2 * sms))
    assert f"{150 / (2 * sms):.0%}" in texts(stage)


def test_measured_times_lie_on_the_staircase():
    stage = staged("waves", "measured")
    points = [stage.stairs.values_at(box_of(dot).center) for dot in stage.dots]
    assert {132, 133} <= {round(blocks) for blocks, _ in points}
    for blocks, time in points:
        assert time == pytest.approx(-(-round(blocks) // 132), rel=0.01)


@pytest.mark.parametrize(("length", "threads", "position"), [(21, 8, 13), (10, 4, 6)])
def test_the_hops_land_on_block_times_size_plus_thread(length, threads, position):
    stage = staged("thread-index", "walk", length=length, threads=threads)
    block, size, thread = (int(term.text) for term in stage.sums.terms)
    assert (size, block * size + thread, stage.sums.result.text) == (threads, position, str(position))
    assert box_of(stage.marks[-1]).right == pytest.approx(
        stage.board.lists.a.boxes[position].center[0], abs=10
    )
    sums = stage.board.lists.c
    assert shown(stage, sums.items) == [sums.items[position]]


def test_the_guard_saves_what_the_spare_threads_would_overwrite():
    harmed, safe = (staged("thread-index", step, length=10, threads=4) for step in ("overwrite", "masked"))
    assert not shown(harmed, harmed.board.other) and len(shown(harmed, harmed.board.lists.c.items)) == 12
    assert len(shown(safe, safe.board.other)) == 2 and len(shown(safe, safe.board.lists.c.items)) == 10
    assert safe.board.warps[-1].states == ["done", "done", "masked", "masked"]


@pytest.mark.parametrize(
    ("kind", "parameters"),
    [
        ("block", {"threads": 100}),
        ("grid", {"length": 5000, "threads": 32}),
        ("waves", {"threads": 1024, "registers": 255}),
        ("waves", {"length": 4_000_000}),
        ("thread-index", {"length": 31, "threads": 12}),
    ],
)
def test_what_cannot_be_drawn_is_refused(kind, parameters):
    declared = scene_kind(kind)
    with pytest.raises(ModelError):
        declared.data(model(), declared.parameters(**parameters))._refuse_undrawable()
